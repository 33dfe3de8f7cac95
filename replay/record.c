#include "replay/record.h"

#include "common/intern.h"

static size_t padded(size_t size)
{
    return (size + FRAME_ALIGNMENT - 1) & ~(size_t)(FRAME_ALIGNMENT - 1);
}

/* Most texts are a word or two, for which a call costs more than the copy. None is empty. */
static ALWAYS_INLINE char *copy_text(char *at, Text text)
{
    if (text.size >= 4 && text.size <= 16) {
        const size_t last = text.size - 4, middle = MIN(last, 4), late = MIN(last, 8);
        memcpy(at, text.data, 4);
        memcpy(at + middle, text.data + middle, 4);
        memcpy(at + late, text.data + late, 4);
        memcpy(at + last, text.data + last, 4);
        return at + text.size;
    }
    if (text.size < 4) {
        at[0] = text.data[0];
        at[text.size / 2] = text.data[text.size / 2];
        at[text.size - 1] = text.data[text.size - 1];
        return at + text.size;
    }
    return mempcpy(at, text.data, text.size);
}

/* Leaves the struct for the caller to fill in. */
static ALWAYS_INLINE void *append_frame(Buffer *out, size_t struct_size, const Text *texts,
                                        size_t text_count, uint32_t *frame_size)
{
    size_t size = struct_size;
    EACH_TEXT (i, text_count)
        size += texts[i].size;
    size = padded(size);
    char *frame = buffer_reserve(out, size);
    memset(frame + size - FRAME_ALIGNMENT, 0, FRAME_ALIGNMENT);
    char *at = frame + struct_size;
    EACH_TEXT (i, text_count) {
        if (texts[i].size)
            at = copy_text(at, texts[i]);
    }
    out->size += size;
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
    const Text texts[] = {
        [REQUEST_LABEL] = request->label,     [REQUEST_METHOD] = request->method,
        [REQUEST_PATH] = request->path,       [REQUEST_USER] = request->user,
        [REQUEST_HEADERS] = request->headers, [REQUEST_BODY] = request->body,
    };
    uint32_t size;
    RequestRecord *record = append_frame(out, sizeof *record, texts, COUNT_OF(texts), &size);
    record->frame = (Frame){size, FRAME_REQUEST};
    record->due_ns = request->time_ns;
    record->service_ns = request->service_ns;
    record->offset = request->offset;
    record->length = request->length;
    record->user_key = user_key(request->user);
    EACH_TEXT (i, COUNT_OF(texts))
        record->text_sizes[i] = (uint32_t)texts[i].size;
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

ResultRecord *result_record_append(Buffer *out, const Result *result)
{
    const Text texts[] = {
        [RESULT_CODE] = text_head(result->code, RESULT_TEXT_LIMIT),
        [RESULT_MESSAGE] = text_head(result->message, RESULT_TEXT_LIMIT),
        [RESULT_FAILURE] = text_head(result->failure, RESULT_TEXT_LIMIT),
        [RESULT_URL] = text_head(result->url, RESULT_TEXT_LIMIT),
    };
    uint32_t size;
    ResultRecord *record = append_frame(out, sizeof *record, texts, COUNT_OF(texts), &size);
    *record = (ResultRecord){
        .frame = {size, FRAME_RESULT},
        .received_bytes = result->received_bytes,
        .sent_bytes = result->sent_bytes,
        .latency_us = clamped_us(result->latency_us),
        .connect_us = clamped_us(result->connect_us),
        .status = result->status,
        .outcome = result->has_failed ? OUTCOME_FAILED : OUTCOME_DONE,
    };
    EACH_TEXT (i, COUNT_OF(texts))
        record->text_sizes[i] = (uint16_t)texts[i].size;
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
