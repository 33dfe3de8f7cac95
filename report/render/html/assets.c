/* The Makefile compiles this again whenever a file in browser/ changes. */
#include "report/render/html/assets.h"

#define EMBED(symbol, file)                                     \
    __asm__(".pushsection .rodata\n"                            \
            ".globl " #symbol "\n" #symbol ":\n"                \
            ".incbin \"report/render/html/browser/" file "\"\n" \
            ".byte 0\n"                                         \
            ".popsection")

EMBED(html_style_sheet, "page.css");
EMBED(html_hover_script, "hover.js");
EMBED(html_table_script, "tables.js");
