#include "common/summary/signature.h"

#include <errno.h>

#include "common/jtl/layout.h"
#include "common/summary/pack.h"

bool is_summary(Text head)
{
    /* A map with this pair. It comes first today, but a later release may add keys before it. */
    const uint8_t type = head.size ? (uint8_t)head.data[0] : 0;
    return (type >> 4 == 0x8 || type == 0xde) &&
           text_contains(text_head(head, SIGNATURE_HEAD_SIZE), TEXT("\xa6"
                                                                    "format"
                                                                    "\xae" SUMMARY_FORMAT_NAME));
}

bool refuse_non_summary(const char *name, Text head, Error *error)
{
    const char *program = program_invocation_short_name;
    const char *file = strcmp(name, "standard input") == 0 ? "FILE" : name;
    JtlStart start;
    if (!head.size)
        return error_set(error, "%s: empty, so no summary; did the stage before this one fail?",
                         name);
    if (jtl_find_start(head, true, &start) || text_contains(head, TEXT("<testResults")))
        return error_set(error, "%s: this is a JTL; run: ts-reduce %s | %s", name, file, program);
    if (text_contains(head, TEXT("time_ms")))
        return error_set(error, "%s: this is a trace; run: ts-replay %s | ts-reduce | %s", name,
                         file, program);
    if (text_starts_with(head, TEXT("\x1f\x8b")))
        return error_set(error,
                         "%s: this is a gzip file; for results run: ts-reduce %s | %s, and for a "
                         "summary: zcat %s | %s",
                         name, file, program, file, program);
    return error_set(error,
                     "%s: not a summary, or one that is damaged at its start; for results run: "
                     "ts-reduce %s | %s",
                     name, file, program);
}
