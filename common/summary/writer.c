#include "common/summary/writer.h"

#include "common/crc32.h"
#include "common/summary/pack.h"
#include "common/summary/window_codec.h"

static bool write_bytes(SummaryWriter *writer, Text bytes, Error *error)
{
    writer->crc = crc32_extend(writer->crc, bytes);
    return fwrite(bytes.data, 1, bytes.size, writer->stream) == bytes.size ||
           error_errno(error, "cannot write %s", writer->name);
}

static void pack_instant(Buffer *out, Span span, int64_t instant_us)
{
    if (span_is_empty(span))
        pack_nil(out);
    else
        pack_uint(out, (uint64_t)instant_us);
}

static void pack_worker(Buffer *out, const Worker *worker)
{
    pack_map(out, 8);
    pack_key(out, "checksum");
    pack_uint(out, worker->checksum);
    pack_key(out, "earliest_starts");
    pack_binary(out, buffer_text(&worker->earliest_starts));
    pack_key(out, "failures");
    pack_uint(out, worker->failures);
    pack_key(out, "first_start_us");
    pack_instant(out, worker->span, worker->span.first_start_us);
    pack_key(out, "host");
    pack_text(out, buffer_text(&worker->host));
    pack_key(out, "last_end_us");
    pack_instant(out, worker->span, worker->span.last_end_us);
    pack_key(out, "samples");
    pack_uint(out, worker->samples);
    pack_key(out, "thread_runs");
    pack_binary(out, buffer_text(&worker->thread_runs));
}

bool summary_write_header(SummaryWriter *writer, FILE *stream, const char *name,
                          const SummaryHeader *header, Error *error)
{
    *writer = (SummaryWriter){.stream = stream, .name = name};
    Buffer *out = &writer->pending;
    pack_map(out, 5 + header->is_peak_only);
    pack_key(out, "format");
    pack_text(out, TEXT(SUMMARY_FORMAT_NAME));
    pack_key(out, "interval_us");
    pack_uint(out, (uint64_t)header->interval_us);
    pack_key(out, "metric");
    pack_text(out, text_of(metric_name(header->metric)));
    if (header->is_peak_only) {
        pack_key(out, "peak_only");
        pack_bool(out, true);
    }
    pack_key(out, "version");
    pack_uint(out, SUMMARY_VERSION);
    pack_key(out, "workers");
    pack_array(out, header->workers.count);
    for (size_t i = 0; i < header->workers.count; i++)
        pack_worker(out, &header->workers.items[i]);
    return write_bytes(writer, buffer_text(out), error);
}

bool summary_write_record(SummaryWriter *writer, Text record, uint64_t samples, Error *error)
{
    writer->windows++;
    writer->samples = add_saturating(writer->samples, samples);
    return write_bytes(writer, record, error);
}

bool summary_write_window(SummaryWriter *writer, const Window *window, Error *error)
{
    writer->pending.size = 0;
    return window_encode(window, &writer->pending, error) &&
           summary_write_record(writer, buffer_text(&writer->pending), window_samples(window),
                                error);
}

static void pack_skipped(Buffer *out, const SummaryTrailer *trailer)
{
    size_t causes = 0;
    for (SkipCause cause = 0; cause < SKIP_CAUSES; cause++)
        causes += trailer->skipped[cause] > 0;
    pack_map(out, causes);
    for (SkipCause cause = 0; cause < SKIP_CAUSES; cause++) {
        if (trailer->skipped[cause]) {
            pack_key(out, skip_cause_name(cause));
            pack_uint(out, trailer->skipped[cause]);
        }
    }
}

bool summary_write_trailer(SummaryWriter *writer, const SummaryTrailer *trailer, Error *error)
{
    bool has_saturated = writer->samples == UINT64_MAX;
    for (SkipCause cause = 0; cause < SKIP_CAUSES; cause++)
        has_saturated |= trailer->skipped[cause] == UINT64_MAX;
    if (has_saturated)
        return error_set(error, "the number of rows does not fit in 64 bits");
    Buffer *out = &writer->pending;
    out->size = 0;
    pack_array(out, 2);
    pack_map(out, 4);
    pack_key(out, "incomplete");
    pack_bool(out, trailer->is_incomplete);
    pack_key(out, "samples");
    pack_uint(out, writer->samples);
    pack_key(out, "skipped");
    pack_skipped(out, trailer);
    pack_key(out, "windows");
    pack_uint(out, writer->windows);
    PACK(out, fix_uint32, crc32_extend(writer->crc, buffer_text(out)));
    return write_bytes(writer, buffer_text(out), error) &&
           (fflush(writer->stream) == 0 || error_errno(error, "cannot write %s", writer->name));
}

void summary_writer_free(SummaryWriter *writer)
{
    buffer_free(&writer->pending);
}
