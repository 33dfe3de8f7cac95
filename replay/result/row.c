#include "replay/result/row.h"

#include "common/csv/record.h"

/* More than all of a row but its texts can take. */
enum { NUMBERS_ROOM = 512 };
/* Thread names stay short, whatever a user's name hashes to. */
enum { USER_NUMBER_LIMIT = 1000000000 };

#define PUT(at, literal) ((char *)memcpy(at, literal, sizeof(literal) - 1) + sizeof(literal) - 1)

void row_writer_open(RowWriter *writer, Buffer *out)
{
    *writer = (RowWriter){0};
    for (size_t i = 0; i < COUNT_OF(writer->triples); i++) {
        const char padded[] = {(char)('0' + i / 100), (char)('0' + i / 10 % 10),
                               (char)('0' + i % 10), ','};
        const size_t zeros = (size_t)(i < 10) + (i < 100);
        memcpy(writer->padded_triples[i], padded, sizeof padded);
        memcpy(writer->triples[i], padded + zeros, sizeof padded - zeros);
        writer->triple_sizes[i] = (uint8_t)(sizeof padded - zeros);
    }
    buffer_append(out, TEXT("timeStamp,elapsed,label,responseCode,responseMessage,threadName,"
                            "dataType,success,failureMessage,bytes,sentBytes,grpThreads,allThreads,"
                            "URL,Latency,IdleTime,Connect,\"dueUs\",\"elapsedUs\",\"waitUs\","
                            "\"method\",\"loader\",\"last\"\n"));
}

/* Each of these puts a field and its comma, and may write a few bytes more. */
static ALWAYS_INLINE char *put_triple(const RowWriter *writer, char *at, uint64_t number)
{
    const size_t size = writer->triple_sizes[number];
    memcpy(at, writer->triples[number], 4);
    return at + size;
}

/* Over the comma of the number that it continues. */
static ALWAYS_INLINE char *put_more_digits(const RowWriter *writer, char *at, uint64_t number)
{
    memcpy(at - 1, writer->padded_triples[number], 4);
    return at + 3;
}

static __attribute__((noinline)) char *put_long_number(const RowWriter *writer, char *at,
                                                       uint64_t number)
{
    uint64_t triples[6];
    size_t count = 0;
    for (; number >= 1000; number /= 1000)
        triples[count++] = number % 1000;
    at = put_triple(writer, at, number);
    while (count)
        at = put_more_digits(writer, at, triples[--count]);
    return at;
}

static ALWAYS_INLINE char *put_number(const RowWriter *writer, char *at, uint64_t number)
{
    if (LIKELY(number < 1000))
        return put_triple(writer, at, number);
    if (number >= 1000000)
        return put_long_number(writer, at, number);
    const uint32_t thousands = (uint32_t)number / 1000;
    return put_more_digits(writer, put_triple(writer, at, thousands),
                           (uint32_t)number - 1000 * thousands);
}

static __attribute__((noinline)) char *put_quotable(Buffer *out, char *at, Text text)
{
    out->size = (size_t)(at - out->data);
    csv_append_field(out, text);
    return PUT(out->data + out->size, ",");
}

/* `out` must have room for the text at twice its size, so that it does not move. */
static ALWAYS_INLINE char *put_text(Buffer *out, char *at, Text text, bool is_plain)
{
    if (!text.size)
        return PUT(at, ",");
    return LIKELY(is_plain) ? PUT(copy_text(at, text), ",") : put_quotable(out, at, text);
}

/* Whether the first `size` bytes of a frame's texts need no quotes. It looks at whole words, which
 * the frame's padding allows, and so may err towards false. */
static ALWAYS_INLINE bool are_plain(const void *texts, size_t size)
{
    typedef char Bytes __attribute__((vector_size(FRAME_ALIGNMENT)));
    Bytes found = {0};
    for (size_t at = 0; at < size; at += sizeof found) {
        Bytes bytes;
        memcpy(&bytes, (const char *)texts + at, sizeof bytes);
        found |= (Bytes)((bytes == ',') | (bytes == '"') | (bytes == '\n') | (bytes == '\r'));
    }
    return !(uint64_t)found;
}

/* Makes the time's second the one that is remembered, and returns the rest. */
static ALWAYS_INLINE uint32_t split_time(RowWriter *writer, uint64_t time_us)
{
    if (UNLIKELY(time_us < writer->second_start_us || time_us >= writer->second_end_us)) {
        const uint64_t second = time_us / US_PER_S;
        writer->second_start_us = second * US_PER_S;
        writer->second_end_us = writer->second_start_us + US_PER_S;
        writer->second_size = (size_t)(put_number(writer, writer->second, second) - writer->second);
    }
    return (uint32_t)(time_us - writer->second_start_us);
}

/* Puts a time that was split, in microseconds or in milliseconds. */
static ALWAYS_INLINE char *put_time(const RowWriter *writer, char *at, uint32_t fraction_us,
                                    bool in_ms)
{
    if (UNLIKELY(!writer->second_start_us))
        return put_number(writer, at, in_ms ? fraction_us / 1000 : fraction_us);
    const size_t size = writer->second_size;
    memcpy(at, writer->second, 16);
    at = put_more_digits(writer, at + size, fraction_us / 1000);
    return in_ms ? at : put_more_digits(writer, at, fraction_us % 1000);
}

static ALWAYS_INLINE char *put_response(const RowWriter *writer, Buffer *out, char *at,
                                        const ResultRecord *result, bool is_plain)
{
    const bool is_done = result->outcome == OUTCOME_DONE;
    if (is_done && !result->status && !result->text_sizes[RESULT_CODE] &&
        !result->text_sizes[RESULT_MESSAGE])
        return PUT(at, "200,OK,");
    switch (result->outcome) {
    case OUTCOME_LOST:
        return PUT(at, "lost,its loader died or was cut off,");
    case OUTCOME_DROPPED:
        return PUT(at, "dropped,it could not start in time,");
    case OUTCOME_CANCELLED:
        return PUT(at, "cancelled,the run was cut short,");
    default:
        break;
    }
    const Text code = result_record_text(result, RESULT_CODE);
    if (code.size)
        at = put_text(out, at, code, is_plain);
    else if (result->status)
        at = put_number(writer, at, result->status);
    else
        at = is_done ? PUT(at, "200,") : PUT(at, "failed,");
    return put_text(out, at, result_record_text(result, RESULT_MESSAGE), is_plain);
}

static ALWAYS_INLINE char *put_thread_name(const RowWriter *writer, char *at, const Row *row)
{
    const uint64_t user = row->request->user_key;
    at = put_number(writer, PUT(at, "replay "), row->generator + 1);
    at[-1] = '-';
    return put_number(writer, at, user < USER_NUMBER_LIMIT ? user : user % USER_NUMBER_LIMIT);
}

static ALWAYS_INLINE char *put_method(Buffer *out, char *at, const RequestRecord *request,
                                      bool is_plain)
{
    if (request->text_sizes[REQUEST_METHOD])
        return put_text(out, at, request_record_text(request, REQUEST_METHOD), is_plain);
    const Text name = operation_text(request->operation);
    memcpy(at, name.data, OPERATION_NAME_ROOM);
    return PUT(at + name.size, ",");
}

void row_append(RowWriter *writer, Buffer *out, const Row *row)
{
    const RequestRecord *request = row->request;
    const ResultRecord *result = row->result;
    const size_t asked_size = (size_t)request->text_sizes[REQUEST_LABEL] +
                              request->text_sizes[REQUEST_METHOD] +
                              request->text_sizes[REQUEST_PATH];
    const size_t answered_size = result->frame.size - sizeof *result;
    const bool is_plain =
        are_plain(request + 1, asked_size) && are_plain(result + 1, answered_size);
    char *at = buffer_reserve(out, 2 * (asked_size + answered_size) + NUMBERS_ROOM);
    const uint32_t fraction_us = split_time(writer, row->due_us);
    at = put_time(writer, at, fraction_us, true);
    at = put_number(writer, at, row->elapsed_us / US_PER_MS);
    at = put_text(out, at, request_record_text(request, REQUEST_LABEL), is_plain);
    at = put_thread_name(writer, put_response(writer, out, at, result, is_plain), row);
    at = result->outcome == OUTCOME_DONE ? PUT(at, "text,true,") : PUT(at, "text,false,");
    at = put_text(out, at, result_record_text(result, RESULT_FAILURE), is_plain);
    at = put_number(writer, at, result->received_bytes);
    at = put_number(writer, at, result->sent_bytes);
    at = put_number(writer, at, row->group_threads);
    at = put_number(writer, at, row->all_threads);
    at = put_text(out, at,
                  result->text_sizes[RESULT_URL] ? result_record_text(result, RESULT_URL)
                                                 : request_record_text(request, REQUEST_PATH),
                  is_plain);
    at = PUT(put_number(writer, at, result->latency_us / 1000), "0,");
    at = put_number(writer, at, result->connect_us / 1000);
    at = put_time(writer, at, fraction_us, false);
    at = put_number(writer, at, row->elapsed_us);
    at = put_number(writer, at, row->wait_us);
    at = put_method(out, at, request, is_plain);
    at = result->loader_plus_one ? put_number(writer, at, result->loader_plus_one - 1)
                                 : PUT(at, ",");
    out->size = (size_t)(PUT(at, "0\n") - out->data);
}

void row_mark_last(Buffer *out)
{
    out->data[out->size - 2] = '1';
}
