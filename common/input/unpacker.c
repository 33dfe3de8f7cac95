#include "common/input/unpacker.h"

#include <errno.h>

#include "common/input/feed.h"
#include "common/input/skip.h"
#include "common/input/zip_end.h"
#include "common/input/zip_member.h"
#include "common/unicode.h"

struct Unpacker {
    const Libarchive *library;
    struct archive *archive;
    Packing packing;
    Feed feed;
    bool has_ended;
    char *member_name;
};

/* The data of libarchive's current entry. */
typedef struct {
    Stream stream;
    Unpacker *unpacker;
    Text block;            /* libarchive's, not yet delivered */
    uint64_t block_offset; /* within the entry; ahead of the stream at a hole in a sparse file */
    bool is_at_last_block; /* an empty one, which a hole may still precede */
    bool is_located;
    InputRange range;
} EntryStream;

/* Whether the data may well be sound: Deflate64, which Windows uses for large files, zstd
 * --long=31, or a dictionary for which there is no memory. Only the words tell these from damage.
 */
static bool is_beyond_libarchive(const char *cause)
{
    return strstr(cause, "Unsupported ZIP compression") || strcasestr(cause, "memory") ||
           strstr(cause, "allocate");
}

/* Explains a failed call of libarchive, as damage to `stream` unless the layers below failed. */
static bool fail(Unpacker *unpacker, Stream *stream, Error *error)
{
    if (unpacker->feed.has_failed) {
        *error = unpacker->feed.failure;
        return false;
    }
    /* Some of its failures to allocate come out as a format that it does not know. */
    if (errno == ENOMEM)
        memory_exhausted();
    const char *text = unpacker->library->error_string(unpacker->archive);
    char *cause = text_copy(text_trim(text_of(text ? text : "the data ends early")));
    stream->was_cut |= unpacker->feed.packed->was_cut;
    const bool is_salvaged =
        is_beyond_libarchive(cause)
            ? error_set(error, "%s: cannot be unpacked here (%s); unpack it first%s", stream->name,
                        cause, stream_skip_hint(stream))
            : stream_damaged(stream, cause, error);
    free(cause);
    return is_salvaged;
}

/* libarchive takes a damaged header between two bzip2 streams for the end of the file. */
static bool check_all_used(EntryStream *entry, Error *error)
{
    Unpacker *unpacker = entry->unpacker;
    const la_int64_t used = unpacker->library->filter_bytes(unpacker->archive, -1);
    if (unpacker->packing != PACKING_BZIP2 || input_feed_ends_at(&unpacker->feed, (uint64_t)used))
        return true;
    return unpacker->feed.has_failed
               ? fail(unpacker, &entry->stream, error)
               : stream_damaged(&entry->stream, "other bytes follow the bzip2 data", error);
}

static bool fetch_block(EntryStream *entry, Error *error)
{
    Unpacker *unpacker = entry->unpacker;
    const void *data = NULL;
    size_t size = 0;
    la_int64_t offset = 0;
    const int status = unpacker->library->read_data_block(unpacker->archive, &data, &size, &offset);
    if (status == ARCHIVE_OK || status == ARCHIVE_EOF) {
        entry->is_at_last_block = status == ARCHIVE_EOF;
        entry->block = (Text){data, entry->is_at_last_block ? 0 : size};
        entry->block_offset = (uint64_t)offset;
        return true;
    }
    entry->stream.has_ended = true;
    /* A wrong checksum comes as a mere warning. */
    unpacker->has_ended = status == ARCHIVE_FATAL;
    return fail(unpacker, &entry->stream, error);
}

static bool produce(Stream *stream, char *buffer, size_t capacity, size_t *size, Error *error)
{
    EntryStream *entry = (EntryStream *)stream;
    if (entry->block_offset > stream->produced) {
        *size = (size_t)MIN(capacity, entry->block_offset - stream->produced);
        memset(buffer, 0, *size);
        return true;
    }
    if (entry->block.size == 0) {
        stream->has_ended = entry->is_at_last_block;
        return stream->has_ended ? check_all_used(entry, error) : fetch_block(entry, error);
    }
    *size = MIN(capacity, entry->block.size);
    memcpy(buffer, entry->block.data, *size);
    entry->block = text_after(entry->block, *size);
    return true;
}

static bool locate(const Stream *stream, InputRange *range)
{
    const EntryStream *entry = (const EntryStream *)stream;
    *range = entry->range;
    return entry->is_located;
}

static EntryStream *entry_stream_new(Unpacker *unpacker, const StreamOps *ops)
{
    EntryStream *entry = NEW(EntryStream);
    entry->stream = stream_over(unpacker->feed.packed, ops);
    entry->stream.inner = NULL; /* it is the unpacker's */
    entry->unpacker = unpacker;
    return entry;
}

/* Anything but ARCHIVE_OK means that libarchive would fall back on another program. */
static int enable(const Libarchive *library, struct archive *archive, Packing packing)
{
    switch (packing) {
    case PACKING_TAR:
        library->read_support_format_tar(archive);
        return library->read_set_options(archive, "read_concatenated_archives");
    case PACKING_ZIP:
        return library->read_support_format_zip(archive);
    default:
        library->read_support_format_empty(archive);
        library->read_support_format_raw(archive);
        return packing == PACKING_ZSTD ? library->read_support_filter_zstd(archive)
               : packing == PACKING_XZ ? library->read_support_filter_xz(archive)
                                       : library->read_support_filter_bzip2(archive);
    }
}

bool unpacker_open(Unpacker **opened, Stream *packed, Packing packing, Error *error)
{
    Unpacker *unpacker = *opened = NEW(Unpacker);
    unpacker->packing = packing;
    unpacker->feed.packed = packed;
    unpacker->feed.tail_size = unpacker->packing == PACKING_ZIP ? ZIP_TAIL_SIZE : 0;
    if (!libarchive_load(&unpacker->library, error))
        return error_prefix(error, "%s: ", packed->name);
    unpacker->archive = unpacker->library->read_new();
    if (!unpacker->archive)
        memory_exhausted();
    if (enable(unpacker->library, unpacker->archive, packing) != ARCHIVE_OK)
        return error_set(error, "%s: this libarchive was built without its format; unpack it first",
                         packed->name);
    unpacker->has_ended =
        input_feed_open(&unpacker->feed, unpacker->library, unpacker->archive) != ARCHIVE_OK;
    return !unpacker->has_ended || fail(unpacker, packed, error);
}

void unpacker_close(Unpacker *unpacker)
{
    if (unpacker->archive)
        unpacker->library->read_free(unpacker->archive);
    input_feed_close(&unpacker->feed);
    free(unpacker->member_name);
    free(unpacker);
}

static bool check_end(Unpacker *unpacker, Error *error)
{
    const Libarchive *library = unpacker->library;
    Feed *feed = &unpacker->feed;
    /* libarchive accepts a tar that stops between two members, with no closing blocks. */
    if (unpacker->packing == PACKING_TAR && library->filter_bytes(unpacker->archive, 0) ==
                                                library->read_header_position(unpacker->archive))
        return stream_damaged(feed->packed, "the tar archive ends early", error);
    /* The checksums of the layers below are at their end. */
    if (!input_feed_go_to_end(feed, error))
        return false;
    return unpacker->packing != PACKING_ZIP ||
           !zip_end_is_misplaced(buffer_text(&feed->tail), feed->position) ||
           stream_damaged(feed->packed, "it seems to be several zips joined; name them one by one",
                          error);
}

/* Sets `*entry` to null at the end. */
static bool next_entry(Unpacker *unpacker, struct archive_entry **entry, Error *error)
{
    *entry = NULL;
    if (unpacker->has_ended)
        return true;
    const int status = unpacker->library->read_next_header(unpacker->archive, entry);
    /* Warnings here are about names and attributes. */
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
        return true;
    *entry = NULL;
    unpacker->has_ended = true;
    return status == ARCHIVE_EOF ? check_end(unpacker, error)
                                 : fail(unpacker, unpacker->feed.packed, error);
}

static void release_unpacker(Stream *stream)
{
    unpacker_close(((EntryStream *)stream)->unpacker);
}

bool unpacker_decompress(Stream **stream, Packing packing, Error *error)
{
    static const StreamOps ops = {.produce = produce, .release = release_unpacker};
    Stream *packed = *stream;
    Unpacker *unpacker;
    struct archive_entry *entry = NULL;
    const bool is_open =
        unpacker_open(&unpacker, packed, packing, error) && next_entry(unpacker, &entry, error);
    *stream = &entry_stream_new(unpacker, &ops)->stream;
    (*stream)->has_ended = !entry;
    if (entry && unpacker->library->filter_code(unpacker->archive, 0) == ARCHIVE_FILTER_NONE)
        return stream_damaged(*stream, "its header is invalid", error);
    return is_open;
}

/* Whether the entry is to be read. If so, it has set `member_name`. */
static bool choose_member(Unpacker *unpacker, struct archive_entry *entry)
{
    const Libarchive *library = unpacker->library;
    const Stream *packed = unpacker->feed.packed;
    if (library->entry_filetype(entry) != AE_IFREG || library->entry_hardlink(entry))
        return false;
    const char *path = library->entry_pathname(entry);
    if (!path)
        path = "(unreadable name)";
    while (path[0] == '/' || (path[0] == '.' && path[1] == '/'))
        path++;
    free(unpacker->member_name);
    unpacker->member_name = memory_printf("%s/%s", packed->name, path);
    return !skip_matches(&packed->origin->settings->skip, unpacker->member_name,
                         strlen(packed->name));
}

static Stream *open_member(Unpacker *unpacker, struct archive_entry *entry)
{
    static const StreamOps ops = {.produce = produce, .locate = locate};
    const Libarchive *library = unpacker->library;
    const Feed *feed = &unpacker->feed;
    const InputRange whole = feed->range;
    const uint64_t start = whole.start + (uint64_t)library->filter_bytes(unpacker->archive, 0);
    Stream *deflated = unpacker->packing == PACKING_ZIP && feed->is_located
                           ? zip_member_open(feed->packed, whole, start)
                           : NULL;
    if (deflated)
        return deflated;
    EntryStream *member = entry_stream_new(unpacker, &ops);
    /* A member of a plain tar is a stretch of the file, which threads can share out. */
    const uint64_t size = (uint64_t)library->entry_size(entry);
    member->range = (InputRange){whole.fd, start, start + size};
    member->is_located = unpacker->packing == PACKING_TAR && feed->is_located &&
                         !library->entry_sparse_count(entry) && start <= whole.end &&
                         size <= whole.end - start;
    return &member->stream;
}

bool unpacker_next(Unpacker *unpacker, Stream **member, Error *error)
{
    struct archive_entry *entry;
    bool is_read;
    /* libarchive converts names for the thread's locale, and drops those that do not fit. */
    const locale_t previous = uselocale(unicode_locale());
    do
        is_read = next_entry(unpacker, &entry, error);
    while (entry && !choose_member(unpacker, entry));
    uselocale(previous);

    *member = NULL;
    if (!entry)
        return is_read;
    if (unpacker->library->entry_is_encrypted(entry))
        return error_set(error, "%s: it is encrypted; unpack it first, or leave it out with --skip",
                         unpacker->member_name);
    *member = open_member(unpacker, entry);
    (*member)->name = unpacker->member_name;
    (*member)->is_member = true;
    return true;
}
