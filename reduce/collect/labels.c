#include "reduce/collect/labels.h"

#include <pthread.h>
#include <stdatomic.h>

#include "common/intern.h"
#include "common/summary/model.h"

struct LabelTable {
    pthread_mutex_t lock;
    InternTable names;
    atomic_size_t count;
    LIST(uint32_t) sorted; /* ids; those added since the last ranking are missing */
};

LabelTable *label_table_new(void)
{
    LabelTable *table = NEW(LabelTable);
    pthread_mutex_init(&table->lock, NULL);
    return table;
}

void label_table_free(LabelTable *table)
{
    pthread_mutex_destroy(&table->lock);
    intern_free(&table->names);
    free(table->sorted.items);
    free(table);
}

bool label_table_add(LabelTable *table, Text text, uint32_t *id)
{
    pthread_mutex_lock(&table->lock);
    *id = intern(&table->names, text);
    atomic_store_explicit(&table->count, table->names.texts.count, memory_order_relaxed);
    pthread_mutex_unlock(&table->lock);
    return *id < LABEL_COUNT_LIMIT;
}

size_t label_table_count(LabelTable *table)
{
    return atomic_load_explicit(&table->count, memory_order_relaxed);
}

static int compare_ids(const void *a, const void *b, void *context)
{
    const Text *texts = context;
    return text_compare(texts[*(const uint32_t *)a], texts[*(const uint32_t *)b]);
}

/* Sorts only the new labels, and merges them in from the back. */
static void sort_new_labels(LabelTable *table)
{
    const size_t count = table->names.texts.count;
    size_t old = table->sorted.count, added = count - old;
    LIST_RESERVE(&table->sorted, count);
    uint32_t *sorted = table->sorted.items, *fresh = memory_new(added, sizeof *fresh);
    for (size_t i = 0; i < added; i++)
        fresh[i] = (uint32_t)(old + i);
    qsort_r(fresh, added, sizeof *fresh, compare_ids, table->names.texts.items);
    for (size_t to = count; added;) {
        const bool is_old =
            old && compare_ids(&sorted[old - 1], &fresh[added - 1], table->names.texts.items) > 0;
        sorted[--to] = is_old ? sorted[--old] : fresh[--added];
    }
    table->sorted.count = count;
    free(fresh);
}

void label_table_update_order(LabelTable *table, LabelOrder *order)
{
    if (order->ranks.count == label_table_count(table))
        return;
    pthread_mutex_lock(&table->lock);
    sort_new_labels(table);
    const size_t count = table->sorted.count;
    LIST_RESERVE(&order->ranks, count);
    LIST_RESERVE(&order->texts, count);
    order->ranks.count = order->texts.count = count;
    for (uint32_t rank = 0; rank < count; rank++) {
        const uint32_t id = table->sorted.items[rank];
        order->ranks.items[id] = rank;
        order->texts.items[rank] = table->names.texts.items[id];
    }
    pthread_mutex_unlock(&table->lock);
}

void label_order_free(LabelOrder *order)
{
    free(order->ranks.items);
    free(order->texts.items);
}
