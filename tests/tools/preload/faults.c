/* For LD_PRELOAD: makes one fault happen at an exact moment, inside libraries too.
 *
 *   FAIL_ALLOCATION=N   the Nth allocation fails
 *   CHANGE_AT_READ=N    before the Nth pread, the file CHANGE_FILE is set to CHANGE_SIZE bytes
 *
 * It then creates the file FAULT_MARK, so that a test knows whether the program got that far.
 * With NO_TMPFILE=1, no file system has O_TMPFILE. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static long setting(const char *name)
{
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
}

static bool is_due(atomic_long *count, const char *name)
{
    if (++*count != setting(name))
        return false;
    const char *mark = getenv("FAULT_MARK");
    if (mark)
        close(creat(mark, 0600));
    return true;
}

static bool allocation_fails(void)
{
    static atomic_long count;
    if (!is_due(&count, "FAIL_ALLOCATION"))
        return false;
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
void *malloc(size_t size)
{
    return allocation_fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return allocation_fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    return allocation_fails() ? NULL : __libc_realloc(memory, size);
}

ssize_t pread(int fd, void *buffer, size_t size, off_t offset)
{
    static atomic_long count;
    const char *path = getenv("CHANGE_FILE");
    if (path && is_due(&count, "CHANGE_AT_READ") && truncate(path, setting("CHANGE_SIZE")) != 0)
        abort();
    return syscall(SYS_pread64, fd, buffer, size, offset);
}

int open(const char *path, int flags, ...)
{
    const bool is_nameless = (flags & O_TMPFILE) == O_TMPFILE;
    if (is_nameless && setting("NO_TMPFILE")) {
        errno = EOPNOTSUPP;
        return -1;
    }
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = is_nameless || flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return openat(AT_FDCWD, path, flags, mode);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
