/* Writes requests as JMeter 5 does, in CSV or XML. */
#pragma once

#include "common/buffer.h"
#include "tests/tools/generate-jtl/load.h"

typedef enum { STAMPS_EPOCH, STAMPS_JMETER, STAMPS_ISO } StampStyle;

typedef struct {
    const char *delimiter; /* one byte */
    const char *host;      /* null for no Hostname column */
    StampStyle stamps;
    bool has_crlf;
    bool quotes_all;
    bool has_no_header;
    bool has_microseconds;
    bool is_xml;
} RowSettings;

typedef struct Rows Rows;

Rows *rows_new(const RowSettings *settings, uint32_t label_count);
void rows_free(Rows *rows);
/* The text of a label, for free(). */
char *rows_label_name(uint32_t label);

void rows_begin(Rows *rows, Buffer *out);
void rows_append(Rows *rows, const Request *request, Buffer *out);
void rows_end(Rows *rows, Buffer *out);
