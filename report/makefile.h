/* The one-line Makefile that includes results.mk. */
#pragma once

#include <stdio.h>

#include "common/error.h"

/* Fails if results.mk is not installed beside this program. */
MUST_CHECK bool makefile_write(FILE *out, Error *error);
