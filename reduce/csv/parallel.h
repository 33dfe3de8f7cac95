/* Reads a CSV input on as many threads as are free. */
#pragma once

#include "reduce/csv/table.h"
#include "reduce/reading.h"

MUST_CHECK bool csv_read(Reading *reading, const TableStart *start, Error *error);
