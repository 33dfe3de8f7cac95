/* Reads summaries a window or a batch of them at a time. Nothing that it yields can be trusted
 * until the trailer has been read, since that holds the checksum. */
#pragma once

#include "common/error.h"
#include "common/file.h"
#include "common/summary/model.h"

typedef struct SummaryReader SummaryReader;

/* Reads `fd` from `offset`, or as a stream at FILE_STREAM. With offsets, many readers can share a
 * descriptor. It stays the caller's; `name` must outlive the reader and begins every message. */
SummaryReader *summary_reader_new(int fd, off_t offset, const char *name);
void summary_reader_free(SummaryReader *reader);

/* The caller frees the header's workers. Input for another stage gets the command that works. */
MUST_CHECK bool summary_read_header(SummaryReader *reader, SummaryHeader *header, Error *error);

/* The next window; null once the trailer has been read and checked. It lasts until the reader or
 * the arena is next used, and comes again unless it is taken. The arena is reset first, so the many
 * readers of a merge can share one. */
MUST_CHECK bool summary_peek_window(SummaryReader *reader, Arena *arena, const Window **window,
                                    Error *error);
void summary_take_window(SummaryReader *reader);
/* Ends the window, and gives up the memory of a large one if its file can be read again. */
void summary_reader_rest(SummaryReader *reader);

/* Windows that own their memory, so that they can go to another thread. Zeroed when empty. */
typedef struct {
    LIST(Window) windows;
    Arena arena;
    Buffer bytes;
} WindowBatch;

/* Replaces the batch with the next windows; none once the trailer has been read and checked. */
MUST_CHECK bool summary_read_batch(SummaryReader *reader, WindowBatch *batch, Error *error);
void window_batch_free(WindowBatch *batch);

/* In place of reading them: passes over the windows to the trailer, and checks the CRC. */
MUST_CHECK bool summary_skip_windows(SummaryReader *reader, Error *error);
/* Likewise, and several times quicker: reads to the end of the file, and says whether it ends in
 * the CRC of all since the header began. If so, it is one whole summary. The trailer stays unread.
 */
MUST_CHECK bool summary_read_single(SummaryReader *reader, bool *is_single, Error *error);

/* The rest apply after the trailer. */
const SummaryTrailer *summary_reader_trailer(const SummaryReader *reader);
/* Whether more bytes follow, as `cat a.tsh b.tsh` leaves. summary_read_header goes on there. */
MUST_CHECK bool summary_reader_has_more(SummaryReader *reader, bool *has_more, Error *error);
/* The bytes read since the reader was made, up to the end of the last record. */
uint64_t summary_reader_position(const SummaryReader *reader);
