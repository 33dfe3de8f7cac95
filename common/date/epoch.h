/* Time stamps that are numbers: seconds, ms, us or ns since 1970. */
#pragma once

#include "common/timestamp.h"

/* The end of the year 9999. */
#define LATEST_TIME_US INT64_C(253402300799999999)

/* TIMESTAMP_UNRECOGNISED if the text is no number. */
TimestampStatus epoch_read(Text text, TimeUnit unit, int64_t *time_us);
