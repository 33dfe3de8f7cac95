#include "common/summary/reader.h"

#include <errno.h>
#include <inttypes.h>

#include "common/crc32.h"
#include "common/read_ahead.h"
#include "common/summary/header_decode.h"
#include "common/summary/pack.h"
#include "common/summary/record_stream.h"
#include "common/summary/signature.h"
#include "common/summary/window_codec.h"
#include "common/summary/workers.h"

enum { BATCHES_AHEAD = 3 };
#define BATCH_SIZE (96 * KIB)

/* Windows that are decoded together. */
typedef struct {
    LIST(Window) windows;
    Arena arena;
    Buffer bytes;      /* what they point into, where they must outlast the next read */
    uint64_t position; /* of their end */
    bool is_last;      /* the trailer follows them */
    Error *error;      /* or a fault does */
} Batch;

struct SummaryReader {
    /* While it reads ahead, these belong to its thread. */
    const char *name;
    RecordStream stream;
    uint32_t crc; /* of the summary's records before the current one */
    int64_t interval_us;
    int64_t last_start_us;
    size_t last_size;
    SummaryTotals seen;
    SummaryTrailer trailer;

    bool may_read_ahead;
    ReadAhead *ahead;
    Batch batches[BATCHES_AHEAD];
    const Batch *batch; /* null outside a summary's windows */
    size_t next_window;
};

SummaryReader *summary_reader_new(int fd, off_t offset, const char *name)
{
    SummaryReader *reader = NEW(SummaryReader);
    *reader = (SummaryReader){.name = name, .stream = {.fd = fd, .offset = offset}};
    return reader;
}

void summary_reader_read_ahead(SummaryReader *reader)
{
    reader->may_read_ahead = true;
}

void summary_reader_free(SummaryReader *reader)
{
    if (!reader)
        return;
    read_ahead_free(reader->ahead);
    for (Batch *batch = reader->batches; batch < reader->batches + BATCHES_AHEAD; batch++) {
        free(batch->windows.items);
        arena_free(&batch->arena);
        buffer_free(&batch->bytes);
        free(batch->error);
    }
    buffer_free(&reader->stream.bytes);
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

/* What is wrong with the window at the start of the bytes, or null once it is in the batch. */
static const char *add_window(SummaryReader *reader, Batch *batch, Text bytes)
{
    Window window;
    size_t size;
    const char *fault = window_decode(bytes, reader->interval_us, &batch->arena, &window, &size);
    if (fault)
        return fault;
    if (reader->seen.windows && window.start_us <= reader->last_start_us)
        return "its windows are out of order";
    LIST_PUSH(&batch->windows, window);
    reader->last_start_us = window.start_us;
    reader->last_size = size;
    reader->seen.windows++;
    reader->seen.samples = add_saturating(reader->seen.samples, window_samples(&window));
    reader->crc = crc32_extend(reader->crc, text_head(bytes, size));
    return NULL;
}

/* Windows are mostly about as long as the one before, and decoding finds their end. So they are
 * decoded from the bytes at hand, and only what fails that way is first read as a whole record. */
static bool read_batch(SummaryReader *reader, Batch *batch, size_t wanted, Error *error)
{
    RecordStream *stream = &reader->stream;
    Text bytes;
    if (!record_stream_peek(stream, MAX(wanted, reader->last_size + reader->last_size / 4), &bytes))
        return error_errno(error, "%s", reader->name);
    while (bytes.size && !add_window(reader, batch, bytes)) {
        record_stream_take(stream, reader->last_size);
        bytes = record_stream_held(stream);
        if (!wanted || bytes.size < reader->last_size)
            break;
    }
    if (batch->windows.count)
        return true;
    if (!read_record(reader, &bytes, error))
        return false;
    batch->is_last = is_trailer(bytes);
    if (batch->is_last)
        return take_trailer(reader, bytes, true, error);
    arena_reset(&batch->arena);
    const char *fault = add_window(reader, batch, bytes);
    return !fault || damaged(reader, fault, error);
}

static bool fill_batch(void *context, size_t slot)
{
    SummaryReader *reader = context;
    Batch *batch = &reader->batches[slot];
    Error error;
    batch->windows.count = 0;
    batch->is_last = false;
    arena_reset(&batch->arena);
    if (!read_batch(reader, batch, reader->may_read_ahead ? BATCH_SIZE : 0, &error)) {
        batch->error = NEW(Error);
        *batch->error = error;
    }
    if (reader->may_read_ahead)
        record_stream_hand_over(&reader->stream, &batch->bytes);
    batch->position = reader->stream.position;
    return !batch->is_last && !batch->error;
}

static void next_batch(SummaryReader *reader)
{
    /* A short summary is done before a thread could start. */
    if (reader->may_read_ahead && !reader->ahead && reader->stream.position > BATCH_SIZE / 2)
        reader->ahead = read_ahead_start(BATCHES_AHEAD, fill_batch, reader);
    if (!reader->ahead)
        fill_batch(reader, 0);
    reader->batch = &reader->batches[reader->ahead ? read_ahead_take(reader->ahead) : 0];
    reader->next_window = 0;
}

bool summary_read_window(SummaryReader *reader, const Window **window, Error *error)
{
    *window = NULL;
    if (!reader->batch ||
        (!reader->batch->error && reader->next_window == reader->batch->windows.count))
        next_batch(reader);
    const Batch *batch = reader->batch;
    if (batch->error) {
        *error = *batch->error;
        return false;
    }
    if (batch->is_last) {
        read_ahead_free(reader->ahead);
        reader->ahead = NULL;
        reader->batch = NULL;
    } else {
        *window = &batch->windows.items[reader->next_window++];
    }
    return true;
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

bool summary_read_single(SummaryReader *reader, bool *is_single, Error *error)
{
    RecordStream *stream = &reader->stream;
    Text bytes;
    while (record_stream_peek(stream, BATCH_SIZE, &bytes)) {
        if (bytes.size < BATCH_SIZE) {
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
    return reader->batch ? reader->batch->position : reader->stream.position;
}
