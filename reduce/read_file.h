/* Reads one file, which may be an archive of many inputs, and judges what each came to. */
#pragma once

#include "reduce/reading.h"
#include "reduce/results.h"

/* `common` has the fields before `source` set. False if the result is a failure. */
bool read_file(const Reading *common, const InputFile *file, FileResult *result);

/* False if any is not a regular file. */
bool files_total_size(const InputFileList *files, uint64_t *bytes);
