#include "reduce/results.h"

#include <inttypes.h>

#include "common/input/input.h"
#include "common/interrupt.h"

void file_result_remark(FileResult *result, const char *passed_over, char *text)
{
    LIST_PUSH(&result->remarks,
              (Remark){passed_over ? memory_copy_string(passed_over) : NULL, text});
}

void file_result_fail(FileResult *result, const Error *error)
{
    result->failure = NEW(Error);
    *result->failure = *error;
}

void harvest_free(Harvest *harvest)
{
    workers_free(&harvest->workers);
    footprints_free(&harvest->members);
}

void file_results_free(FileResult *results, size_t count)
{
    for (FileResult *result = results; result < results + count; result++) {
        for (size_t i = 0; i < result->remarks.count; i++) {
            free(result->remarks.items[i].name);
            free(result->remarks.items[i].text);
        }
        free(result->remarks.items);
        free(result->failure);
        harvest_free(&result->harvest);
    }
    free(results);
}

/* A dashboard has a hundred files, so those of one folder share a line. */
typedef struct {
    const Remark *first;
    Buffer names;
} PassedOver;

static Text folder_of(const char *name)
{
    const char *slash = strrchr(name, '/');
    return (Text){name, slash ? (size_t)(slash + 1 - name) : 0};
}

static void print_passed_over(PassedOver *line)
{
    if (line->first)
        notice("passed over %s%s: %s", line->first->name, buffer_string(&line->names),
               line->first->text);
    line->first = NULL;
    line->names.size = 0;
}

static void print_remark(PassedOver *line, const Remark *remark)
{
    enum { LONG_LINE = 400 };
    if (remark->name && line->first && line->names.size < LONG_LINE &&
        strcmp(remark->text, line->first->text) == 0 &&
        text_equal(folder_of(remark->name), folder_of(line->first->name))) {
        buffer_printf(&line->names, ", %s", remark->name + folder_of(remark->name).size);
        return;
    }
    print_passed_over(line);
    if (remark->name)
        line->first = remark;
    else
        notice("%s", remark->text);
}

static void move_harvest(Harvest *into, Harvest *from)
{
    workers_move(&into->workers, &from->workers);
    summary_trailer_add(&into->trailer, &from->trailer);
    footprints_move(&into->members, &from->members);
    into->result_inputs += from->result_inputs;
    into->filtered_rows += from->filtered_rows;
    into->was_piped |= from->was_piped;
}

bool harvest_results(Harvest *harvest, FileResult *results, size_t count, Error *error)
{
    PassedOver line = {0};
    const Error *failure = NULL;
    for (FileResult *result = results; !failure && result < results + count; result++) {
        for (size_t i = 0; i < result->remarks.count; i++)
            print_remark(&line, &result->remarks.items[i]);
        move_harvest(harvest, &result->harvest);
        failure = result->failure;
    }
    print_passed_over(&line);
    buffer_free(&line.names);
    harvest->trailer.is_incomplete |= interrupt_requested();
    if (failure)
        *error = *failure;
    return !failure;
}

static bool refuse_empty(const Harvest *harvest, const StringList *operands, Error *error)
{
    const char *name = operands->count > 1 ? "the inputs" : "standard input";
    if (operands->count == 1 && !input_is_stdin(operands->items[0]))
        name = operands->items[0];
    if (interrupt_requested())
        error_format(error, STATUS_INTERRUPTED, "interrupted before the first sample");
    else if (harvest->filtered_rows)
        error_set(error, "%s: no samples are left: --include and --exclude removed all %" PRIu64,
                  name, harvest->filtered_rows);
    else if (harvest->result_inputs)
        error_set(error, "%s: no samples: there is no whole row that is usable", name);
    else
        error_set(error, "%s: no samples: found no results", name);
    return false;
}

bool harvest_check(Harvest *harvest, const StringList *operands, Error *error)
{
    if (!harvest->workers.count)
        return refuse_empty(harvest, operands, error);
    return footprints_check(&harvest->members,
                            "leave one out with --skip GLOB, or name each file to count both",
                            error);
}
