/* Finds where JSON values begin and end without parsing them, so that only the wanted parts of a
 * large document are handed to jansson. It checks brackets and quotes, and nothing inside them. */
#pragma once

#include "common/text.h"

/* Walks an object or an array. */
typedef struct {
    Text *rest; /* the document, from the place that has been reached */
    char closer;
    bool has_begun;
    bool is_broken;
} JsonWalk;

/* `opener` is '{' or '['. The walk is broken if the value at `rest` is of another kind. */
JsonWalk json_enter(Text *rest, char opener);
/* Moves to the next value, which the caller must then enter or take; false at the end, or if the
 * walk is broken. An object also yields the key, with its escapes as they are. */
bool json_step(JsonWalk *walk, Text *key);
/* Takes the value that a step has reached. */
Text json_take(JsonWalk *walk);
/* The value of a key in an object, or an empty text. */
Text json_member(Text object, const char *key);
/* A string without its quotes; empty for other values. */
Text json_unquoted(Text value);
