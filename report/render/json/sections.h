/* The parts of the JSON report that options ask for, but for the intervals. */
#pragma once

#include "report/render/json/rows.h"

void json_sections(Json *json, const JsonRows *form, const Report *report);
