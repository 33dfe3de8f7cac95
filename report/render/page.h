/* Output is gathered in a Buffer and written in large pieces. */
#pragma once

#include <stdio.h>

#include "common/buffer.h"

static inline void page_flush(Buffer *page, FILE *out)
{
    if (page->size)
        fwrite(page->data, 1, page->size, out);
    page->size = 0;
}

/* With no `out`, the page only grows. */
static inline void page_flush_if_full(Buffer *page, FILE *out)
{
    if (out && page->size >= 64 * KIB)
        page_flush(page, out);
}

static inline void page_finish(Buffer *page, FILE *out)
{
    page_flush(page, out);
    buffer_free(page);
}

static inline void page_repeat(Buffer *page, char byte, size_t count)
{
    /* A fixed size needs no call. */
    enum { FEW = 16 };
    char *at = buffer_reserve(page, count + FEW);
    memset(at, byte, FEW);
    if (count > FEW)
        memset(at, byte, count);
    page->size += count;
}
