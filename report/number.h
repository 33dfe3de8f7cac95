/* Figures as text. A figure that is not zero never prints as zero, and NAN prints as nothing. */
#pragma once

#include "report/row.h"

typedef enum {
    NUMBER_BRIEF,   /* for people */
    NUMBER_PRECISE, /* for programs: at least three decimals */
} NumberStyle;

enum { NUMBER_SIZE_LIMIT = 31 };

typedef struct {
    char text[NUMBER_SIZE_LIMIT]; /* ends in NUL */
    uint8_t size;
} NumberText;

#define NUMBER_TEXT(number) ((Text){(number).text, (number).size})

NumberText number_count(uint64_t count);
NumberText number_format(double value, Unit unit, NumberStyle style);
/* With counts exact at any size. */
NumberText number_of_row(const Row *row, const Basis *basis, Figure figure, NumberStyle style);
/* The same, and quicker. */
void number_append(Buffer *out, const Row *row, const Basis *basis, Figure figure,
                   NumberStyle style);
/* Exact: "1469135170.697", "60". */
NumberText number_seconds(int64_t time_us);
/* A change in percent: "+7.5%", "-0.03%", "0%", and "from 0" for an infinite one. */
NumberText number_change(double percent);
/* Rough, for sentences: "250ms", "71.8s", "12m30s", "3h05m", "8d02h". */
NumberText number_duration(int64_t duration_us);
/* In seconds, without a unit: "71.8" or "120" if brief, else exact. */
NumberText number_runtime(int64_t runtime_us, NumberStyle style);
