#include "common/input/skip.h"

#include <fnmatch.h>

#include "common/text.h"

static size_t count_slashes(Text text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == '/';
    return count;
}

/* The last `count` parts of a path, or all of it. */
static Text last_parts(Text path, size_t count)
{
    for (size_t i = path.size; i-- > 0;) {
        if (path.data[i] == '/' && --count == 0)
            return text_after(path, i + 1);
    }
    return path;
}

static bool matches_end(Text glob, Text path)
{
    while (glob.size > 1 && glob.data[glob.size - 1] == '/')
        glob.size--;
    const Text end = last_parts(path, count_slashes(glob) + 1);
    char *pattern = text_copy(glob);
    char *string = text_copy(end);
    /* A name pasted from a message matches, even with brackets in it. */
    const bool matches = text_equal(glob, end) || fnmatch(pattern, string, FNM_PATHNAME) == 0;
    free(pattern);
    free(string);
    return matches;
}

bool skip_matches(const StringList *globs, const char *name, size_t container_size)
{
    const size_t size = strlen(name);
    for (size_t i = 0; i < globs->count; i++) {
        for (size_t end = container_size + 1; end <= size; end++) {
            if ((end == size || name[end] == '/') &&
                matches_end(text_of(globs->items[i]), (Text){name, end}))
                return true;
        }
    }
    return false;
}
