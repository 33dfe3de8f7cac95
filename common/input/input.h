/* Users' files as streams of plain bytes, whatever they are packed in. Containers are told by
 * their bytes and never extracted.
 *
 *   operands --input_list--> files --source_open--> Source --source_next--> Input, Input, ...
 *
 * Different Sources may be used by different threads at once; one Source and its Input by one
 * thread at a time. Every error message begins with the name of the file. */
#pragma once

#include "common/options.h"
#include "common/text.h"

typedef struct {
    StringList skip;      /* globs: members of archives and directories to leave out */
    const char *encoding; /* iconv's name for the text's encoding; null for UTF-8 */
    bool salvage;         /* damage ends an Input early, and is no error */
} InputSettings;

/* --skip, --encoding and --salvage, for an OptionGroup. Free `skip.items` afterwards. */
extern const Option input_options[];

static inline bool input_is_stdin(const char *path)
{
    return strcmp(path, "-") == 0;
}

typedef struct {
    char *path;     /* "-" is stdin */
    bool is_member; /* found in a directory, not named by the user */
} InputFile;

typedef LIST(InputFile) InputFileList;

/* Directories are walked in byte order. No operand means stdin. A missing path is an error.
 * Free `files` even on failure. */
MUST_CHECK bool input_list(const StringList *operands, const InputSettings *settings,
                           InputFileList *files, Error *error);
void input_list_free(InputFileList *files);

typedef struct Source Source;
typedef struct Input Input;

/* `file` and `settings` must outlive the Source. */
MUST_CHECK bool source_open(Source **source, const InputFile *file, const InputSettings *settings,
                            Error *error);
/* The next stream: the file itself, or each regular member of an archive in turn; null after the
 * last. It belongs to the Source, lasts until the next call, and need not be read to its end. */
MUST_CHECK bool source_next(Source *source, Input **input, Error *error);
/* Whether the current Input is a member of an archive, so that more may follow. */
bool source_is_archive(const Source *source);
/* Whether `salvage` has passed over any damage so far. */
bool source_was_salvaged(const Source *source);
/* Bytes taken from the file itself so far, for progress. */
uint64_t source_position(const Source *source);
/* Safe on null, which a failed source_open leaves. After any other failure, only this may follow.
 */
void source_close(Source *source);

/* For messages: "a.jtl.gz", "runs.tar.gz/w1/a.jtl" or "standard input". */
const char *input_name(const Input *input);
/* Whether it was found in an archive or a directory. */
bool input_is_member(const Input *input);
/* Whether it comes from a pipe, socket or terminal, which Ctrl-C leaves to end by itself. */
bool input_is_piped(const Input *input);

/* Shows the next `size` bytes, or all that are left, without taking them. Valid until the next
 * call on this Input. A UTF-8 byte order mark is never delivered. */
MUST_CHECK bool input_peek(Input *input, size_t size, Text *head, Error *error);
/* Fills `buffer`; `*size` is below `capacity` only at the end. */
MUST_CHECK bool input_read(Input *input, char *buffer, size_t capacity, size_t *size, Error *error);
/* Says how many of the next `wanted` bytes to ask for, so as not to wait long for them. That is
 * all, unless a pipe of plain text has fewer for now and has not ended. It waits up to
 * `patience_ms` if nothing new has come. */
MUST_CHECK bool input_await(Input *input, size_t wanted, int patience_ms, size_t *ready,
                            Error *error);

/* The unread bytes of an Input that lies plain in a regular file (also as a member of a tar), for
 * threads to pread. */
typedef struct {
    int fd;
    uint64_t start, end; /* offsets; what the file gains after it is opened is not read */
} InputRange;

bool input_range(const Input *input, InputRange *range);
