/* The ways of writing a date that need no pattern, because they can mean only one thing. */
#pragma once

#include "common/date/date.h"

/* Reads all of `text` into a zeroed `date`. The time of day, or its seconds, may be missing. */
TimestampStatus spelling_read(Text text, Date *date);
