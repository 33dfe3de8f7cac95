/* Makes JMeter's XML acceptable to a strict parser, in place and as it streams by. */
#pragma once

#include "common/buffer.h"

/* Character references that XML forbids, such as &#x0;, become U+FFFD, and an XML declaration in
 * mid-file, as `cat` leaves, becomes a harmless instruction. The buffer may shrink. Returns how
 * much of it is ready; the rest must be given again with the bytes that follow. */
size_t xml_repair(Buffer *text, bool is_last);
