#include "replay/record.h"

#include "common/intern.h"

static size_t padded(size_t size)
{
    return (size + FRAME_ALIGNMENT - 1) & ~(size_t)(FRAME_ALIGNMENT - 1);
}

/* Only its padding is set. */
static ALWAYS_INLINE void *append_blank(Buffer *out, size_t size)
{
    char *frame = buffer_reserve(out, size);
    out->size += size;
    memset(frame + size - FRAME_ALIGNMENT, 0, FRAME_ALIGNMENT);
    return frame;
}

/* Leaves the struct for the caller to fill in. */
static ALWAYS_INLINE void *append_frame(Buffer *out, size_t struct_size, const Text *texts,
                                        size_t text_count, uint32_t *frame_size)
{
    size_t size = struct_size;
    EACH_TEXT (i, text_count)
        size += texts[i].size;
    size = padded(size);
    char *frame = append_blank(out, size);
    char *at = frame + struct_size;
    EACH_TEXT (i, text_count) {
        if (texts[i].size)
            at = copy_text(at, texts[i]);
    }
    *frame_size = (uint32_t)size;
    return frame;
}

static uint64_t user_key(Text user)
{
    uint64_t number;
    if (!user.size)
        return 0;
    return is_digit(user.data[0]) && text_to_uint(user, &number) && number ? number
                                                                           : text_hash(user);
}

RequestRecord *request_record_append(Buffer *out, const Request *request)
{
    const Text *const texts[] = {
        [REQUEST_LABEL] = &request->label,     [REQUEST_METHOD] = &request->method,
        [REQUEST_PATH] = &request->path,       [REQUEST_USER] = &request->user,
        [REQUEST_HEADERS] = &request->headers, [REQUEST_BODY] = &request->body,
    };
    const uint32_t size = (uint32_t)padded(sizeof(RequestRecord) + request_text_size(request));
    RequestRecord *record = append_blank(out, size);
    char *at = (char *)(record + 1);
    EACH_TEXT (i, COUNT_OF(texts)) {
        const Text text = *texts[i];
        record->text_sizes[i] = (uint32_t)text.size;
        if (text.size)
            at = copy_text(at, text);
    }
    record->frame = (Frame){size, FRAME_REQUEST};
    record->due_ns = request->time_ns;
    record->service_ns = request->service_ns;
    record->offset = request->offset;
    record->length = request->length;
    record->user_key = user_key(request->user);
    record->id = 0;
    record->loader_plus_one = request->loader_plus_one;
    record->status = request->status;
    record->operation = (uint8_t)request->operation;
    record->flags = 0;
    record->unused = 0;
    return record;
}

void request_record_view(const RequestRecord *record, Request *request)
{
    request->time_ns = record->due_ns;
    request->service_ns = record->service_ns;
    request->label = request_record_text(record, REQUEST_LABEL);
    request->method = request_record_text(record, REQUEST_METHOD);
    request->path = request_record_text(record, REQUEST_PATH);
    request->user = request_record_text(record, REQUEST_USER);
    request->headers = request_record_text(record, REQUEST_HEADERS);
    request->body = request_record_text(record, REQUEST_BODY);
    request->operation = record->operation;
    request->offset = record->offset;
    request->length = record->length;
    request->status = record->status;
    request->loader_plus_one = record->loader_plus_one;
}

static uint32_t clamped_us(int64_t time_us)
{
    return (uint32_t)MIN(MAX(time_us, 0), (int64_t)UINT32_MAX);
}

static __attribute__((noinline)) ResultRecord *append_result_texts(Buffer *out,
                                                                   const Result *result)
{
    const Text texts[] = {
        [RESULT_CODE] = text_head(result->code, RESULT_TEXT_LIMIT),
        [RESULT_MESSAGE] = text_head(result->message, RESULT_TEXT_LIMIT),
        [RESULT_FAILURE] = text_head(result->failure, RESULT_TEXT_LIMIT),
        [RESULT_URL] = text_head(result->url, RESULT_TEXT_LIMIT),
    };
    uint32_t size;
    ResultRecord *record = append_frame(out, sizeof *record, texts, COUNT_OF(texts), &size);
    record->frame.size = size;
    EACH_TEXT (i, COUNT_OF(texts))
        record->text_sizes[i] = (uint16_t)texts[i].size;
    return record;
}

ResultRecord *result_record_append(Buffer *out, const Result *result)
{
    ResultRecord *record;
    if (result->code.size | result->message.size | result->failure.size | result->url.size) {
        record = append_result_texts(out, result);
    } else {
        record = append_blank(out, sizeof *record);
        record->frame.size = sizeof *record;
        memset(record->text_sizes, 0, sizeof record->text_sizes);
    }
    record->frame.type = FRAME_RESULT;
    record->start_ns = record->end_ns = 0;
    record->received_bytes = result->received_bytes;
    record->sent_bytes = result->sent_bytes;
    record->latency_us = clamped_us(result->latency_us);
    record->connect_us = clamped_us(result->connect_us);
    record->id = record->loader_plus_one = record->unused = 0;
    record->status = result->status;
    record->outcome = result->has_failed ? OUTCOME_FAILED : OUTCOME_DONE;
    record->flags = 0;
    return record;
}

ResultRecord result_record_unrun(const RequestRecord *request, Outcome outcome, int64_t now_ns)
{
    const int64_t end_ns = MAX(now_ns, request->due_ns);
    return (ResultRecord){.frame = {sizeof(ResultRecord), FRAME_RESULT},
                          .start_ns = end_ns,
                          .end_ns = end_ns,
                          .id = request->id,
                          .outcome = (uint8_t)outcome};
}

void message_append(Buffer *out, FrameType type, int64_t first, int64_t second, Text text)
{
    uint32_t size;
    Message *message = append_frame(out, sizeof *message, &text, 1, &size);
    *message = (Message){{size, type}, {first, second}, text.size};
}

/* Wide enough for any clock, and narrow enough that the sum of three cannot wrap. */
static bool is_time(int64_t time_ns)
{
    return time_ns >= -3 * LONGEST_NS && time_ns <= 3 * LONGEST_NS;
}

static bool request_is_valid(const RequestRecord *record)
{
    size_t size = sizeof *record;
    EACH_TEXT (i, REQUEST_TEXT_COUNT)
        size += record->text_sizes[i];
    return padded(size) == record->frame.size && record->operation < OPERATION_COUNT &&
           is_time(record->due_ns) && record->service_ns >= 0 && record->service_ns <= LONGEST_NS;
}

static bool result_is_valid(const ResultRecord *record)
{
    size_t size = sizeof *record;
    EACH_TEXT (i, RESULT_TEXT_COUNT)
        size += record->text_sizes[i];
    return padded(size) == record->frame.size && record->outcome < OUTCOME_COUNT &&
           is_time(record->start_ns) && is_time(record->end_ns) &&
           record->start_ns <= record->end_ns;
}

static bool message_is_valid(const Message *message)
{
    return message->text_size <= FRAME_LIMIT &&
           padded(sizeof *message + message->text_size) == message->frame.size &&
           is_time(message->values[0]) && is_time(message->values[1]);
}

bool frame_is_valid(const Frame *frame)
{
    if (frame->type == FRAME_REQUEST)
        return frame->size >= sizeof(RequestRecord) && request_is_valid((const void *)frame);
    if (frame->type == FRAME_RESULT)
        return frame->size >= sizeof(ResultRecord) && result_is_valid((const void *)frame);
    return frame->type >= FRAME_CONFIGURE && frame->type <= FRAME_STOPPED &&
           frame->size >= sizeof(Message) && message_is_valid((const void *)frame);
}
