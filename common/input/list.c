/* Turns operands into the files to read, by walking directories. */
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "common/input/input.h"
#include "common/input/skip.h"
#include "common/intern.h"

typedef struct {
    char *path;
    unsigned char type; /* DT_REG and so on */
} Entry;

typedef LIST(Entry) EntryList;

typedef struct {
    const InputSettings *settings;
    InputFileList *files;
    EntryList pending;       /* the next one is last */
    InternTable directories; /* each is read once, however many links lead to it */
} Walk;

static int compare_backwards(const void *a, const void *b)
{
    return strcmp(((const Entry *)b)->path, ((const Entry *)a)->path);
}

static bool is_first_visit(Walk *walk, const struct stat *status)
{
    const uint64_t key[] = {status->st_dev, status->st_ino};
    const size_t known = walk->directories.texts.count;
    return intern(&walk->directories, (Text){(const char *)key, sizeof key}) == known;
}

/* results.mk keeps its own files in .tspipe, and naming each as passed over would be noise. */
static bool is_never_input(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || strcmp(name, ".tspipe") == 0;
}

static bool push_entries(Walk *walk, const char *path, Error *error)
{
    DIR *directory = opendir(path);
    if (!directory)
        return error_errno(error, "%s: cannot open the directory", path);
    const size_t first = walk->pending.count;
    const int size = (int)strlen(path) - (path[strlen(path) - 1] == '/');
    for (const struct dirent *found; errno = 0, (found = readdir(directory));) {
        if (is_never_input(found->d_name))
            continue;
        const Entry entry = {memory_printf("%.*s/%s", size, path, found->d_name), found->d_type};
        if (skip_matches(&walk->settings->skip, entry.path, (size_t)size))
            free(entry.path);
        else
            LIST_PUSH(&walk->pending, entry);
    }
    const bool is_read = errno == 0 || error_errno(error, "%s: cannot read the directory", path);
    closedir(directory);
    if (walk->pending.count > first)
        qsort(walk->pending.items + first, walk->pending.count - first, sizeof(Entry),
              compare_backwards);
    return is_read;
}

static bool visit(Walk *walk, Entry entry, Error *error)
{
    struct stat status = {.st_mode = S_IFREG};
    if (entry.type != DT_REG && stat(entry.path, &status) != 0) {
        if (errno != ENOENT && errno != ELOOP)
            return error_errno(error, "%s: cannot open", entry.path);
        notice("%s: passed over: a link that leads nowhere", entry.path);
    } else if (S_ISDIR(status.st_mode)) {
        return !is_first_visit(walk, &status) || push_entries(walk, entry.path, error);
    } else if (S_ISREG(status.st_mode)) {
        LIST_PUSH(walk->files, (InputFile){memory_copy_string(entry.path), .is_member = true});
    } else {
        notice("%s: passed over: not a regular file", entry.path);
    }
    return true;
}

static bool add_directory(const char *path, const InputSettings *settings, InputFileList *files,
                          Error *error)
{
    Walk walk = {.settings = settings, .files = files};
    LIST_PUSH(&walk.pending, (Entry){memory_copy_string(path), DT_DIR});
    bool is_well = true;
    while (walk.pending.count > 0) {
        const Entry entry = walk.pending.items[--walk.pending.count];
        is_well = is_well && visit(&walk, entry, error);
        free(entry.path);
    }
    free(walk.pending.items);
    intern_free(&walk.directories);
    return is_well;
}

static bool add_operand(const char *path, const InputSettings *settings, InputFileList *files,
                        Error *error)
{
    struct stat status = {0};
    if (!input_is_stdin(path) && stat(path, &status) != 0)
        return error_errno(error, "%s: cannot open", path);
    if (S_ISDIR(status.st_mode))
        return add_directory(path, settings, files, error);
    LIST_PUSH(files, (InputFile){.path = memory_copy_string(path)});
    return true;
}

bool input_list(const StringList *operands, const InputSettings *settings, InputFileList *files,
                Error *error)
{
    size_t stdin_count = 0;
    for (size_t i = 0; i < operands->count; i++) {
        if (input_is_stdin(operands->items[i]) && ++stdin_count > 1)
            return error_usage(error, "standard input can be read only once; name '-' once");
        if (!add_operand(operands->items[i], settings, files, error))
            return false;
    }
    return operands->count > 0 || add_operand("-", settings, files, error);
}

void input_list_free(InputFileList *files)
{
    for (size_t i = 0; i < files->count; i++)
        free(files->items[i].path);
    free(files->items);
    *files = (InputFileList){0};
}
