/* Reads an XML input on as many threads as are free. */
#pragma once

#include "reduce/reading.h"

MUST_CHECK bool xml_read(Reading *reading, Error *error);
