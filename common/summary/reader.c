#include "common/summary/reader.h"

#include <inttypes.h>

#include "common/crc32.h"
#include "common/summary/header_decode.h"
#include "common/summary/pack.h"
#include "common/summary/record_stream.h"
#include "common/summary/signature.h"
#include "common/summary/window_codec.h"
#include "common/summary/workers.h"

struct SummaryReader {
    const char *name;
    RecordStream stream;
    uint32_t crc; /* of the summary's records before the current one */
    int64_t interval_us;
    SummaryTotals seen;
    Window window;
    Arena arena;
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
    arena_free(&reader->arena);
    free(reader);
}

static bool damaged(const SummaryReader *reader, const char *fault, Error *error)
{
    return error_set(error, "%s: the summary is damaged: %s (near byte %" PRIu64 ")", reader->name,
                     fault, reader->stream.position);
}

static bool read_record(SummaryReader *reader, Text *record, Error *error)
{
    switch (record_stream_next(&reader->stream, record)) {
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
    return msgpack_unpack_next(unpacked, record.data, record.size, NULL) ==
               MSGPACK_UNPACK_SUCCESS ||
           damaged(reader, "a record is nested too deeply, or too large for memory", error);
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
    if (!read_record(reader, &bytes, error) || !unpack(reader, bytes, &unpacked, error))
        return false;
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

static bool take_window(SummaryReader *reader, Text record, Error *error)
{
    const int64_t previous_us = reader->window.start_us;
    msgpack_unpacked unpacked;
    Error fault;
    if (!unpack(reader, record, &unpacked, error))
        return false;
    arena_reset(&reader->arena);
    const bool is_good =
        window_decode(&unpacked.data, reader->interval_us, &reader->arena, &reader->window, &fault);
    msgpack_unpacked_destroy(&unpacked);
    if (!is_good)
        return damaged(reader, fault.message, error);
    if (reader->seen.windows++ && reader->window.start_us <= previous_us)
        return damaged(reader, "its windows are out of order", error);
    reader->seen.samples = add_saturating(reader->seen.samples, window_samples(&reader->window));
    reader->crc = crc32_extend(reader->crc, record);
    return true;
}

bool summary_read_window(SummaryReader *reader, const Window **window, Error *error)
{
    Text record;
    *window = NULL;
    if (!read_record(reader, &record, error))
        return false;
    if (is_trailer(record))
        return take_trailer(reader, record, true, error);
    *window = &reader->window;
    return take_window(reader, record, error);
}

bool summary_skip_windows(SummaryReader *reader, Error *error)
{
    for (Text record; read_record(reader, &record, error); reader->seen.windows++) {
        if (is_trailer(record))
            return take_trailer(reader, record, false, error);
        reader->crc = crc32_extend(reader->crc, record);
    }
    return false;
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
