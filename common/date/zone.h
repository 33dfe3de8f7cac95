/* Time zones: fixed offsets, and the named ones of the system's database. */
#pragma once

#include "common/date/date.h"
#include "common/error.h"

/* Zeroed, it is UTC. */
typedef struct {
    const char *name; /* of a zone from the database */
    int32_t offset_s; /* otherwise: east of UTC */
    bool is_given;
} Zone;

/* Reads "UTC", "+02:00", "GMT-5", "Europe/Berlin" or "local". A named zone becomes the process's
 * own, so there can be only one, and no other thread may be running. */
MUST_CHECK bool zone_select(Zone *zone, const char *name, Error *error);

/* Takes Z, an offset or a well-known abbreviation off the front of `rest`. */
bool zone_take_offset(Text *rest, int32_t *offset_s);

/* False if the zone's clocks skipped that time. A time that they showed twice is taken as the first
 * of the two, with one warning. */
bool zone_to_utc(const Zone *zone, int64_t local_s, int64_t *utc_s);
