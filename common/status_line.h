/* One line at the foot of a terminal that is drawn over and over. notice() erases it first, so
 * messages stay whole. From any thread. */
#pragma once

#include "common/base.h"

/* Whether stderr is a terminal that can erase a line. */
bool status_line_is_possible(void);
/* ASCII text, which is cut to the terminal's width. A job in the background draws nothing. */
void status_line_draw(const char *text);
void status_line_erase(void);
