/* The quick path: a batch of regular rows, a column at a time. */
#pragma once

#include "reduce/csv/rows.h"

/* At most BATCH_ROWS rows. */
MUST_CHECK bool quick_count(RowReader *reader, CsvRows rows, Error *error);
