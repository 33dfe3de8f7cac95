/* Any bytes as a summary, through ts-report and ts-merge. The checksum is put right first, or
 * nothing would get past the reader. What merges must also read back. */
#include <sys/mman.h>
#include <unistd.h>

#include "common/crc32.h"
#include "merge/run.h"
#include "report/run.h"
#include "tests/support/fuzz.h"

typedef struct {
    int fd;
    char path[32];
} MemoryFile;

static MemoryFile memory_file(Text bytes)
{
    MemoryFile file = {.fd = memfd_create("summary", 0)};
    snprintf(file.path, sizeof file.path, "/dev/fd/%d", file.fd);
    if (!file_write(file.fd, bytes, 0))
        abort();
    return file;
}

static void put_checksum_right(const MemoryFile *file, Text bytes)
{
    const uint32_t crc = crc32_extend(0, text_head(bytes, bytes.size - 5));
    const char packed[] = {'\xce', (char)(crc >> 24), (char)(crc >> 16), (char)(crc >> 8),
                           (char)crc};
    if (!file_write(file->fd, (Text){packed, sizeof packed}, (off_t)bytes.size - 5))
        abort();
}

static void report(const char *const *words, size_t count)
{
    ReportCommand command;
    Report built;
    Error error;
    if (report_command_parse(&command, (int)count, (char **)words, &error) != OPTIONS_RUN)
        abort();
    if (!report_run(&command, &built, &error) && !error.message[0])
        abort();
    report_free(&built);
    report_command_free(&command);
}

#define REPORT(...)                                                                \
    do {                                                                           \
        const char *const words[] = {"ts-report", "-o", "/dev/null", __VA_ARGS__}; \
        report(words, COUNT_OF(words));                                            \
    } while (0)

static void merge(const char *path, MergeSettings settings)
{
    const MemoryFile merged = memory_file(TEXT(""));
    const char *paths[] = {path, path, merged.path};
    Error error;
    settings.paths = (StringList){paths, 2, 2};
    settings.output_path = merged.path;
    settings.jobs = 1;
    if (merge_run(&settings, &error)) {
        const MergeSettings again = {{paths + 2, 1, 1}, "/dev/null", .jobs = 1};
        if (!merge_run(&again, &error))
            abort();
    }
    close(merged.fd);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Text bytes = {(const char *)data, size};
    const MemoryFile file = memory_file(bytes);
    const char *path = file.path;
    if (size > 5)
        put_checksum_right(&file, bytes);
    size_t formats = 0;
    while (renderer_at(formats))
        formats++;
    REPORT(path, "--format", renderer_name(size % MAX(formats, 1)), "--baseline", path, "--check",
           "*:p95<+1%", "--check", "mean<+1%", "--check", "errors<+1%");
    REPORT(path, "--intervals", "--errors", "--workers", "--histogram", "--chart", "--by-threads",
           "--jmeter", "--check", "*:tps>1 for 1h");
    REPORT(path, "--format=json", "--run=last", "--from=1s", "-t1", "-i1h", "--no-subresults",
           "--whole-windows", "--chart");
    merge(path, (MergeSettings){.interval_us = 3600 * US_PER_S, .is_same_worker = true});
    merge(path, (MergeSettings){.threads = 1, .alignment = ALIGN_START});
    close(file.fd);
    return 0;
}
