#include "reduce/collect/spill.h"

#include <unistd.h>

#include "common/file.h"
#include "common/memory.h"

bool spill_write(SpillFile *spill, Text bytes, uint64_t *offset, Error *error)
{
    if (!spill->is_open && !file_open_temporary(&spill->fd, error))
        return false;
    spill->is_open = true;
    *offset = spill->size;
    spill->size += bytes.size;
    return file_write(spill->fd, bytes, (off_t)*offset) ||
           error_errno(error, "cannot write a temporary file in %s (set TMPDIR, or raise --memory)",
                       file_temporary_folder());
}

bool spill_read(const SpillFile *spill, uint64_t offset, size_t size, char **bytes, Error *error)
{
    *bytes = memory_resize(NULL, size, 1);
    return file_read(spill->fd, *bytes, size, (off_t)offset) == (ssize_t)size ||
           error_errno(error, "cannot read back a temporary file in %s", file_temporary_folder());
}

void spill_close(SpillFile *spill)
{
    if (spill->is_open)
        close(spill->fd);
    spill->is_open = false;
}
