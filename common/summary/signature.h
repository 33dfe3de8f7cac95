/* Tells a summary from what is meant for another stage, by its first bytes. */
#pragma once

#include "common/error.h"
#include "common/text.h"

#define SIGNATURE_HEAD_SIZE (4 * KIB)

bool is_summary(Text head);
/* Fails with what the bytes are instead, and the command that works. */
bool refuse_non_summary(const char *name, Text head, Error *error);
