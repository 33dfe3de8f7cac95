/* The options of every program that reads users' files. */
#include "common/input/encoding.h"

const Option input_options[] = {
    {.name = "skip",
     .value_name = "GLOB",
     .help = "leave out matching members of archives and directories; may be repeated",
     .parse = option_strings,
     .offset = offsetof(InputSettings, skip)},
    {.name = "encoding",
     .value_name = "NAME",
     .help = "the text's encoding, such as UTF-16 or windows-1252 (default: UTF-8)",
     .parse = option_encoding,
     .offset = offsetof(InputSettings, encoding)},
    {.name = "salvage",
     .help = "keep what can be read of a damaged or cut-off compressed file or archive",
     .parse = option_flag,
     .offset = offsetof(InputSettings, salvage)},
    {0},
};
