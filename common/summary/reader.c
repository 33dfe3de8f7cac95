#include "common/summary/reader.h"

#include <errno.h>
#include <inttypes.h>

#include "common/crc32.h"
#include "common/summary/header_decode.h"
#include "common/summary/pack.h"
#include "common/summary/record_stream.h"
#include "common/summary/signature.h"
#include "common/summary/window_codec.h"
#include "common/summary/workers.h"

#define BLOCK_SIZE (96 * KIB)

struct SummaryReader {
    const char *name;
    RecordStream stream;
    uint32_t crc; /* of the summary's records before the current one */
    int64_t interval_us;
    int64_t last_start_us;
    Window window;       /* the one that was decoded last */
    RecordExtent extent; /* of its record */
    SummaryTotals seen;
    SummaryTrailer trailer;
};

SummaryReader *summary_reader_new(int fd, off_t offset, const char *name)
{
    SummaryReader *reader = NEW(SummaryReader);
    *reader = (SummaryReader){.name = name, .stream = {.fd = fd, .offset = offset}};
    return reader;
}

void summary_reader_free(SummaryReader *reader)
{
    if (!reader)
        return;
    buffer_free(&reader->stream.bytes);
    free(reader);
}

static bool damaged(const SummaryReader *reader, const char *fault, Error *error)
{
    return error_set(error, "%s: the summary is damaged: %s (near byte %" PRIu64 ")", reader->name,
                     fault, reader->stream.position);
}

static bool peek_record(SummaryReader *reader, Text *record, Error *error)
{
    switch (record_stream_peek_record(&reader->stream, record)) {
    case RECORD_READ:
        return true;
    case RECORD_CUT_OFF:
        return error_set(error,
                         "%s: the summary is cut off or damaged: it ends before its trailer; "
                         "did the program that wrote it finish?",
                         reader->name);
    case RECORD_INVALID:
        return damaged(reader, "a record is not msgpack", error);
    default:
        return error_errno(error, "%s", reader->name);
    }
}

/* `unpacked` needs msgpack_unpacked_destroy only after success. */
static bool unpack(const SummaryReader *reader, Text record, msgpack_unpacked *unpacked,
                   Error *error)
{
    msgpack_unpacked_init(unpacked);
    errno = 0;
    if (msgpack_unpack_next(unpacked, record.data, record.size, NULL) == MSGPACK_UNPACK_SUCCESS)
        return true;
    /* Its own code is the same for both. */
    if (errno == ENOMEM)
        memory_exhausted();
    return damaged(reader, "a record is nested too deeply", error);
}

bool summary_read_header(SummaryReader *reader, SummaryHeader *header, Error *error)
{
    Text bytes;
    msgpack_unpacked unpacked;
    *header = (SummaryHeader){0};
    if (!record_stream_peek(&reader->stream, SIGNATURE_HEAD_SIZE, &bytes))
        return error_errno(error, "%s", reader->name);
    if (!is_summary(bytes))
        return reader->stream.position ? damaged(reader, "other bytes follow its trailer", error)
                                       : refuse_non_summary(reader->name, bytes, error);
    if (!peek_record(reader, &bytes, error) || !unpack(reader, bytes, &unpacked, error))
        return false;
    record_stream_take(&reader->stream, bytes.size);
    const bool is_good = header_decode(&unpacked.data, header, error);
    msgpack_unpacked_destroy(&unpacked);
    if (!is_good) {
        workers_free(&header->workers);
        return error_prefix(error, "%s: ", reader->name);
    }
    reader->crc = crc32_extend(0, bytes);
    reader->interval_us = header->interval_us;
    reader->seen = (SummaryTotals){0};
    return true;
}

/* Windows are maps, and the trailer is an array of two. */
static bool is_trailer(Text record)
{
    return (uint8_t)record.data[0] == 0x92;
}

static bool crc_matches(const SummaryReader *reader, Text trailer)
{
    if (trailer.size < PACKED_CRC_SIZE)
        return false;
    const Text covered = text_head(trailer, trailer.size - PACKED_CRC_SIZE);
    Buffer expected = {0};
    PACK(&expected, fix_uint32, crc32_extend(reader->crc, covered));
    const bool matches = text_equal(text_after(trailer, covered.size), buffer_text(&expected));
    buffer_free(&expected);
    return matches;
}

static bool take_trailer(SummaryReader *reader, Text record, bool samples_were_counted,
                         Error *error)
{
    msgpack_unpacked unpacked;
    SummaryTotals totals;
    record_stream_take(&reader->stream, record.size);
    if (!crc_matches(reader, record))
        return damaged(reader, "its checksum does not match", error);
    if (!unpack(reader, record, &unpacked, error))
        return false;
    const bool is_good = trailer_decode(&unpacked.data, &reader->trailer, &totals);
    msgpack_unpacked_destroy(&unpacked);
    if (!is_good || totals.windows != reader->seen.windows ||
        (samples_were_counted && totals.samples != reader->seen.samples))
        return damaged(reader, "its trailer disagrees with its windows", error);
    return true;
}

/* What is wrong with the window at the start of the bytes, or null. */
static const char *decode(SummaryReader *reader, Text bytes, Arena *arena)
{
    const char *fault =
        window_decode(bytes, reader->interval_us, arena, &reader->window, &reader->extent);
    if (!fault && reader->seen.windows && reader->window.start_us <= reader->last_start_us)
        return "its windows are out of order";
    return fault;
}

/* Windows are mostly about as long as the one before, and decoding finds their end. So they are
 * decoded from the bytes at hand, and only what fails that way is first read as a whole record. */
static size_t likely_size(const SummaryReader *reader)
{
    return reader->extent.size + reader->extent.size / 4;
}

bool summary_peek_window(SummaryReader *reader, Arena *arena, const Window **window, Error *error)
{
    Text bytes;
    *window = NULL;
    arena_reset(arena);
    if (!record_stream_peek(&reader->stream, likely_size(reader), &bytes))
        return error_errno(error, "%s", reader->name);
    if (!bytes.size || decode(reader, bytes, arena)) {
        if (!peek_record(reader, &bytes, error))
            return false;
        if (is_trailer(bytes))
            return take_trailer(reader, bytes, true, error);
        arena_reset(arena);
        const char *fault = decode(reader, bytes, arena);
        if (fault)
            return damaged(reader, fault, error);
    }
    *window = &reader->window;
    return true;
}

static void take_record(SummaryReader *reader, size_t size)
{
    reader->crc = crc32_extend(reader->crc, record_stream_take(&reader->stream, size));
    reader->seen.windows++;
}

void summary_take_window(SummaryReader *reader)
{
    take_record(reader, reader->extent.size);
    reader->last_start_us = reader->window.start_us;
    reader->seen.samples = add_saturating(reader->seen.samples, reader->extent.samples);
}

void summary_reader_rest(SummaryReader *reader)
{
    record_stream_rest(&reader->stream);
}

bool summary_read_batch(SummaryReader *reader, WindowBatch *batch, Error *error)
{
    RecordStream *stream = &reader->stream;
    const Window *window;
    Text bytes;
    batch->windows.count = 0;
    if (!record_stream_peek(stream, MAX(BLOCK_SIZE, likely_size(reader)), &bytes))
        return error_errno(error, "%s", reader->name);
    if (!summary_peek_window(reader, &batch->arena, &window, error))
        return false;
    for (bool is_decoded = window; is_decoded;) {
        LIST_PUSH(&batch->windows, reader->window);
        summary_take_window(reader);
        bytes = record_stream_held(stream);
        is_decoded = bytes.size >= reader->extent.size && !decode(reader, bytes, &batch->arena);
    }
    record_stream_hand_over(stream, &batch->bytes);
    return true;
}

void window_batch_free(WindowBatch *batch)
{
    free(batch->windows.items);
    arena_free(&batch->arena);
    buffer_free(&batch->bytes);
}

bool summary_skip_windows(SummaryReader *reader, Error *error)
{
    for (Text record; peek_record(reader, &record, error); take_record(reader, record.size)) {
        if (is_trailer(record))
            return take_trailer(reader, record, false, error);
    }
    return false;
}

bool summary_read_single(SummaryReader *reader, bool *is_single, Error *error)
{
    RecordStream *stream = &reader->stream;
    Text bytes;
    while (record_stream_peek(stream, BLOCK_SIZE, &bytes)) {
        if (bytes.size < BLOCK_SIZE) {
            *is_single = crc_matches(reader, record_stream_take(stream, bytes.size));
            return true;
        }
        reader->crc =
            crc32_extend(reader->crc, record_stream_take(stream, bytes.size - PACKED_CRC_SIZE));
    }
    return error_errno(error, "%s", reader->name);
}

const SummaryTrailer *summary_reader_trailer(const SummaryReader *reader)
{
    return &reader->trailer;
}

bool summary_reader_has_more(SummaryReader *reader, bool *has_more, Error *error)
{
    Text head;
    if (!record_stream_peek(&reader->stream, 1, &head))
        return error_errno(error, "%s", reader->name);
    *has_more = head.size > 0;
    return true;
}

uint64_t summary_reader_position(const SummaryReader *reader)
{
    return reader->stream.position;
}
