/* One summary among the inputs, and where its bytes are. A file may hold several. */
#pragma once

#include <sys/stat.h>

#include "common/summary/file.h"
#include "common/summary/merge.h"

typedef struct {
    char *name;
    /* A named file is opened only while it is read, so there can be any number of them. */
    const char *path;   /* null if `fd` stays open */
    struct stat status; /* of `path` when it was first read */
    int fd;
    off_t offset;
    uint64_t size;
    SummaryHeader header;
    int64_t shift_us;
} Part;

typedef LIST(Part) PartList;

/* Opens a part again, and reads past its header. part_close is needed from here on. */
MUST_CHECK bool part_open(const Part *part, SummaryFile *file, MergeInput *input, Error *error);
/* Fails if the file has changed since it was first read. */
MUST_CHECK bool part_is_unchanged(const Part *part, const SummaryFile *file, Error *error);
/* Safe on zeroed arguments. */
void part_close(SummaryFile *file, MergeInput *input);

void parts_free(PartList *parts);
