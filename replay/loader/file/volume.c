#include "replay/loader/file/volume.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <linux/fs.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "common/file.h"

enum { USUAL_ALIGNMENT = 4096 };

/* Before it is opened: opening a pipe would block, and opening a tape would rewind it. */
static bool examine(const char *path, struct stat *status, Error *error)
{
    if (!path)
        return error_usage(error, "the file loader needs a file or a block device as its --target");
    if (stat(path, status) != 0)
        return errno == ENOENT ? error_set(error,
                                           "%s: no such file; make it first, or for a server write "
                                           "--target http://HOST",
                                           path)
                               : error_errno(error, "%s", path);
    return S_ISREG(status->st_mode) || S_ISBLK(status->st_mode) ||
           error_set(error, "%s: the target must be a regular file or a block device", path);
}

/* `note` is the file in /sys that names what is behind a loop device. */
static bool find_behind(const char *note, struct stat *behind)
{
    char path[PATH_MAX + 1];
    const int fd = open(note, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    const ssize_t size = file_read(fd, path, sizeof path, 0);
    close(fd);
    if (size <= 0)
        return false;
    path[size - 1] = '\0'; /* the line end */
    return stat(path, behind) == 0;
}

static bool is_same(const struct stat *a, const struct stat *b)
{
    return S_ISBLK(a->st_mode) && S_ISBLK(b->st_mode)
               ? a->st_rdev == b->st_rdev
               : a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* A loop device, mounted or not, takes no claim on what is behind it. That may be the target, or
 * an image that the target, as another loop device, shares. */
static bool check_loop_devices(const char *path, const struct stat *target, Error *error)
{
    char own_note[64];
    struct stat image, behind;
    snprintf(own_note, sizeof own_note, "/sys/dev/block/%u:%u/loop/backing_file",
             major(target->st_rdev), minor(target->st_rdev));
    const bool is_loop = S_ISBLK(target->st_mode) && find_behind(own_note, &image);
    size_t image_users = 0;
    bool is_shared = false;
    glob_t notes = {0};
    glob("/sys/block/loop*/loop/backing_file", 0, NULL, &notes);
    for (size_t i = 0; i < notes.gl_pathc; i++) {
        if (find_behind(notes.gl_pathv[i], &behind)) {
            is_shared |= is_same(&behind, target);
            image_users += is_loop && is_same(&behind, &image);
        }
    }
    globfree(&notes);
    return (!is_shared && image_users <= 1) ||
           error_set(error,
                     "%s shares its data with a loop device, so it is not written; detach that "
                     "(see losetup -l), or leave out --allow-writes",
                     path);
}

bool volume_claim(const char *path, int *claim, Error *error)
{
    struct stat status;
    *claim = -1;
    if (!examine(path, &status, error) || !check_loop_devices(path, &status, error))
        return false;
    if (!S_ISBLK(status.st_mode))
        return true;
    /* This fails if the device, a partition of it or its whole disk is mounted, or is held by
     * swap, RAID, LVM or a program such as mkfs. */
    *claim = open(path, O_RDONLY | O_EXCL | O_CLOEXEC);
    if (*claim < 0 && errno == EBUSY)
        return error_set(error,
                         "%s is mounted or otherwise in use, so it is not written; release it, or "
                         "leave out --allow-writes",
                         path);
    return *claim >= 0 || error_errno(error, "%s", path);
}

static uint32_t direct_alignment(const Volume *volume)
{
    int sector_size;
    if (volume->is_device && ioctl(volume->fd, BLKSSZGET, &sector_size) == 0)
        return (uint32_t)sector_size;
#ifdef STATX_DIOALIGN
    struct statx status;
    if (statx(volume->fd, "", AT_EMPTY_PATH, STATX_DIOALIGN, &status) == 0 &&
        status.stx_mask & STATX_DIOALIGN && status.stx_dio_offset_align)
        return status.stx_dio_offset_align;
#endif
    return USUAL_ALIGNMENT;
}

bool volume_open(Volume *volume, const char *path, int flags, Error *error)
{
    struct stat status;
    if (!examine(path, &status, error))
        return false;
    *volume = (Volume){.fd = open(path, flags | O_CLOEXEC), .is_device = S_ISBLK(status.st_mode)};
    if (volume->fd < 0 && errno == EINVAL && flags & O_DIRECT)
        return error_set(error, "%s: its file system has no direct I/O; leave out --direct", path);
    if (volume->fd < 0)
        return error_errno(error, "%s", path);
    const off_t size = lseek(volume->fd, 0, SEEK_END);
    if (size <= 0) {
        close(volume->fd);
        return error_set(error, "%s is empty, and is never made longer; fill it first", path);
    }
    volume->size = (uint64_t)size;
    volume->direct_alignment = direct_alignment(volume);
    return true;
}

bool volume_trim(const Volume *volume, uint64_t offset, uint64_t length)
{
    if (volume->is_device)
        return ioctl(volume->fd, BLKDISCARD, (uint64_t[]){offset, length}) == 0;
    return fallocate(volume->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)offset,
                     (off_t)length) == 0;
}
