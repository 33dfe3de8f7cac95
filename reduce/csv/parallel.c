/* A block may begin inside a quoted field, even at a line that looks like a row. The unfinished row
 * that the block before has left, with the bytes before the guess, is the seam. If the seam splits
 * into whole rows, the guess was right; if not, the thread splits all of its block again. */
#include "reduce/csv/parallel.h"

#include <inttypes.h>

#include "reduce/csv/rows.h"
#include "reduce/threads/relay.h"

typedef struct {
    const char *name;
    const Table *first_table;
    Table table;
    uint64_t title_left; /* bytes before the first row */
    Buffer tail;         /* the unfinished row, padded */
    size_t retry_size;   /* a long one is tried again only when it has doubled */
    uint64_t line;       /* where it begins */
} Job;

typedef struct {
    Job *job;
    const ReduceSettings *settings;
    RowReader *reader;
    Table table; /* the latest that this thread knows of */
    Buffer seam_text;
    Split seam, guess;
    size_t first_guessed; /* the piece of `guess` that follows the seam */
    uint64_t line;        /* where the seam begins */
} Hand;

/* Rows inside a quoted field come a few at a time, so a long run is the place to trust. */
static void split_on_guess(void *context, const Block *block)
{
    Hand *hand = context;
    enum { CONVINCING_ROWS = 16, PIECES_TO_TRY = 12 };
    const Text text = block->text;
    const size_t first_line = csv_line_size(hand->table.shape.dialect, text);
    split_text(&hand->guess, hand->settings, &hand->table, text_after(text, first_line),
               block->is_last);
    hand->first_guessed = 0;
    for (size_t i = 0; i < MIN(hand->guess.pieces.count, PIECES_TO_TRY); i++) {
        if (hand->guess.pieces.items[i].rows >= CONVINCING_ROWS) {
            hand->first_guessed = i;
            break;
        }
    }
}

static Text unfinished(const Split *split)
{
    return text_after(split->text, split->size);
}

static const Table *final_table(const Split *split)
{
    return &split->tables.items[split->tables.count - 1];
}

static uint64_t count_lines(const Split *split, size_t first)
{
    uint64_t lines = 0;
    for (size_t i = first; i < split->pieces.count; i++)
        lines += split->pieces.items[i].lines;
    return lines;
}

/* Splits the seam up to the guess, and says whether it ends there. `*text` loses what was used. */
static bool confirm_guess(Hand *hand, Text *text)
{
    if (hand->first_guessed >= hand->guess.pieces.count)
        return false;
    const Piece *piece = &hand->guess.pieces.items[hand->first_guessed];
    const char *place = hand->guess.text.data + piece->offset;
    if (place < text->data)
        return false;
    const Text before = text_head(*text, (size_t)(place - text->data));
    *text = text_after(*text, before.size);
    split_text(&hand->seam, hand->settings, &hand->job->table,
               padded_append(&hand->seam_text, before), false);
    return !unfinished(&hand->seam).size &&
           table_equal(final_table(&hand->seam), &hand->guess.tables.items[piece->table]);
}

static void swap_buffers(Buffer *a, Buffer *b)
{
    const Buffer held = *a;
    *a = *b;
    *b = held;
}

/* Settles which pieces are this block's, and leaves the job ready for the next block. */
static bool take_turn(void *context, const Block *block, Error *error)
{
    Hand *hand = context;
    Job *job = hand->job;
    Text text = text_after(block->text, MIN(job->title_left, block->text.size));
    job->title_left -= block->text.size - text.size;
    hand->line = job->line;
    if (job->tail.size + text.size < job->retry_size && !block->is_last) {
        padded_append(&job->tail, text);
        hand->seam.pieces.count = hand->guess.pieces.count = 0;
        return true;
    }
    swap_buffers(&hand->seam_text, &job->tail);
    const Split *last = &hand->guess;
    if (!confirm_guess(hand, &text)) {
        split_text(&hand->seam, hand->settings, &job->table, padded_append(&hand->seam_text, text),
                   block->is_last);
        hand->guess.pieces.count = 0;
        last = &hand->seam;
    }
    job->line += count_lines(&hand->seam, 0) + count_lines(&hand->guess, hand->first_guessed);
    hand->table = job->table = *final_table(last);
    job->tail.size = 0;
    job->retry_size = 2 * padded_append(&job->tail, unfinished(last)).size;
    if (last->has_other_line_ends)
        return error_set(error,
                         "%s:%" PRIu64 ": a file with other line ends (CR or LF) begins here; %s",
                         job->name, job->line, "name the files one by one instead of joining them");
    return !last->is_too_long || csv_refuse_long_row(job->name, job->line, error);
}

static bool count_rows(void *context, Error *error)
{
    Hand *hand = context;
    return rows_count(hand->reader, &hand->seam, 0, &hand->line, error) &&
           rows_count(hand->reader, &hand->guess, hand->first_guessed, &hand->line, error);
}

static void *new_hand(void *context, Collector *collector)
{
    Job *job = context;
    Hand *hand = NEW(Hand);
    *hand = (Hand){job, collector->settings, row_reader_new(collector, job->name),
                   .table = *job->first_table};
    return hand;
}

static void free_hand(void *context)
{
    Hand *hand = context;
    row_reader_free(hand->reader);
    buffer_free(&hand->seam_text);
    split_free(&hand->seam);
    split_free(&hand->guess);
    free(hand);
}

static bool begins_with_stamp(TimestampParser *parser, CsvDialect dialect, Text line)
{
    enum { DIGITS_OF_A_STAMP = 10 };
    uint64_t number;
    if (line.size > DIGITS_OF_A_STAMP && text_to_uint(text_head(line, DIGITS_OF_A_STAMP), &number))
        return true;
    /* A title may be a date too, but no elapsed time follows it. */
    Text stamp, elapsed;
    int64_t stamp_us;
    return text_split(&line, dialect.delimiter, &stamp) &&
           text_split(&line, dialect.delimiter, &elapsed) && stamp.size >= DIGITS_OF_A_STAMP &&
           text_to_uint(csv_field_bare(elapsed), &number) &&
           timestamp_parse(parser, csv_field_bare(stamp), &stamp_us) == TIMESTAMP_OK;
}

/* Rows that do not fit the header below them are no title, and must not vanish unmentioned. */
static void count_title(Reading *reading, CsvDialect dialect, Text title)
{
    for (uint64_t line = 1; title.size; line++) {
        const Text text = text_head(title, csv_line_size(dialect, title));
        title = text_after(title, text.size);
        if (!begins_with_stamp(&reading->collector->time, dialect, text))
            continue;
        RowFault fault;
        row_skip(&fault, SKIP_FIELD_COUNT, "this row does not fit the columns of those after it");
        findings_skip(&reading->collector->findings, &fault, line);
    }
}

bool csv_read(Reading *reading, const TableStart *start, Error *error)
{
    static const RelaySteps steps = {.new_hand = new_hand,
                                     .guess = split_on_guess,
                                     .take_turn = take_turn,
                                     .count = count_rows,
                                     .free_hand = free_hand};
    const CsvDialect dialect = start->table.shape.dialect;
    if (!table_check(&start->table, reading->settings, reading->name, error))
        return false;
    count_title(reading, dialect, text_head(reading->head, start->title_size));
    reading->collector->findings.replays_begun += jtl_has(&start->table.layout, JTL_LAST);
    Job job = {
        .name = reading->name,
        .first_table = &start->table,
        .table = start->table,
        .title_left = start->rows_offset,
        .line = 1 + csv_count_lines(dialect, text_head(reading->head, start->rows_offset)),
    };
    const bool is_good = relay_run(reading, &steps, &job, error);
    buffer_free(&job.tail);
    return is_good;
}
