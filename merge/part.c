#include "merge/part.h"

#include "common/summary/workers.h"

bool part_is_unchanged(const Part *part, const SummaryFile *file, Error *error)
{
    const struct stat *old = &part->status;
    struct stat now;
    if (!part->path)
        return true;
    if (fstat(file->fd, &now) != 0)
        return error_errno(error, "%s", part->name);
    return (now.st_ino == old->st_ino && now.st_size == old->st_size &&
            now.st_mtim.tv_sec == old->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == old->st_mtim.tv_nsec) ||
           error_set(error, "%s changed while it was being merged; run ts-merge again", part->name);
}

bool part_open(const Part *part, SummaryFile *file, MergeInput *input, Error *error)
{
    SummaryHeader header;
    if (part->path &&
        (!summary_file_open(file, part->path, error) || !part_is_unchanged(part, file, error)))
        return false;
    input->reader = summary_reader_new(part->path ? file->fd : part->fd, part->offset, part->name);
    if (!summary_read_header(input->reader, &header, error))
        return false;
    input->interval_us = header.interval_us;
    input->shift_us = part->shift_us;
    workers_free(&header.workers);
    return true;
}

void part_close(SummaryFile *file, MergeInput *input)
{
    summary_reader_free(input->reader);
    summary_file_close(file);
}

void parts_free(PartList *parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        free(parts->items[i].name);
        workers_free(&parts->items[i].header.workers);
    }
    free(parts->items);
    *parts = (PartList){0};
}
