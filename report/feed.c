#include "report/feed.h"

#include "common/duration.h"
#include "common/parallel.h"
#include "common/summary/workers.h"

static bool make_repeatable(SummaryFile *file, Error *error)
{
    SummaryFile copy = {.name = file->name};
    off_t size = 0;
    const bool is_copied =
        file_open_temporary(&copy.fd, error) && summary_file_spool(file, copy.fd, &size, error);
    summary_file_close(file);
    *file = copy;
    return is_copied;
}

bool feed_open(Feed *feed, const char *path, int64_t interval_us, bool will_repeat, Error *error)
{
    *feed = (Feed){0};
    if (!summary_file_open(&feed->file, path, error) ||
        (will_repeat && feed->file.offset == FILE_STREAM && !make_repeatable(&feed->file, error)))
        return false;
    feed->unused_reader = summary_reader_new(feed->file.fd, feed->file.offset, feed->file.name);
    if (!summary_read_header(feed->unused_reader, &feed->header, error))
        return false;
    feed->stored_interval_us = feed->header.interval_us;
    if (interval_us % feed->stored_interval_us)
        return error_set(error,
                         "%s: its windows are %s long, and -i %s is no multiple of that; choose "
                         "one, or run ts-reduce again with that -i",
                         feed->file.name, duration_format(feed->stored_interval_us).text,
                         duration_format(interval_us).text);
    if (interval_us)
        summary_header_move(&feed->header, interval_us, 0);
    feed->timeline = timeline_build(&feed->header);
    return true;
}

void feed_close(Feed *feed)
{
    summary_reader_free(feed->unused_reader);
    summary_file_close(&feed->file);
    workers_free(&feed->header.workers);
    free(feed->timeline.items);
}

static bool read_header_again(const Feed *feed, SummaryReader *reader, Error *error)
{
    SummaryHeader header;
    if (!summary_read_header(reader, &header, error))
        return false;
    const bool is_same =
        header.interval_us == feed->stored_interval_us &&
        workers_checksum(&header.workers) == workers_checksum(&feed->header.workers);
    workers_free(&header.workers);
    return is_same || error_set(error, "%s changed while it was being read", feed->file.name);
}

static bool finish(Feed *feed, SummaryReader *reader, Error *error)
{
    bool has_more;
    SummaryHeader next;
    feed->trailer = *summary_reader_trailer(reader);
    if (!summary_reader_has_more(reader, &has_more, error))
        return false;
    if (!has_more)
        return true;
    if (!summary_read_header(reader, &next, error))
        return false;
    workers_free(&next.workers);
    return error_set(error, "%s holds several summaries; put ts-merge before ts-report",
                     feed->file.name);
}

/* Past the header. It needs freeing also after a failure. */
static bool take_reader(Feed *feed, SummaryReader **reader, Error *error)
{
    *reader = feed->unused_reader;
    feed->unused_reader = NULL;
    if (*reader)
        return true;
    *reader = summary_reader_new(feed->file.fd, feed->file.offset, feed->file.name);
    return read_header_again(feed, *reader, error);
}

bool feed_pass_begin(FeedPass *pass, Feed *feed, TimeRange range, int64_t interval_us,
                     bool reads_ahead, Error *error)
{
    *pass = (FeedPass){.feed = feed};
    if (!take_reader(feed, &pass->reader, error))
        return false;
    const MergeInput input = {pass->reader, feed->stored_interval_us, 0, reads_ahead};
    pass->merge = summary_merge_new(&input, 1, interval_us, range);
    return true;
}

bool feed_pass_next(FeedPass *pass, const Window **window, Error *error)
{
    return summary_merge_next(pass->merge, window, error) &&
           (*window || finish(pass->feed, pass->reader, error));
}

void feed_pass_end(FeedPass *pass)
{
    summary_merge_free(pass->merge);
    summary_reader_free(pass->reader);
}

bool feed_visit(Feed *feed, TimeRange range, int64_t interval_us, WindowVisitor *visit,
                void *context, Error *error)
{
    FeedPass pass;
    const Window *window;
    bool is_good =
        feed_pass_begin(&pass, feed, range, interval_us, parallel_core_count() > 1, error);
    while (is_good && (is_good = feed_pass_next(&pass, &window, error)) && window)
        visit(context, window);
    feed_pass_end(&pass);
    return is_good;
}

bool feed_share(Feed *feed, const WindowSharer *sharer, Error *error)
{
    SummaryReader *reader;
    const bool is_done = take_reader(feed, &reader, error) && window_share(reader, sharer, error) &&
                         finish(feed, reader, error);
    summary_reader_free(reader);
    return is_done;
}
