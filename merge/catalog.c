#include "merge/catalog.h"

#include <unistd.h>

#include "common/parallel.h"
#include "common/summary/workers.h"

typedef struct {
    Part whole; /* all of the operand; a size of 0 means up to the file's end */
    const char *name;
    PartList parts;
} Operand;

static bool spool_stream(Catalog *catalog, const SummaryFile *file, off_t *spool_size, Part *whole,
                         Error *error)
{
    if (!catalog->has_spool && !file_open_temporary(&catalog->spool, error))
        return false;
    catalog->has_spool = true;
    *whole = (Part){.fd = catalog->spool, .offset = *spool_size};
    if (!summary_file_spool(file, catalog->spool, spool_size, error))
        return false;
    whole->size = (uint64_t)(*spool_size - whole->offset);
    return true;
}

static bool locate(Catalog *catalog, const char *path, off_t *spool_size, Operand *operand,
                   Error *error)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    *operand = (Operand){.whole.path = is_stdin ? NULL : path, .name = path};
    if (!is_stdin && stat(path, &operand->whole.status) == 0 &&
        S_ISREG(operand->whole.status.st_mode))
        return true;
    SummaryFile file;
    bool is_found = summary_file_open(&file, path, error);
    operand->name = file.name;
    operand->whole.offset = file.offset;
    if (is_found && file.offset == FILE_STREAM)
        is_found = spool_stream(catalog, &file, spool_size, &operand->whole, error);
    summary_file_close(&file);
    return is_found;
}

static bool read_parts(Operand *operand, SummaryReader *reader, Error *error)
{
    for (bool has_more = true; has_more;) {
        const uint64_t start = summary_reader_position(reader);
        LIST_PUSH(&operand->parts, operand->whole);
        Part *part = &operand->parts.items[operand->parts.count - 1];
        if (!summary_read_header(reader, &part->header, error) ||
            !summary_skip_windows(reader, error) ||
            !summary_reader_has_more(reader, &has_more, error))
            return false;
        part->offset += (off_t)start;
        part->size = summary_reader_position(reader) - start;
        has_more = has_more && summary_reader_position(reader) != operand->whole.size;
        part->name = start || has_more
                         ? memory_printf("summary %zu of %s", operand->parts.count, operand->name)
                         : memory_copy_string(operand->name);
    }
    return true;
}

/* The usual case, which the checksum alone can show. Otherwise the operand gets no part. */
static bool read_single_part(Operand *operand, SummaryReader *reader, Error *error)
{
    Part part = operand->whole;
    bool is_single = false;
    const bool is_read = summary_read_header(reader, &part.header, error) &&
                         summary_read_single(reader, &is_single, error);
    if (!is_single) {
        workers_free(&part.header.workers);
        return is_read;
    }
    part.name = memory_copy_string(operand->name);
    part.size = summary_reader_position(reader);
    LIST_PUSH(&operand->parts, part);
    return true;
}

static bool read_operand(void *operands, size_t index, size_t thread, Error *error)
{
    Operand *operand = (Operand *)operands + index;
    const Part *whole = &operand->whole;
    SummaryFile file = {0};
    bool is_good = !whole->path || summary_file_open(&file, whole->path, error);
    for (bool is_quick = whole->path; is_good && !operand->parts.count; is_quick = false) {
        SummaryReader *reader =
            summary_reader_new(whole->path ? file.fd : whole->fd, whole->offset, operand->name);
        is_good = (is_quick ? read_single_part : read_parts)(operand, reader, error);
        summary_reader_free(reader);
    }
    summary_file_close(&file);
    return is_good;
}

bool catalog_read(Catalog *catalog, const StringList *paths, size_t threads, Error *error)
{
    *catalog = (Catalog){0};
    Operand *operands = memory_new(paths->count, sizeof *operands);
    off_t spool_size = 0;
    bool is_good = true;
    for (size_t i = 0; is_good && i < paths->count; i++)
        is_good = locate(catalog, paths->items[i], &spool_size, &operands[i], error);
    is_good = is_good && parallel_run(paths->count, threads, read_operand, operands, error);
    for (size_t i = 0; i < paths->count; i++) {
        for (size_t k = 0; k < operands[i].parts.count; k++)
            LIST_PUSH(&catalog->parts, operands[i].parts.items[k]);
        free(operands[i].parts.items);
    }
    free(operands);
    return is_good;
}

void catalog_free(Catalog *catalog)
{
    parts_free(&catalog->parts);
    if (catalog->has_spool)
        close(catalog->spool);
}
