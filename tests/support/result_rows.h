/* Seeded rows of results, and the ways of reducing them, for ts-reduce's property tests. */
#pragma once

#include "common/random.h"
#include "tests/support/reduction.h"
#include "tests/support/unit.h"

#define HEADER                                                                                \
    "timeStamp,elapsed,label,responseCode,responseMessage,threadName,success,failureMessage," \
    "bytes,allThreads,Latency\n"
#define DECOY "1700000000000,1,decoy,200,OK,Users 1-1,true,,1,1,1\n"

static const char *const labels[] = {
    "a",
    "login",
    "x,\"y\"",
    "two\nlines",
    "a label that is too long for one vector, or even for two of them",
    "\xc3\xa9t\xc3\xa9"};
static const char *const messages[] = {
    "OK", "OK", "OK", "a \"quoted\" word", ("see:\n" DECOY DECOY DECOY "end"), ("\n" DECOY)};

typedef struct {
    int64_t stamp_ms;
    uint64_t elapsed_ms, bytes;
    uint32_t label, message, threads, host;
    bool has_failed;
} Row;

typedef LIST(Row) Rows;

/* Even seeds make a few busy cells, and odd ones many quiet cells. */
static inline Rows make_rows(uint64_t seed, size_t count)
{
    Random random = {seed};
    Rows rows = {0};
    for (size_t i = 0; i < count; i++) {
        const bool is_busy = seed % 2 == 0 && random_below(&random, 10);
        const Row row = {
            .stamp_ms = random_below(&random, 100)
                            ? 1699999990000 + (int64_t)(i * (seed % 2 ? 900 : 25) +
                                                        random_below(&random, 20000))
                            : 0,
            .elapsed_ms =
                random_below(&random, is_busy ? 300 : UINT64_C(1) << random_below(&random, 30)),
            .bytes = random_below(&random, UINT64_C(1) << random_below(&random, is_busy ? 16 : 45)),
            .label = is_busy ? 0 : (uint32_t)random_below(&random, COUNT_OF(labels)),
            .message = is_busy ? 0 : (uint32_t)random_below(&random, COUNT_OF(messages)),
            .threads = 1 + (uint32_t)random_below(&random, 50),
            .host = (uint32_t)random_below(&random, 3),
            .has_failed = !random_below(&random, 12),
        };
        LIST_PUSH(&rows, row);
    }
    return rows;
}

static inline void write_csv(Buffer *text, const Rows *rows, const char *pad)
{
    text->size = 0;
    buffer_append(text, TEXT(HEADER));
    for (const Row *row = rows->items; row < rows->items + rows->count; row++) {
        buffer_printf(text, "%s%lld,%s%llu,%s", pad, (long long)row->stamp_ms, pad,
                      (unsigned long long)row->elapsed_ms, pad);
        csv_append_field(text, text_of(labels[row->label]));
        buffer_printf(text, ",%d,", row->has_failed ? 500 : 200);
        csv_append_field(text, text_of(messages[row->message]));
        buffer_printf(text, ",10.0.0.%u-Users 1-%u,%s,,%llu,%u,7\n", row->host, row->threads,
                      row->has_failed ? "false" : "true", (unsigned long long)row->bytes,
                      row->threads);
    }
}

static inline Buffer summarise(ReduceSettings settings, Text text)
{
    Buffer summary = {0};
    Error error;
    if (!reduce_text(settings, text, &summary, &error))
        fail_msg("%s", error.message);
    return summary;
}

static inline void assert_same_summary(const Buffer *expected, Buffer actual)
{
    assert_true(text_equal(buffer_text(expected), buffer_text(&actual)));
    buffer_free(&actual);
}

static inline ReduceSettings random_settings(Random *random)
{
    size_t sets = 0;
    while (csv_kernels_at(sets))
        sets++;
    ReduceSettings settings = plainest_settings();
    settings.threads = 1 + (uint32_t)random_below(random, 4);
    settings.block_size = 40 + random_below(random, UINT64_C(256) << random_below(random, 9));
    settings.kernels = csv_kernels_at(random_below(random, sets));
    settings.memory_limit = UINT64_C(4096) << random_below(random, 10);
    return settings;
}
