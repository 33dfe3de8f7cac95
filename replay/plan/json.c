#include "replay/plan/json.h"

#include <fcntl.h>
#include <jansson.h>
#include <unistd.h>

#include "common/file.h"
#include "common/label_rules.h"
#include "replay/plan/catalogue.h"

enum { MOST_PARTS = 256 };

static const char *const list_keys[] = {
    [PART_GENERATOR] = "generators",
    [PART_DISPATCHER] = "dispatchers",
    [PART_GROUP] = "loaders",
};

typedef struct {
    Draft *draft;
    Catalogue catalogue;
    Text folder;  /* of the file, with its slash */
    Buffer place; /* of the value being read */
    Error *error;
} Parser;

static bool refuse(Parser *parser, const char *cause)
{
    return error_usage(parser->error, "%s: %s", buffer_string(&parser->place), cause);
}

static bool read_scalar(Parser *parser, Section *section, const Option *option, json_t *value)
{
    Buffer text = {0};
    if (!option->value_name) {
        if (!json_is_boolean(value))
            return refuse(parser, "expected true or false");
        buffer_append(&text, json_is_true(value) ? TEXT("true") : TEXT("false"));
    } else if (json_is_string(value)) {
        buffer_append(&text, text_of(json_string_value(value)));
    } else if (json_is_integer(value)) {
        buffer_printf(&text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value)) {
        buffer_printf(&text, "%.15g", json_real_value(value));
    } else {
        return refuse(parser, "expected a string or a number");
    }
    char *place = text_copy(buffer_text(&parser->place));
    Setting *setting = setting_new(option->name, buffer_string(&text), place);
    setting->is_shared = section == &parser->draft->common;
    draft_add_setting(parser->draft, section, setting);
    buffer_free(&text);
    return true;
}

/* Makes the place that of item `index` of the array whose place has `size` bytes. */
static void enter_item(Parser *parser, size_t size, size_t index)
{
    parser->place.size = size;
    buffer_printf(&parser->place, "[%zu]", index);
}

static bool read_option(Parser *parser, PartKind kind, Section *section, const char *key,
                        json_t *value)
{
    const Shelf *shelf = catalogue_find(&parser->catalogue, kind, key);
    if (!shelf && catalogue_find(&parser->catalogue, PART_RUN, key))
        return refuse(parser, "this key belongs to another part of the plan");
    if (!shelf || strcmp(key, "plan") == 0)
        return refuse(parser, "unknown key; the keys are the long options of ts-replay --help");
    const Option *option = option_named(shelf->options, key);
    const bool repeats = option->parse == option_strings || option->parse == option_label_pattern;
    if (!json_is_array(value) || !repeats)
        return read_scalar(parser, section, option, value);
    const size_t size = parser->place.size;
    for (size_t i = 0; i < json_array_size(value); i++) {
        enter_item(parser, size, i);
        if (!read_scalar(parser, section, option, json_array_get(value, i)))
            return false;
    }
    return true;
}

/* One string or an array of them. Paths are made relative to the plan's folder. */
static bool read_strings(Parser *parser, StringList *list, json_t *value, bool are_paths)
{
    const size_t count = json_is_array(value) ? json_array_size(value) : 1;
    for (size_t i = 0; i < MAX(count, 1); i++) {
        const char *string =
            json_string_value(json_is_array(value) ? json_array_get(value, i) : value);
        if (!string || !*string)
            return refuse(parser, "expected a string or an array of strings, none of them empty");
        const bool is_relative = are_paths && *string != '/' && strcmp(string, "-") != 0;
        const Text folder = is_relative ? parser->folder : TEXT("");
        char *whole = memory_printf("%.*s%s", TEXT_ARGS(folder), string);
        LIST_PUSH(list, draft_string(parser->draft, whole));
        free(whole);
    }
    return true;
}

static bool read_part_key(Parser *parser, PartKind kind, Part *part, const char *key, json_t *value)
{
    if (strcmp(key, "to") == 0 && kind != PART_GROUP)
        return read_strings(parser, &part->to, value, false);
    if (strcmp(key, "trace") == 0 && kind == PART_GENERATOR)
        return read_strings(parser, &part->traces, value, true);
    if (strcmp(key, "name") != 0)
        return read_option(parser, kind, &part->section, key, value);
    if (!json_is_string(value))
        return refuse(parser, "expected a string");
    part->name = draft_string(parser->draft, json_string_value(value));
    return true;
}

static bool read_part(Parser *parser, PartKind kind, json_t *object)
{
    if (!json_is_object(object))
        return refuse(parser, "expected an object");
    Part *part = draft_add_part(parser->draft, kind);
    part->place = draft_string(parser->draft, buffer_string(&parser->place));
    const size_t size = parser->place.size;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        parser->place.size = size;
        buffer_printf(&parser->place, ".%.200s", key);
        if (!read_part_key(parser, kind, part, key, json_object_iter_value(at)))
            return false;
    }
    return true;
}

static bool read_parts(Parser *parser, PartKind kind, json_t *array)
{
    if (!json_array_size(array) || json_array_size(array) > MOST_PARTS)
        return refuse(parser, "expected an array of 1 to 256 objects");
    const size_t size = parser->place.size;
    for (size_t i = 0; i < json_array_size(array); i++) {
        enter_item(parser, size, i);
        if (!read_part(parser, kind, json_array_get(array, i)))
            return false;
    }
    return true;
}

static bool read_top_key(Parser *parser, const char *key, json_t *value)
{
    for (PartKind kind = 0; kind < COUNT_OF(list_keys); kind++) {
        if (strcmp(key, list_keys[kind]) == 0)
            return read_parts(parser, kind, value);
    }
    return read_option(parser, PART_RUN, &parser->draft->common, key, value);
}

static bool read_top(Parser *parser, json_t *root, const char *path)
{
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const char *key = json_object_iter_key(at);
        parser->place.size = 0;
        buffer_printf(&parser->place, "%s: %.200s", path, key);
        if (!read_top_key(parser, key, json_object_iter_value(at)))
            return false;
    }
    return parser->draft->parts[PART_GENERATOR].count ||
           error_usage(parser->error, "%s: expected an object with \"generators\"", path);
}

bool plan_json_parse(Draft *draft, Text json, const char *path, Error *error)
{
    const Text byte_order_mark = TEXT("\xef\xbb\xbf");
    if (text_starts_with(json, byte_order_mark))
        json = text_after(json, byte_order_mark.size);
    json_error_t problem;
    json_t *root = json_loadb(json.data, json.size, JSON_REJECT_DUPLICATES, &problem);
    if (!root)
        return error_usage(error, "%s:%d: not valid JSON: %s", path, problem.line, problem.text);
    const char *slash = strrchr(path, '/');
    Parser parser = {.draft = draft,
                     .catalogue = catalogue_list(),
                     .folder = {path, slash ? (size_t)(slash + 1 - path) : 0},
                     .error = error};
    const bool is_read = read_top(&parser, root, path);
    buffer_free(&parser.place);
    free(parser.catalogue.items);
    json_decref(root);
    return is_read;
}

bool plan_json_read(Draft *draft, const char *path, Error *error)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return error_errno(error, "%s", path);
    char *json = memory_new(PLAN_SIZE_LIMIT + 1, 1);
    const ssize_t size = file_read(fd, json, PLAN_SIZE_LIMIT + 1, FILE_STREAM);
    bool is_read = false;
    if (size < 0)
        error_errno(error, "%s", path);
    else if ((size_t)size > PLAN_SIZE_LIMIT)
        error_usage(error, "%s: a plan may have at most 1 MB", path);
    else
        is_read = plan_json_parse(draft, (Text){json, (size_t)size}, path, error);
    close(fd);
    free(json);
    return is_read;
}
