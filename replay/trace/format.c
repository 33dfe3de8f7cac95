#include "replay/trace/format.h"

/* Those with the surest marks come first. */
static const TraceFormat *const formats[] = {
    &fio_format,     &har_format,        &jtl_xml_format, &native_format,
    &jtl_csv_format, &access_log_format, &msr_format,
};

static void try_formats(TraceHead head, bool is_early, const TraceSettings *settings,
                        const TraceFormat **format, void **state)
{
    for (size_t i = 0; head.bytes.size && i < COUNT_OF(formats); i++) {
        void *tried = memory_new(1, formats[i]->state_size);
        if ((!is_early || formats[i]->can_be_followed) &&
            formats[i]->recognise(tried, head, settings)) {
            *format = formats[i];
            *state = tried;
            return;
        }
        free(tried);
    }
}

/* A live run cannot wait for a slow pipe to fill the head, and tries the lines that have come. */
static bool find_early(Input *input, const TraceSettings *settings, const TraceFormat **format,
                       void **state, Error *error)
{
    const int64_t slow_from_ns = clock_now_ns() + SLOW_PIPE_NS;
    for (size_t ready, tried_size = 0; !*format;) {
        Text lines;
        if (!input_await(input, TRACE_HEAD_SIZE, PIPE_PATIENCE_MS, &ready, error) ||
            !input_peek(input, ready, &lines, error))
            return false;
        if (ready == TRACE_HEAD_SIZE)
            break;
        while (lines.size && lines.data[lines.size - 1] != '\n')
            lines.size--;
        if (lines.size > tried_size && clock_now_ns() >= slow_from_ns) {
            try_formats((TraceHead){lines, false}, true, settings, format, state);
            tried_size = lines.size;
        }
    }
    return true;
}

bool trace_format_find(Input *input, const TraceSettings *settings, const TraceFormat **format,
                       void **state, Error *error)
{
    *format = NULL;
    *state = NULL;
    if (settings->is_live && !find_early(input, settings, format, state, error))
        return false;
    if (*format)
        return true;
    Text head;
    if (!input_peek(input, TRACE_HEAD_SIZE, &head, error))
        return false;
    try_formats((TraceHead){head, head.size < TRACE_HEAD_SIZE}, false, settings, format, state);
    return true;
}
