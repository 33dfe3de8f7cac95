/* Any bytes as a reply to the exec loader, which must give a result that can be sent on; and as the
 * texts of a request, which must give one line of JSON that holds them. */
#include <jansson.h>

#include "replay/loader/exec/line.h"
#include "replay/record.h"
#include "tests/support/fuzz.h"

static void take_reply(Text line)
{
    Job job = {0};
    Buffer frame = {0};
    require(line_take_reply(&job, line) || (job.result.has_failed && job.result.failure.size));
    require(frame_is_valid(&result_record_append(&frame, &job.result)->frame));
    buffer_free(&frame);
    buffer_free(&job.scratch);
}

static void send_request(Text text)
{
    Buffer line = {0};
    if (!line_append_request(&line, &(Request){.label = text, .headers = text, .body = text})) {
        require(memchr(line.data, '\n', line.size) == line.data + line.size - 1);
        json_t *request = json_loadb(line.data, line.size, JSON_ALLOW_NUL, NULL);
        const json_t *body = json_object_get(request, "body");
        require(body &&
                text_equal((Text){json_string_value(body), json_string_length(body)}, text));
        json_decref(request);
    }
    buffer_free(&line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    take_reply((Text){(const char *)data, size});
    send_request((Text){(const char *)data, size});
    return 0;
}
