#include "common/date/zone.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#include "common/date/scan.h"
#include "common/memory.h"

/* +2, -0500, +05:30 */
static bool take_signed_offset(Text *rest, int32_t *offset_s)
{
    Text text = *rest;
    const bool is_west = scan_byte(&text, '-');
    int32_t hours, minutes = 0;
    if ((!is_west && !scan_byte(&text, '+')) || !scan_number(&text, 1, 2, &hours))
        return false;
    if ((scan_byte(&text, ':') || scan_digits(text).size) && !scan_number(&text, 2, 2, &minutes))
        return false;
    if (hours > 18 || minutes > 59)
        return false;
    *offset_s = (is_west ? -60 : 60) * (hours * 60 + minutes);
    *rest = text;
    return true;
}

bool zone_take_offset(Text *rest, int32_t *offset_s)
{
    /* Not CST, IST or BST, which each stand for several zones. */
    static const struct {
        const char *name;
        int8_t hours;
    } names[] = {{"Z", 0},     {"UTC", 0},   {"GMT", 0},  {"WET", 0},  {"WEST", 1}, {"CET", 1},
                 {"CEST", 2},  {"EET", 2},   {"EEST", 3}, {"MSK", 3},  {"JST", 9},  {"KST", 9},
                 {"AEST", 10}, {"AEDT", 11}, {"EST", -5}, {"EDT", -4}, {"CDT", -5}, {"MST", -7},
                 {"MDT", -6},  {"PST", -8},  {"PDT", -7}};
    const Text word = scan_letters(*rest);
    for (size_t i = 0; word.size && i < COUNT_OF(names); i++) {
        if (text_is_any_case(word, names[i].name)) {
            *rest = text_after(*rest, word.size);
            *offset_s = names[i].hours * 3600;
            if (*offset_s == 0)
                take_signed_offset(rest, offset_s);
            return true;
        }
    }
    return take_signed_offset(rest, offset_s);
}

/* The C library takes a name that it does not know for UTC, without a word. */
static bool is_in_database(const char *name)
{
    const char *folder = getenv("TZDIR");
    char *path = memory_printf("%s/%s", folder && *folder ? folder : "/usr/share/zoneinfo", name);
    FILE *file = fopen(path, "rbe");
    if (!file && errno == ENOMEM)
        memory_exhausted();
    char magic[4];
    const bool is_zone = file && fread(magic, sizeof magic, 1, file) == 1 &&
                         text_is((Text){magic, sizeof magic}, "TZif");
    if (file)
        fclose(file);
    free(path);
    return is_zone;
}

bool zone_select(Zone *zone, const char *name, Error *error)
{
    *zone = (Zone){.is_given = true};
    Text rest = text_of(name);
    const bool is_offset = zone_take_offset(&rest, &zone->offset_s) && rest.size == 0;
    if (is_offset && zone->offset_s == 0 && !text_is(text_of(name), "WET"))
        return true;
    /* The database comes first, since its CET has summer time. */
    const bool is_named = is_in_database(name);
    if (!is_named && strcmp(name, "local") != 0)
        return is_offset ||
               error_usage(error, "expected UTC, local, an offset such as +02:00, or a "
                                  "name from the tzdata package such as Europe/Berlin");
    if (is_named && setenv("TZ", name, 1) != 0)
        memory_exhausted();
    /* It falls back on UTC if it cannot load the zone. */
    errno = 0;
    tzset();
    if (errno == ENOMEM)
        memory_exhausted();
    zone->name = name;
    return true;
}

static int64_t offset_at(int64_t utc_s)
{
    const time_t time = (time_t)utc_s;
    struct tm local;
    return localtime_r(&time, &local) ? local.tm_gmtoff : 0;
}

bool zone_to_utc(const Zone *zone, int64_t local_s, int64_t *utc_s)
{
    static atomic_bool has_warned;
    if (!zone->name) {
        *utc_s = local_s - zone->offset_s;
        return true;
    }
    const int64_t before_s = offset_at(local_s - SECONDS_PER_DAY);
    const int64_t after_s = offset_at(local_s + SECONDS_PER_DAY);
    *utc_s = local_s - before_s;
    if (before_s == after_s)
        return true;
    const bool fits_before = offset_at(local_s - before_s) == before_s;
    const bool fits_after = offset_at(local_s - after_s) == after_s;
    if (fits_before && fits_after && !atomic_exchange(&has_warned, true))
        notice("some time stamps fall in the hour that the clocks of --tz %s showed twice, and are "
               "taken as the first; an offset such as --tz +01:00 settles it",
               zone->name);
    if (!fits_before)
        *utc_s = local_s - after_s;
    return fits_before || fits_after;
}
