#include "reduce/reading.h"

#include "common/interrupt.h"

bool reading_should_stop(const Reading *reading)
{
    return interrupt_requested() && !input_is_piped(reading->input);
}

void reading_advance(Reading *reading, bool is_owner, size_t bytes)
{
    pthread_mutex_lock(&reading->lock);
    const uint64_t shown = *reading->source_bytes_shown;
    const uint64_t position =
        bytes || !is_owner ? shown + bytes : MAX(source_position(reading->source), shown);
    *reading->source_bytes_shown = position;
    pthread_mutex_unlock(&reading->lock);
    progress_add(reading->progress, position - shown);
}

void reading_take_from(Reading *reading, Collector *collector)
{
    collector->findings.rows += roster_rows(&collector->roster);
    pthread_mutex_lock(&reading->lock);
    roster_hand_over(&collector->roster, reading->settings->interval_us, &reading->pieces);
    findings_add(&reading->findings, &collector->findings);
    pthread_mutex_unlock(&reading->lock);
    collector->findings = (Findings){0};
}

void reading_fail(Reading *reading, size_t block, const Error *error)
{
    pthread_mutex_lock(&reading->lock);
    if (!reading->has_failed || block < reading->failed_block) {
        reading->has_failed = true;
        reading->failed_block = block;
        reading->error = *error;
    }
    pthread_mutex_unlock(&reading->lock);
}

bool reading_succeeded(const Reading *reading, Error *error)
{
    if (reading->has_failed)
        *error = reading->error;
    return !reading->has_failed;
}
