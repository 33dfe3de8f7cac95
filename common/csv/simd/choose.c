/* Lists the instruction sets, fills in the kernels' tables, and picks a set at run time. */
#include <pthread.h>
#include <time.h>

#include "common/csv/simd.h"

extern const CsvKernels csv_kernels_portable, csv_kernels_avx2, csv_kernels_avx2_pext,
    csv_kernels_avx512, csv_kernels_neon;

static const struct {
    const CsvKernels *kernels;
    bool must_prove_itself; /* on some CPUs it is slower than the set before it */
} sets[] = {
    {&csv_kernels_portable, false},
#ifdef __x86_64__
    {&csv_kernels_avx2, false},     {&csv_kernels_avx2_pext, false}, {&csv_kernels_avx512, true},
#endif
#ifdef __aarch64__
    {&csv_kernels_neon, false},
#endif
};

_Alignas(64) uint16_t csv_offsets_after_bits[8][256][8];
_Alignas(64) uint8_t csv_byte_masks[128];

static void fill_tables(void)
{
    for (unsigned byte = 0; byte < 8; byte++) {
        for (unsigned value = 0; value < 256; value++) {
            uint16_t *next = csv_offsets_after_bits[byte][value];
            for (unsigned bits = value << 1; bits; bits &= bits - 1)
                *next++ = (uint16_t)(8 * byte + (unsigned)__builtin_ctz(bits));
        }
    }
    memset(csv_byte_masks, 0xff, sizeof csv_byte_masks / 2);
}

/* Each set needs all that the one before it does, so the supported ones come first. */
const CsvKernels *csv_kernels_at(size_t index)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    return index < COUNT_OF(sets) && sets[index].kernels->is_supported() ? sets[index].kernels
                                                                         : NULL;
}

enum { TRIAL_SIZE = 8192 };

typedef struct {
    CsvMarks marks;
    uint16_t starts[TRIAL_SIZE + CSV_PADDING];
    int64_t best_ns;
} Trial;

static void run_trial(const CsvKernels *kernels, Text text, Trial *trial)
{
    enum { TRIES = 16 };
    trial->best_ns = INT64_MAX;
    for (int try = 0; try < TRIES; try++) {
        struct timespec before, after;
        clock_gettime(CLOCK_MONOTONIC, &before);
        trial->marks = kernels->mark((CsvDialect){',', '\n'}, text, trial->starts);
        clock_gettime(CLOCK_MONOTONIC, &after);
        trial->best_ns = MIN(trial->best_ns, (after.tv_sec - before.tv_sec) * 1000000000 +
                                                 after.tv_nsec - before.tv_nsec);
    }
}

/* Whether it marks some rows just as the holder does, and in less time. */
static bool proves_itself(const CsvKernels *challenger, const CsvKernels *holder)
{
    static const char rows[] = "1700000000000,297,checkout,200,OK,Users "
                               "1-1,text,true,,3677,641,1,1,https://shop.example.com/cart,280,0,0\n"
                               "1700000000016,5,search,200,OK,Users "
                               "1-12,text,true,,52,64,12,12,https://shop.example.com/search,5,0,0\n"
                               "1700000000020,41,pay,500,\"no,\nthanks\",Users "
                               "1-3,text,false,,0,96,12,12,https://shop.example.com/,0,0,0\n";
    char text[TRIAL_SIZE + CSV_PADDING];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = rows[i % (sizeof rows - 1)];
    Trial ours, theirs;
    run_trial(challenger, (Text){text, TRIAL_SIZE}, &ours);
    run_trial(holder, (Text){text, TRIAL_SIZE}, &theirs);
    return ours.best_ns < theirs.best_ns &&
           memcmp(&ours.marks, &theirs.marks, sizeof ours.marks) == 0 &&
           memcmp(ours.starts, theirs.starts, ours.marks.fields * sizeof *ours.starts) == 0;
}

bool csv_kernels_choose(const CsvKernels **kernels, Error *error)
{
    const char *wanted = getenv("TSPIPE_SIMD");
    const bool is_forced = wanted && *wanted;
    *kernels = NULL;
    const CsvKernels *next;
    for (size_t i = 0; (next = csv_kernels_at(i)); i++) {
        if (is_forced ? strcmp(wanted, next->name) == 0
                      : !*kernels || !sets[i].must_prove_itself || proves_itself(next, *kernels))
            *kernels = next;
    }
    return *kernels || error_usage(error,
                                   "TSPIPE_SIMD=%s: this machine has no such instruction set; "
                                   "the names are portable, avx2, avx2_pext, avx512 and neon",
                                   wanted);
}
