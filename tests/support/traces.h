/* Reads a trace that is given as text, and checks what every Trace promises on the way. For unit
 * tests and fuzz targets, which link with ts-replay's code. */
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include "common/file.h"
#include "common/unicode.h"
#include "replay/trace/screen.h"
#include "tests/support/fuzz.h"

/* Ends with a null. */
#define FLAGS(...) ((const char *[]){"test", __VA_ARGS__, NULL})
#define NO_FLAGS ((const char *[]){"test", NULL})

typedef void RequestVisitor(const Request *request, void *context);

static inline void require_safe(const Request *request, const TraceSettings *settings)
{
    require(request->label.size > 0 && unicode_is_valid(request->label));
    require(request->service_ns >= 0 && request->service_ns <= LONGEST_NS);
    require(settings->allows_writes || !request_is_write(request));
    require(request->path.size == 0 || request->path.data[0] == '/');
    for (size_t i = 0; i < request->path.size; i++)
        require((uint8_t)request->path.data[i] > ' ' && (uint8_t)request->path.data[i] <= '~');
    for (size_t i = 0; i < request->method.size; i++)
        require((uint8_t)request->method.data[i] > ' ');
    for (Text rest = request->headers, line; text_split(&rest, '\n', &line) && rest.data;) {
        require(text_contains(line, TEXT(": ")) && line.data[0] > ' ' && line.data[0] != ':');
        for (size_t i = 0; i < line.size; i++)
            require((uint8_t)line.data[i] >= ' ');
    }
}

/* The settings of a replay at a real target. */
static inline TraceSettings trace_settings_of(const char **flags)
{
    static const OptionGroup groups[] = {
        {"", trace_options, 0},
        {"", label_filter_options, offsetof(TraceSettings, labels)},
        {"", timestamp_options, offsetof(TraceSettings, stamps)},
        {0},
    };
    TraceSettings settings = trace_defaults;
    Error error;
    int count = 0;
    while (flags[count])
        count++;
    require(options_parse(&(Command){.groups = groups}, count, (char **)flags, &settings,
                          &settings.paths, &error) == OPTIONS_RUN);
    settings.has_effects = true;
    return settings;
}

static inline bool visit_trace(Text text, const char **flags, RequestVisitor *visit, void *context,
                               Tally *tally, Error *error)
{
    const int fd = memfd_create("trace", MFD_CLOEXEC);
    require(fd >= 0 && file_write(fd, text, 0));
    char *path = memory_printf("/proc/self/fd/%d", fd);
    TraceSettings settings = trace_settings_of(flags);
    settings.paths = (StringList){(const char *[]){path}, .count = 1};

    *tally = (Tally){0};
    Trace *trace;
    Buffer block = {0};
    bool is_well = trace_open(&trace, &settings, error);
    for (int64_t last_ns = 0; is_well && !trace_has_ended(trace);) {
        is_well = trace_read(trace, &block, KIB, error);
        for (size_t at = 0; at < block.size; at += request_record_at(&block, at)->frame.size) {
            Request request;
            request_record_view(request_record_at(&block, at), &request);
            require(request.time_ns >= last_ns && request.time_ns <= LONGEST_NS);
            require_safe(&request, &settings);
            if (visit)
                visit(&request, context);
            last_ns = request.time_ns;
        }
    }
    buffer_free(&block);
    if (trace) {
        *tally = *trace_tally(trace);
        trace_close(trace);
    }
    trace_settings_free(&settings);
    free(path);
    close(fd);
    return is_well;
}

/* A fuzz target's body: `lead` steers the bytes to one format. */
static inline int fuzz_trace(const char *lead, const uint8_t *data, size_t size, const char **flags)
{
    Buffer text = {0};
    Tally tally;
    Error error = {0};
    buffer_append(&text, text_of(lead));
    buffer_append(&text, (Text){(const char *)data, size});
    require(visit_trace(buffer_text(&text), flags, NULL, NULL, &tally, &error) || *error.message);
    buffer_free(&text);
    return 0;
}
