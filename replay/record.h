/* The pointer-free records that every channel carries. A frame is one of these structs, then its
 * texts end to end, then padding to a multiple of 8 bytes. Frames are read in place. */
#pragma once

#include "common/buffer.h"
#include "replay/request.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "frames are little-endian");

/* Raised with any change to the frames. */
#define PROTOCOL_VERSION "1"
#define FRAME_LIMIT (REQUEST_TEXT_LIMIT + KIB)
enum { FRAME_ALIGNMENT = 8 };

typedef enum {
    FRAME_REQUEST = 1,
    FRAME_RESULT,
    /* The rest are Messages. To a process: */
    FRAME_CONFIGURE, /* text: a Briefing, then the settings */
    FRAME_PING,      /* the sender's time; what to add to that to get the receiver's */
    FRAME_DRAIN,     /* cancel what has to wait for a slot */
    FRAME_STOP,
    /* From a process: */
    FRAME_READY,   /* loaders; slots */
    FRAME_FAILED,  /* an exit status; text: the cause */
    FRAME_PONG,    /* the time in the ping; the sender's time */
    FRAME_STOPPED, /* time for which the busiest process worked */
} FrameType;

typedef struct {
    uint32_t size; /* of the whole frame */
    uint32_t type;
} Frame;

typedef struct {
    Frame frame;
    int64_t values[2];
    uint64_t text_size;
} Message;

typedef enum {
    REQUEST_LABEL,
    REQUEST_METHOD,
    REQUEST_PATH,
    REQUEST_USER,
    REQUEST_HEADERS,
    REQUEST_BODY,
    REQUEST_TEXT_COUNT,
} RequestText;

enum {
    REQUEST_IS_IMMEDIATE = 1, /* has no schedule: it is due when it starts, from `due_ns` on */
    REQUEST_IS_AWAITED = 2,   /* another waits for its result, which must not be held back */
    REQUEST_WAITED_FOR_SLOT = 4,
    REQUEST_WAITED_FOR_SESSION = 8,
};

typedef struct {
    Frame frame;
    int64_t due_ns;
    int64_t service_ns;
    uint64_t offset, length;
    uint64_t user_key; /* the user's number, or a hash of the name; 0 for none */
    uint32_t text_sizes[REQUEST_TEXT_COUNT];
    uint32_t id; /* the sender's, to be given back in the result */
    uint32_t loader_plus_one;
    uint16_t status;
    uint8_t operation;
    uint8_t flags;
    uint32_t unused;
} RequestRecord;

typedef enum {
    OUTCOME_DONE,
    OUTCOME_FAILED,
    /* The rest never ran, as far as is known. */
    OUTCOME_LOST, /* with its loader */
    OUTCOME_DROPPED,
    OUTCOME_CANCELLED,
    OUTCOME_COUNT,
} Outcome;

typedef enum {
    RESULT_CODE,
    RESULT_MESSAGE,
    RESULT_FAILURE,
    RESULT_URL,
    RESULT_TEXT_COUNT,
} ResultText;

enum {
    RESULT_WAITED_FOR_SLOT = 1,
    RESULT_KEPT_OTHERS_WAITING = 2,
    RESULT_ABORTS = 4, /* dropped under --overload abort */
};

typedef struct {
    Frame frame;
    int64_t start_ns, end_ns;
    uint64_t received_bytes, sent_bytes;
    uint32_t latency_us, connect_us;
    uint16_t text_sizes[RESULT_TEXT_COUNT];
    uint32_t id;
    uint32_t loader_plus_one; /* among those behind the sender; 0 if it reached none */
    uint16_t status;
    uint8_t outcome;
    uint8_t flags;
    uint32_t unused;
} ResultRecord;

/* Unrolled, as these loops run several times for every request. */
#define EACH_TEXT(index, count) \
    _Pragma("GCC unroll 6") for (size_t index = 0; (index) < (count); (index)++)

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

static inline Text frame_bytes(const Frame *frame)
{
    return (Text){(const char *)frame, frame->size};
}

/* Whether a frame from outside, of which `size` bytes are there, is whole and in range. */
bool frame_is_valid(const Frame *frame);

/* Each appends a frame to whole frames. What it returns lasts until the buffer grows. */
RequestRecord *request_record_append(Buffer *out, const Request *request);
ResultRecord *result_record_append(Buffer *out, const Result *result);
void message_append(Buffer *out, FrameType type, int64_t first, int64_t second, Text text);

void request_record_view(const RequestRecord *record, Request *request);

static inline RequestRecord *request_record_at(const Buffer *records, size_t offset)
{
    return (void *)(records->data + offset);
}

static inline Text request_record_text(const RequestRecord *record, RequestText which)
{
    const char *at = (const char *)(record + 1);
    EACH_TEXT (i, which)
        at += record->text_sizes[i];
    return (Text){at, record->text_sizes[which]};
}

static inline Text result_record_text(const ResultRecord *record, ResultText which)
{
    const char *at = (const char *)(record + 1);
    EACH_TEXT (i, which)
        at += record->text_sizes[i];
    return (Text){at, record->text_sizes[which]};
}

static inline Text message_text(const Message *message)
{
    return (Text){(const char *)(message + 1), message->text_size};
}

/* The result of a request that did not run, given up at `now_ns`. */
ResultRecord result_record_unrun(const RequestRecord *request, Outcome outcome, int64_t now_ns);
