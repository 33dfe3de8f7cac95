/* A list of labels that each unfold, without a script, into charts of their own. */
#pragma once

#include "report/render/html/document.h"

/* It is written ahead of its place on the page, since a table links to the entries that fit. */
typedef struct {
    Buffer entries; /* the caller frees it */
    size_t count;   /* the caller counts them */
} DetailsList;

/* Between these two, what is written to the page goes to the list. */
DetailsList details_begin(Html *html);
void details_end(Html *html, DetailsList *list);
bool details_have_room(const Html *html);

/* The caller writes the contents of the entry. `row` gives its digest, unless it is null. */
void details_open(Html *html, size_t number, Text label, const Row *row);
void details_close(Html *html);

/* A label that leads to the entry `number`, if that is below `count`. */
void details_link(Html *html, size_t number, size_t count, Text label);
/* Puts the list on the page. `choice` says which labels it has, if not all: "the busiest". */
void details_write_section(Html *html, const DetailsList *list, size_t label_count,
                           const char *choice);
