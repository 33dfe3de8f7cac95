/* The release that all four programs report. */
#pragma once

#define TSPIPE_VERSION "0.1.0"
