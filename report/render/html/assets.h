/* The files of browser/, as the build embedded them. */
#pragma once

extern const char html_style_sheet[], html_hover_script[], html_table_script[];
