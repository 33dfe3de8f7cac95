/* The texts of one sample, whichever way its file wrote them. */
#pragma once

#include "common/jtl/layout.h"

/* A row's values, unquoted, by JtlColumn. `data` is null for a column that the input lacks. */
typedef struct {
    Text of[JTL_COLUMNS];
} SampleFields;

#define TRANSACTION_MESSAGE "Number of samples in transaction"

static inline bool is_transaction_message(Text message)
{
    return text_starts_with(message, TEXT(TRANSACTION_MESSAGE));
}
