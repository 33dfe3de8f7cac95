#include "report/makefile.h"

#include <libgen.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"

static void write_include(FILE *out, const char *path)
{
    fputs("include ", out);
    for (; *path; path++) {
        if (*path == '$')
            fputc('$', out);
        else if (strchr(" #*?[", *path))
            fputc('\\', out);
        fputc(*path, out);
    }
    fputc('\n', out);
}

bool makefile_write(FILE *out, Error *error)
{
    char *program = realpath("/proc/self/exe", NULL);
    if (!program)
        return error_errno(error, "cannot tell where this program is installed");
    char *path = memory_printf("%s/share/tspipe/results.mk", dirname(dirname(program)));
    const bool is_there = access(path, R_OK) == 0 || error_errno(error, "cannot read %s", path);
    if (is_there)
        write_include(out, path);
    free(path);
    free(program);
    return is_there;
}
