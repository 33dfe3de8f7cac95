#include "common/label_rules.h"

#include <regex.h>

#include "common/unicode.h"

enum { GROUP_LIMIT = 10 };

struct LabelRule {
    regex_t regex;
    char *name; /* of a rename */
};

/* Labels are in normal form C, so what is compared with them or put into them must be too. */
static char *normalised(Text text)
{
    Buffer copy = {0};
    unicode_append_nfc(&copy, text);
    buffer_string(&copy);
    return copy.data;
}

/* POSIX leaves these undefined, and the C library would quietly match the letter d. */
static bool has_perl_class(const char *pattern)
{
    for (const char *at = pattern; (at = strchr(at, '\\')) && at[1]; at += 2) {
        if (at[1] == 'd' || at[1] == 'D')
            return true;
    }
    return false;
}

static bool add_rule(LabelRules *rules, Text pattern, Error *error)
{
    if (!unicode_is_valid(pattern))
        return error_usage(error, "expected UTF-8 text");
    if (!unicode_locale())
        return error_set(error,
                         "cannot load the C.UTF-8 locale; it is missing, or memory is short");
    char *source = normalised(pattern);
    if (has_perl_class(source)) {
        free(source);
        return error_usage(error, "POSIX regular expressions have no \\d; write [0-9]");
    }
    LabelRule *rule = NEW(LabelRule);
    const locale_t previous = uselocale(unicode_locale());
    const int status = regcomp(&rule->regex, source, REG_EXTENDED);
    uselocale(previous);
    free(source);
    if (status == REG_ESPACE)
        memory_exhausted();
    if (status == 0) {
        rule->regex.regs_allocated = REGS_FIXED;
        LIST_PUSH(rules, rule);
        return true;
    }
    char cause[128];
    regerror(status, &rule->regex, cause, sizeof cause);
    free(rule);
    return error_usage(error, "expected a POSIX extended regular expression (%s)", cause);
}

bool option_label_pattern(const Option *option, const char *value, void *field, Error *error)
{
    return add_rule(field, text_of(value), error);
}

static const char *find_separator(const char *value)
{
    const char *last = NULL;
    for (const char *at = value; *at; at++) {
        if (*at == '=')
            last = at;
        else if (*at == '\\' && at[1])
            at++;
    }
    return last;
}

bool option_label_rename(const Option *option, const char *value, void *field, Error *error)
{
    LabelRules *rules = field;
    const char *separator = find_separator(value);
    if (!separator || separator == value || !separator[1] || !unicode_is_valid(text_of(value)))
        return error_usage(error, "expected REGEX=NAME, such as '^/users/[0-9]+$=user page'");
    if (!add_rule(rules, (Text){value, (size_t)(separator - value)}, error))
        return false;
    LabelRule *rule = rules->items[rules->count - 1];
    rule->name = normalised(text_of(separator + 1));
    for (const char *at = rule->name; (at = strchr(at, '\\')) && at[1]; at += 2) {
        if (is_digit(at[1]) && (size_t)(at[1] - '0') > rule->regex.re_nsub)
            return error_usage(error, "the name has \\%c, but the pattern has no such group",
                               at[1]);
    }
    return true;
}

/* `groups` may be null. This is not regexec, which reports a lack of memory as no match. */
static const LabelRule *first_match(const LabelRules *rules, Text label,
                                    struct re_registers *groups)
{
    if (rules->count == 0)
        return NULL;
    char *string = text_copy(label);
    const regoff_t size = (regoff_t)strlen(string);
    const locale_t previous = uselocale(unicode_locale());
    const LabelRule *found = NULL;
    for (size_t i = 0; !found && i < rules->count; i++) {
        LabelRule *rule = rules->items[i];
        const regoff_t start = re_search(&rule->regex, string, size, 0, size, groups);
        if (start < -1)
            memory_exhausted();
        found = start >= 0 ? rule : NULL;
    }
    uselocale(previous);
    free(string);
    return found;
}

bool label_rules_match(const LabelRules *rules, Text label)
{
    return first_match(rules, label, NULL);
}

bool label_filter_keeps(const LabelFilter *filter, Text label)
{
    return (filter->include.count == 0 || label_rules_match(&filter->include, label)) &&
           !label_rules_match(&filter->exclude, label);
}

Text label_rename(const LabelRules *renames, Text label, Buffer *scratch)
{
    regoff_t starts[GROUP_LIMIT], ends[GROUP_LIMIT];
    const LabelRule *rule =
        first_match(renames, label, &(struct re_registers){GROUP_LIMIT, starts, ends});
    if (!rule)
        return label;
    scratch->size = 0;
    for (const char *at = rule->name; *at; at++) {
        if (at[0] == '\\' && is_digit(at[1])) {
            const int group = *++at - '0';
            if (starts[group] >= 0)
                buffer_append(scratch, text_after(text_head(label, (size_t)ends[group]),
                                                  (size_t)starts[group]));
            continue;
        }
        if (at[0] == '\\' && (at[1] == '\\' || at[1] == '='))
            at++;
        buffer_append_byte(scratch, *at);
    }
    return buffer_text(scratch);
}

void label_rules_free(LabelRules *rules)
{
    for (size_t i = 0; i < rules->count; i++) {
        regfree(&rules->items[i]->regex);
        free(rules->items[i]->name);
        free(rules->items[i]);
    }
    free((void *)rules->items);
    *rules = (LabelRules){0};
}

void label_filter_free(LabelFilter *filter)
{
    label_rules_free(&filter->include);
    label_rules_free(&filter->exclude);
}

const Option label_filter_options[] = {
    {.name = "include",
     .value_name = "REGEX",
     .help = "keep only labels that match; may be repeated",
     .parse = option_label_pattern,
     .offset = offsetof(LabelFilter, include)},
    {.name = "exclude",
     .value_name = "REGEX",
     .help = "leave out labels that match; may be repeated",
     .parse = option_label_pattern,
     .offset = offsetof(LabelFilter, exclude)},
    {0},
};
