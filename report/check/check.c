/* Reads checks. A label may hold anything, so a check is taken apart from its end. */
#include "report/check/check.h"

#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#include "common/csv/record.h"
#include "common/duration.h"
#include "common/file.h"
#include "common/unicode.h"

#define CHECKS_FILE_LIMIT (16 * MIB)

static const struct {
    const char *sign;
    Relation relation;
} relations[] = {
    {"<=", RELATION_AT_MOST}, {">=", RELATION_AT_LEAST}, {"==", RELATION_EQUAL},
    {"!=", RELATION_UNEQUAL}, {"<", RELATION_BELOW},     {">", RELATION_ABOVE},
    {"=", RELATION_EQUAL},
};

static const struct {
    const char *name;
    Subject subject;
} run_figures[] = {
    {"workers", SUBJECT_WORKERS},
    {"threads", SUBJECT_THREADS},
    {"runtime", SUBJECT_RUNTIME},
    {"skipped_rows", SUBJECT_SKIPPED_ROWS},
};

static bool ends_with(Text text, Text end)
{
    return text.size >= end.size && text_equal(text_after(text, text.size - end.size), end);
}

/* How much of the text lies up to and with the last of these bytes. */
static size_t size_through_last(Text text, const char *bytes)
{
    size_t size = text.size;
    while (size && !(text.data[size - 1] && strchr(bytes, text.data[size - 1])))
        size--;
    return size;
}

static bool parse_subject(Check *check, Text text, Error *error)
{
    const size_t label_size = size_through_last(text, ":");
    const Text metric = text_trim(text_after(text, label_size));
    const Text label = text_trim(text_head(text, label_size ? label_size - 1 : 0));
    check->rule_at = (size_t)(metric.data - text.data);
    for (size_t i = 0; i < COUNT_OF(run_figures); i++) {
        if (text_is_any_case(metric, run_figures[i].name)) {
            check->subject = run_figures[i].subject;
            return !label_size ||
                   error_usage(error, "%s belongs to the whole run, so it takes no label",
                               run_figures[i].name);
        }
    }
    if (text_is_any_case(metric, "samples"))
        check->figure = (Figure){FIGURE_REQUESTS, 0};
    else if (!figure_parse(metric, &check->figure))
        return error_usage(error,
                           "\"%.*s\" is no metric; there are %s, workers, threads, runtime "
                           "and skipped_rows",
                           TEXT_ARGS(text_head(metric, 60)), figure_names());
    check->subject = !label_size           ? SUBJECT_ALL
                     : text_is(label, "*") ? SUBJECT_EACH_LABEL
                                           : SUBJECT_LABEL;
    Buffer normal = {0};
    unicode_append_nfc(&normal, label);
    check->label = text_copy(buffer_text(&normal));
    buffer_free(&normal);
    return true;
}

static bool parse_number(Text text, double *value)
{
    enum { SCALE = 1000000000 };
    uint64_t scaled;
    const bool is_whole = text_to_uint(text, &scaled);
    if (!is_whole && !text_to_scaled(text, SCALE, &scaled))
        return false;
    *value = (double)scaled / (is_whole ? 1 : SCALE);
    return true;
}

static bool parse_time_limit(Check *check, Text text, Error *error)
{
    int64_t limit_us;
    /* p95<200 would mean 200 seconds, and pass for ever. */
    if (check->subject != SUBJECT_RUNTIME && parse_number(text, &check->limit) && check->limit > 0)
        return error_usage(error, "a time needs its unit here: %.*sms or %.*ss", TEXT_ARGS(text),
                           TEXT_ARGS(text));
    if (!duration_parse(text, &limit_us))
        return error_usage(error,
                           "expected a time such as 200ms or 1.5s, or a change such as +10%%");
    check->limit =
        (double)limit_us / (double)(check->subject == SUBJECT_RUNTIME ? US_PER_S : US_PER_MS);
    return true;
}

static bool parse_limit(Check *check, Text text, Error *error)
{
    const bool is_of_row = check->subject <= SUBJECT_EACH_LABEL;
    const bool is_negative = text_starts_with(text, TEXT("-"));
    const bool has_percent = ends_with(text, TEXT("%"));
    const Text number = text_trim(text_head(text, text.size - has_percent));
    check->is_relative = is_negative || text_starts_with(text, TEXT("+"));
    if (check->is_relative) {
        if (!has_percent || !parse_number(text_after(number, 1), &check->limit))
            return error_usage(error, "a value with a sign is a change, such as +10%% or -5%%");
        check->limit *= is_negative ? -1 : 1;
        return true;
    }
    if (check->subject == SUBJECT_RUNTIME || (is_of_row && figure_is_time(check->figure)))
        return parse_time_limit(check, text, error);
    if (has_percent && !(is_of_row && figure_unit(check->figure) == UNIT_PERCENT))
        return error_usage(error, "a change needs a sign, such as +10%% or -5%%");
    return parse_number(number, &check->limit) ||
           error_usage(error, "expected a number after the sign");
}

static bool parse_limit_and_duration(Check *check, Text text, Error *error)
{
    const Text word = TEXT(" for ");
    const char *found = text.size ? memmem(text.data, text.size, word.data, word.size) : NULL;
    const size_t size = found ? (size_t)(found - text.data) : text.size;
    if (found && (!duration_parse(text_trim(text_after(text, size + word.size)), &check->for_us) ||
                  check->for_us <= 0))
        return error_usage(error, "expected a duration after \"for\", such as 3m");
    return parse_limit(check, text_trim(text_head(text, size)), error);
}

static bool parts_agree(const Check *check, Error *error)
{
    if ((check->is_relative || check->for_us) && check->subject > SUBJECT_EACH_LABEL)
        return error_usage(error, "a figure of the whole run takes a plain limit");
    if (check->is_relative && check->for_us)
        return error_usage(error, "a change is that of the whole period, so it takes no \"for\"");
    if (check->is_relative &&
        (check->relation == RELATION_EQUAL || check->relation == RELATION_UNEQUAL))
        return error_usage(error, "a change needs <, <=, > or >=");
    return true;
}

static bool parse_check(Check *check, Text text, Error *error)
{
    if (!unicode_is_valid(text) || (text.size && memchr(text.data, '\0', text.size)))
        return error_usage(error, "this is not UTF-8 text; save it as that");
    const Text left = text_head(text, size_through_last(text, "<>="));
    for (size_t i = 0; i < COUNT_OF(relations); i++) {
        const Text sign = text_of(relations[i].sign);
        if (!ends_with(left, sign))
            continue;
        check->relation = relations[i].relation;
        return parse_subject(check, text_head(left, left.size - sign.size), error) &&
               parse_limit_and_duration(check, text_after(text, left.size), error) &&
               parts_agree(check, error);
    }
    return error_usage(error, "expected [LABEL:]METRIC OP VALUE, such as 'p95<200ms', in quotes");
}

bool checks_parse(CheckList *checks, Text text, Error *error)
{
    text = text_trim(text);
    LIST_PUSH(checks, (Check){.text = text_copy(text)});
    return parse_check(&checks->items[checks->count - 1], text, error);
}

static bool parse_lines(CheckList *checks, Text rest, const char *path, Error *error)
{
    const Text byte_order_mark = TEXT("\xef\xbb\xbf");
    const size_t before = checks->count;
    const char line_end = csv_find_line_end(rest);
    rest = text_after(rest, text_starts_with(rest, byte_order_mark) ? byte_order_mark.size : 0);
    Text line;
    for (size_t number = 1; text_split(&rest, line_end, &line); number++) {
        line = text_trim(line);
        if (line.size && line.data[0] != '#' && !checks_parse(checks, line, error))
            return error_prefix(error, "%s:%zu: %.*s: ", path, number,
                                TEXT_ARGS(text_head(line, 200)));
    }
    return checks->count > before ||
           error_usage(error, "%s holds no check, so nothing could fail", path);
}

bool checks_read_file(CheckList *checks, const char *path, Error *error)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return error_errno(error, "%s", path);
    char *text = memory_resize(NULL, CHECKS_FILE_LIMIT, 1);
    const ssize_t size = file_read(fd, text, CHECKS_FILE_LIMIT, FILE_STREAM);
    bool is_good;
    if (size < 0)
        is_good = error_errno(error, "%s", path);
    else if ((size_t)size == CHECKS_FILE_LIMIT)
        is_good = error_usage(error, "%s: a file of checks must be smaller than 16 MB", path);
    else
        is_good = parse_lines(checks, (Text){text, (size_t)size}, path, error);
    free(text);
    close(fd);
    return is_good;
}

void checks_free(CheckList *checks)
{
    for (size_t i = 0; i < checks->count; i++) {
        free(checks->items[i].text);
        free(checks->items[i].label);
    }
    free(checks->items);
    *checks = (CheckList){0};
}

bool check_holds(const Check *check, double value)
{
    const bool is_below = value<check->limit, is_above = value> check->limit;
    const bool holds[] = {
        [RELATION_AT_MOST] = !is_above,
        [RELATION_AT_LEAST] = !is_below,
        [RELATION_EQUAL] = !is_below && !is_above,
        [RELATION_UNEQUAL] = is_below || is_above,
        [RELATION_BELOW] = is_below,
        [RELATION_ABOVE] = is_above,
    };
    return !isnan(value) && holds[check->relation];
}

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_PASS] = "PASS", [VERDICT_UNSURE] = "UNSURE", [VERDICT_FAIL] = "FAIL"};
    return names[verdict];
}

bool check_is_on_errors(const Check *check)
{
    return check->figure.kind == FIGURE_ERRORS || check->figure.kind == FIGURE_ERROR_PERCENT;
}
