#include "common/summary/header_decode.h"

#include <inttypes.h>

#include "common/summary/workers.h"
#include "common/unicode.h"

/* Those that read one object are false if it is null or of another type. */

static bool unpack_uint(const msgpack_object *object, uint64_t *value)
{
    if (!object || object->type != MSGPACK_OBJECT_POSITIVE_INTEGER)
        return false;
    *value = object->via.u64;
    return true;
}

static bool unpack_at_most(const msgpack_object *object, int64_t largest, int64_t *value)
{
    uint64_t number;
    if (!unpack_uint(object, &number) || number > (uint64_t)largest)
        return false;
    *value = (int64_t)number;
    return true;
}

static bool unpack_bool(const msgpack_object *object, bool *value)
{
    if (!object || object->type != MSGPACK_OBJECT_BOOLEAN)
        return false;
    *value = object->via.boolean;
    return true;
}

static bool unpack_text(const msgpack_object *object, Text *text)
{
    if (!object || object->type != MSGPACK_OBJECT_STR)
        return false;
    *text = (Text){object->via.str.ptr, object->via.str.size};
    return true;
}

static bool unpack_binary(const msgpack_object *object, Text *bytes)
{
    if (!object || object->type != MSGPACK_OBJECT_BIN)
        return false;
    *bytes = (Text){object->via.bin.ptr, object->via.bin.size};
    return true;
}

/* An array of at least `least` items. */
static bool unpack_array(const msgpack_object *object, size_t least, msgpack_object_array *array)
{
    if (!object || object->type != MSGPACK_OBJECT_ARRAY || object->via.array.size < least)
        return false;
    *array = object->via.array;
    return true;
}

static bool is_nil(const msgpack_object *object)
{
    return object && object->type == MSGPACK_OBJECT_NIL;
}

/* The value under a key; null if there is none, or `map` is no map. */
static const msgpack_object *unpack_member(const msgpack_object *map, const char *key)
{
    for (size_t i = 0; map && map->type == MSGPACK_OBJECT_MAP && i < map->via.map.size; i++) {
        Text name;
        if (unpack_text(&map->via.map.ptr[i].key, &name) && text_is(name, key))
            return &map->via.map.ptr[i].val;
    }
    return NULL;
}

static bool unpack_worker_span(const msgpack_object *map, Span *span)
{
    const msgpack_object *first = unpack_member(map, "first_start_us");
    const msgpack_object *last = unpack_member(map, "last_end_us");
    *span = SPAN_EMPTY;
    return (is_nil(first) && is_nil(last)) ||
           (unpack_at_most(last, 2 * INSTANT_LIMIT_US, &span->last_end_us) &&
            unpack_at_most(first, span->last_end_us, &span->first_start_us));
}

static bool unpack_worker(const msgpack_object *map, int64_t interval_us, Worker *worker)
{
    Text host, runs, starts;
    if (!unpack_text(unpack_member(map, "host"), &host) || !unicode_is_valid(host) ||
        !unpack_binary(unpack_member(map, "thread_runs"), &runs) ||
        !unpack_binary(unpack_member(map, "earliest_starts"), &starts))
        return false;
    buffer_append(&worker->host, host);
    buffer_append(&worker->thread_runs, runs);
    buffer_append(&worker->earliest_starts, starts);
    return unpack_uint(unpack_member(map, "samples"), &worker->samples) &&
           unpack_uint(unpack_member(map, "failures"), &worker->failures) &&
           unpack_uint(unpack_member(map, "checksum"), &worker->checksum) &&
           unpack_worker_span(map, &worker->span) && worker_threads_are_valid(worker, interval_us);
}

bool header_decode(const msgpack_object *record, SummaryHeader *header, Error *error)
{
    uint64_t version;
    Text metric;
    msgpack_object_array workers;
    *header = (SummaryHeader){0};
    const bool has_version = unpack_uint(unpack_member(record, "version"), &version) && version;
    if (has_version && version > SUMMARY_VERSION)
        return error_set(error,
                         "the summary has format version %" PRIu64
                         ", and this release reads up to %d; upgrade tspipe",
                         version, SUMMARY_VERSION);
    const msgpack_object *peak_only = unpack_member(record, "peak_only");
    if (!has_version || (peak_only && !unpack_bool(peak_only, &header->is_peak_only)) ||
        !unpack_at_most(unpack_member(record, "interval_us"), INSTANT_LIMIT_US,
                        &header->interval_us) ||
        !header->interval_us || header->interval_us % US_PER_MS ||
        !unpack_text(unpack_member(record, "metric"), &metric) ||
        !unpack_array(unpack_member(record, "workers"), 0, &workers))
        return error_set(error, "the summary is damaged: its header is malformed");
    while (!text_is(metric, metric_name(header->metric))) {
        if (++header->metric == METRIC_KINDS)
            return error_set(error,
                             "the summary is damaged, or its metric \"%.*s\" needs a later release",
                             TEXT_ARGS(text_head(metric, 40)));
    }
    for (size_t i = 0; i < workers.size; i++) {
        LIST_PUSH(&header->workers, (Worker){0});
        if (!unpack_worker(&workers.ptr[i], header->interval_us, &header->workers.items[i]))
            return error_set(error, "the summary is damaged: worker %zu is malformed", i + 1);
    }
    return true;
}

static bool unpack_skipped(const msgpack_object *map, SummaryTrailer *trailer)
{
    if (!map || map->type != MSGPACK_OBJECT_MAP)
        return false;
    for (size_t i = 0; i < map->via.map.size; i++) {
        Text name;
        uint64_t rows;
        if (!unpack_text(&map->via.map.ptr[i].key, &name) ||
            !unpack_uint(&map->via.map.ptr[i].val, &rows))
            return false;
        SkipCause cause = 0;
        while (cause < SKIP_OTHER && !text_is(name, skip_cause_name(cause)))
            cause++;
        trailer->skipped[cause] = add_saturating(trailer->skipped[cause], rows);
    }
    return true;
}

bool trailer_decode(const msgpack_object *record, SummaryTrailer *trailer, SummaryTotals *totals)
{
    msgpack_object_array pair;
    *trailer = (SummaryTrailer){0};
    return unpack_array(record, 2, &pair) &&
           unpack_bool(unpack_member(pair.ptr, "incomplete"), &trailer->is_incomplete) &&
           unpack_uint(unpack_member(pair.ptr, "samples"), &totals->samples) &&
           unpack_uint(unpack_member(pair.ptr, "windows"), &totals->windows) &&
           unpack_skipped(unpack_member(pair.ptr, "skipped"), trailer);
}
