/* Decodes a summary's windows on a thread of its own, a little ahead of their use. */
#pragma once

#include "common/summary/reader.h"

typedef struct WindowQueue WindowQueue;

/* The reader is past its header, and must be left alone until the queue ends or is freed. */
WindowQueue *window_queue_new(SummaryReader *reader);
/* Safe on null. */
void window_queue_free(WindowQueue *queue);

/* As summary_peek_window, summary_take_window and summary_reader_position. */
MUST_CHECK bool window_queue_peek(WindowQueue *queue, const Window **window, Error *error);
void window_queue_take(WindowQueue *queue);
uint64_t window_queue_position(const WindowQueue *queue);
