#include "report/failures.h"

static void add_failure(FailureList *list, const Row *row, KeyCount key)
{
    LIST_PUSH(list, (Failure){row, key.code, key.message, key.count,
                              100 * (double)key.count / (double)row->requests});
}

static int compare_failures(const void *left, const void *right)
{
    const Failure *a = left, *b = right;
    if (a->count != b->count || a->row != b->row)
        return a->count != b->count ? COMPARE(b->count, a->count) : COMPARE(a->row, b->row);
    const int order = text_compare(a->code, b->code);
    return order ? order : text_compare(a->message, b->message);
}

FailureList failures_list(const RowSet *rows)
{
    FailureList list = {0};
    for (const Row *row = rows->labels; row < rows->labels + rows->count; row++) {
        const KeyCounts *keys = &row->cell->failures;
        for (size_t i = 0; i < keys->count; i++)
            add_failure(&list, row, keys->items[i]);
        if (keys->other)
            add_failure(&list, row,
                        (KeyCount){.message = TEXT("(other failures)"), .count = keys->other});
    }
    LIST_SORT(&list, compare_failures);
    return list;
}
