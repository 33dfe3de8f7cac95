/* Reads the plain samples that JMeter writes, several times as fast as expat. It vouches only for
 * whole elements that expat would accept and report in the same way, and leaves all else to it. */
#pragma once

#include "common/jtl/xml_samples.h"

/* `text` is UTF-8 and lies between samples. Gives `samples` the plain ones that it begins with, and
 * returns their size; those bytes are overwritten. `*lines` follows the line ends passed. */
size_t xml_quick_read(XmlSamples *samples, char *text, size_t size, uint64_t *lines);
