#include "replay/result/row.h"

#include "common/csv/record.h"

/* More than all of a row but its texts can take. */
enum { NUMBERS_ROOM = 512 };
/* Thread names stay short, whatever a user's name hashes to. */
enum { USER_NUMBER_LIMIT = 1000000000 };

#define PUT(at, literal) ((char *)memcpy(at, literal, sizeof(literal) - 1) + sizeof(literal) - 1)

void row_append_header(Buffer *out)
{
    buffer_append(out, TEXT("timeStamp,elapsed,label,responseCode,responseMessage,threadName,"
                            "dataType,success,failureMessage,bytes,sentBytes,grpThreads,allThreads,"
                            "URL,Latency,IdleTime,Connect,\"dueUs\",\"elapsedUs\",\"waitUs\","
                            "\"method\",\"loader\",\"last\"\n"));
}

/* The eight digits of a number below 10^8, as values, with the first in the lowest byte. Each step
 * halves every lane at once, dividing by a multiplication. */
static ALWAYS_INLINE uint64_t eight_digits(uint32_t number)
{
    const uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
    const uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
    const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = (twos * 103 >> 10) & UINT64_C(0x000f000f000f000f);
    return tens | (twos - 10 * tens) << 8;
}

/* Puts the last `count` of them, but writes eight bytes. */
static ALWAYS_INLINE char *put_digits(char *at, uint64_t digits, unsigned count)
{
    const uint64_t text = (digits | UINT64_C(0x3030303030303030)) >> 8 * (8 - count);
    memcpy(at, &text, sizeof text);
    return at + count;
}

static char *put_long_number(char *at, uint64_t number);

static ALWAYS_INLINE char *put_number(char *at, uint64_t number)
{
    if (number < 10) {
        *at = (char)('0' + number);
        return at + 1;
    }
    if (UNLIKELY(number >= 100000000))
        return put_long_number(at, number);
    const uint64_t digits = eight_digits((uint32_t)number);
    return put_digits(at, digits, 8 - (unsigned)__builtin_ctzll(digits) / 8);
}

__attribute__((noinline)) static char *put_long_number(char *at, uint64_t number)
{
    at = put_number(at, number / 100000000);
    return put_digits(at, eight_digits((uint32_t)(number % 100000000)), 8);
}

static ALWAYS_INLINE char *put_number_field(char *at, uint64_t number)
{
    return PUT(put_number(at, number), ",");
}

/* `out` must have room for the text at twice its size, so that it does not move. */
static ALWAYS_INLINE char *put_text_field(Buffer *out, char *at, Text text)
{
    static const bool needs_quotes[256] = {
        [','] = true, ['"'] = true, ['\n'] = true, ['\r'] = true};
    for (size_t i = 0; i < text.size; i++) {
        if (UNLIKELY(needs_quotes[(uint8_t)text.data[i]])) {
            out->size = (size_t)(at - out->data);
            csv_append_field(out, text);
            return PUT(out->data + out->size, ",");
        }
        at[i] = text.data[i];
    }
    return PUT(at + text.size, ",");
}

/* Makes the time's second the one that is remembered, and yields the digits of the rest. */
static ALWAYS_INLINE uint64_t split_time(RowWriter *writer, uint64_t time_us)
{
    if (UNLIKELY(time_us < writer->second_start_us || time_us >= writer->second_end_us)) {
        const uint64_t second = time_us / US_PER_S;
        writer->second_start_us = second * US_PER_S;
        writer->second_end_us = writer->second_start_us + US_PER_S;
        writer->second_size = (size_t)(put_number(writer->second, second) - writer->second);
    }
    return eight_digits((uint32_t)(time_us - writer->second_start_us));
}

/* Puts a time that was split, in microseconds or in milliseconds. */
static ALWAYS_INLINE char *put_time_field(const RowWriter *writer, char *at, uint64_t time_us,
                                          uint64_t fraction, bool in_ms)
{
    if (UNLIKELY(time_us < US_PER_S))
        return put_number_field(at, in_ms ? time_us / US_PER_MS : time_us);
    const size_t size = writer->second_size;
    memcpy(at, writer->second, sizeof writer->second);
    return PUT(put_digits(at + size, fraction, 6) - (in_ms ? 3 : 0), ",");
}

static char *put_response(Buffer *out, char *at, const ResultRecord *result)
{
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
    const Text message = result_record_text(result, RESULT_MESSAGE);
    const bool is_done = result->outcome == OUTCOME_DONE;
    if (code.size)
        at = put_text_field(out, at, code);
    else if (result->status)
        at = put_number_field(at, result->status);
    else
        at = is_done ? PUT(at, "200,") : PUT(at, "failed,");
    const bool is_plain = is_done && !code.size && !result->status && !message.size;
    return is_plain ? PUT(at, "OK,") : put_text_field(out, at, message);
}

static char *put_thread_name(char *at, const Row *row)
{
    at = put_number(PUT(at, "replay "), row->generator + 1);
    return put_number_field(PUT(at, "-"), row->request->user_key % USER_NUMBER_LIMIT);
}

static char *put_method(Buffer *out, char *at, const RequestRecord *request)
{
    const Text method = request_record_text(request, REQUEST_METHOD);
    if (method.size)
        return put_text_field(out, at, method);
    const Text name = operation_text(request->operation);
    memcpy(at, name.data, OPERATION_NAME_ROOM);
    return PUT(at + name.size, ",");
}

void row_append(RowWriter *writer, Buffer *out, const Row *row)
{
    const RequestRecord *request = row->request;
    const ResultRecord *result = row->result;
    const Text label = request_record_text(request, REQUEST_LABEL);
    const Text path = request_record_text(request, REQUEST_PATH);
    const Text url = result_record_text(result, RESULT_URL);
    const size_t most_text =
        label.size + request->text_sizes[REQUEST_METHOD] + path.size + result->frame.size;
    char *at = buffer_reserve(out, 2 * most_text + NUMBERS_ROOM);
    const uint64_t fraction = split_time(writer, row->due_us);
    at = put_time_field(writer, at, row->due_us, fraction, true);
    at = put_number_field(at, row->elapsed_us / US_PER_MS);
    at = put_text_field(out, at, label);
    at = put_thread_name(put_response(out, at, result), row);
    at = result->outcome == OUTCOME_DONE ? PUT(at, "text,true,") : PUT(at, "text,false,");
    at = put_text_field(out, at, result_record_text(result, RESULT_FAILURE));
    at = put_number_field(at, result->received_bytes);
    at = put_number_field(at, result->sent_bytes);
    at = put_number_field(at, row->group_threads);
    at = put_number_field(at, row->all_threads);
    at = put_text_field(out, at, url.size ? url : path);
    at = PUT(put_number_field(at, result->latency_us / US_PER_MS), "0,");
    at = put_number_field(at, result->connect_us / US_PER_MS);
    at = put_time_field(writer, at, row->due_us, fraction, false);
    at = put_number_field(at, row->elapsed_us);
    at = put_number_field(at, row->wait_us);
    at = put_method(out, at, request);
    if (result->loader_plus_one)
        at = put_number(at, result->loader_plus_one - 1);
    out->size = (size_t)(PUT(at, ",0\n") - out->data);
}

void row_mark_last(Buffer *out)
{
    out->data[out->size - 2] = '1';
}
