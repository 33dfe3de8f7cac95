/* Reads the trace files one after the other. */
#include "replay/trace/format.h"

const Option trace_options[] = {{0}};
const TraceSettings trace_defaults = {0};

struct Trace {
    const TraceSettings *settings;
    InputFileList files;
    size_t next_file;
    Source *source;
    void *state;
    Request request;
    TraceSkips skips;
    bool has_requests;
};

bool trace_open(Trace **trace, const TraceSettings *settings, Error *error)
{
    *trace = NEW(Trace);
    (*trace)->settings = settings;
    return input_list(&settings->paths, &settings->input, &(*trace)->files, error);
}

/* Leaves the state null after the last. */
static bool open_next_input(Trace *trace, Error *error)
{
    for (Input *input = NULL;;) {
        if (trace->source && !source_next(trace->source, &input, error))
            return false;
        if (input)
            return native_format.open(input, trace->settings, &trace->state, error);
        if (trace->source)
            source_close(trace->source);
        trace->source = NULL;
        if (trace->next_file == trace->files.count)
            return trace->has_requests || error_set(error, "the trace has nothing to replay");
        if (!source_open(&trace->source, &trace->files.items[trace->next_file++],
                         &trace->settings->input, error))
            return false;
    }
}

bool trace_next(Trace *trace, const Request **request, Error *error)
{
    for (*request = NULL;;) {
        if (!trace->state && !open_next_input(trace, error))
            return false;
        if (!trace->state)
            return true;
        trace->request = (Request){0};
        switch (native_format.next(trace->state, &trace->request, error)) {
        case TRACE_REQUEST:
            trace->has_requests = true;
            *request = &trace->request;
            return true;
        case TRACE_MALFORMED:
            trace->skips.malformed++;
            break;
        case TRACE_END:
            native_format.close(trace->state);
            trace->state = NULL;
            break;
        case TRACE_FAILED:
            return false;
        }
    }
}

TraceSkips trace_skips(const Trace *trace)
{
    return trace->skips;
}

void trace_print_notes(const Trace *trace)
{
}

void trace_close(Trace *trace)
{
    if (trace->state)
        native_format.close(trace->state);
    if (trace->source)
        source_close(trace->source);
    input_list_free(&trace->files);
    free(trace);
}
