/* Each dispatch policy, on a virtual clock. Outlets are named by letters. */
#include "replay/plan/group.h"
#include "tests/support/unit.h"

enum { OUTLETS = 3 };

typedef struct {
    Section section;
    DispatchSettings settings;
    Tickets tickets;
    Dispatcher dispatcher;
    Outlet outlets[OUTLETS];
    Buffer log; /* a letter for each delivery, and '-' for each drop */
} Bench;

static Bench bench;

static void note_delivery(Outlet *outlet, Ticket *ticket)
{
    buffer_append_byte(&bench.log, (char)('a' + (outlet - bench.outlets)));
}

static void note_result(void *context, Ticket *ticket, const ResultRecord *result)
{
    if (result->outcome == OUTCOME_DROPPED)
        buffer_append_byte(&bench.log, '-');
}

/* The last outlet stands for a host with `last_loaders` loaders. Each loader has two slots. */
static void set_up(Text settings, uint64_t last_loaders)
{
    Error error;
    bench = (Bench){.tickets = {.handle_result = note_result}};
    section_read(&bench.section, settings);
    assert_true(dispatch_settings_build(&bench.settings, &bench.section, &error));
    dispatcher_init(&bench.dispatcher, &bench.settings, &bench.tickets, 1, true);
    for (size_t i = 0; i < OUTLETS; i++) {
        const uint64_t loaders = i == OUTLETS - 1 ? last_loaders : 1;
        bench.outlets[i] =
            (Outlet){.deliver = note_delivery, .slot_count = 2 * loaders, .loader_count = loaders};
        dispatcher_add_outlet(&bench.dispatcher, &bench.outlets[i]);
    }
}

static int tear_down(void **state)
{
    dispatcher_free(&bench.dispatcher);
    dispatch_settings_free(&bench.settings);
    section_free_settings(&bench.section);
    tickets_free(&bench.tickets);
    buffer_free(&bench.log);
    return 0;
}

static Ticket *offer(RequestRecord request)
{
    request.frame = (Frame){sizeof request, FRAME_REQUEST};
    Ticket *ticket = tickets_issue(&bench.tickets, &request);
    outlet_send(&bench.dispatcher.outlet, ticket);
    return ticket;
}

static void offer_many(int count)
{
    for (int i = 0; i < count; i++)
        offer((RequestRecord){.due_ns = 100});
}

static void assert_log(const char *expected)
{
    assert_string_equal(buffer_string(&bench.log), expected);
    bench.log.size = 0;
}

static void round_robin_takes_turns_ahead_of_time(void **state)
{
    set_up(TEXT(""), 1);
    offer_many(8);
    assert_log("abcabcab");
}

static void fill_up_gives_whole_runs_from_the_first(void **state)
{
    set_up(TEXT("fill\0003\0"), 1);
    offer_many(11);
    assert_log("aaabbbcccaa");
}

static void fill_up_fills_the_slots_by_default(void **state)
{
    set_up(TEXT("dispatch\0fill-up\0"), 2);
    offer_many(9);
    assert_log("aabbcccca");
}

static void random_is_even_and_does_not_take_turns(void **state)
{
    set_up(TEXT("dispatch\0random\0"), 1);
    offer_many(30000);
    for (size_t i = 0; i < OUTLETS; i++)
        assert_in_range(bench.outlets[i].outstanding, 9700, 10300);
    assert_true(text_contains(buffer_text(&bench.log), TEXT("aaaa")));
}

static void user_keeps_each_user_with_one_loader(void **state)
{
    set_up(TEXT("dispatch\0user\0"), 2);
    const uint64_t users[] = {1, 2, 3, 4, 5, 2, 1, 0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(users); i++)
        offer((RequestRecord){.user_key = users[i]});
    assert_log("abccabaabc");
}

static void trace_follows_the_recording_into_a_host(void **state)
{
    set_up(TEXT("dispatch\0trace\0"), 2);
    offer((RequestRecord){.loader_plus_one = 2});
    assert_int_equal(offer((RequestRecord){.loader_plus_one = 4})->request->loader_plus_one, 2);
    offer((RequestRecord){.loader_plus_one = 5});
    assert_log("bca");
    offer_many(100);
    assert_true(bench.outlets[0].outstanding > 10 && bench.outlets[1].outstanding > 10);
}

static void first_free_waits_for_the_time_and_then_for_a_slot(void **state)
{
    set_up(TEXT("dispatch\0first-free\0"), 1);
    offer_many(1);
    Ticket *second = offer((RequestRecord){.due_ns = 100});
    offer_many(4);
    Ticket *later = offer((RequestRecord){.due_ns = 150});
    Ticket *earlier = offer((RequestRecord){.due_ns = 120});
    assert_int_equal(dispatcher_advance(&bench.dispatcher, 99), 100);
    assert_log("");
    assert_int_equal(dispatcher_advance(&bench.dispatcher, 200), NEVER);
    assert_log("abcabc");
    tickets_finish(&bench.tickets, second, &(ResultRecord){0});
    dispatcher_advance(&bench.dispatcher, 300);
    assert_log("b");
    assert_ptr_equal(tickets_find(&bench.tickets, earlier->id, &bench.outlets[1]), earlier);
    assert_ptr_equal(tickets_find(&bench.tickets, later->id, &bench.dispatcher.outlet), later);
}

static void first_free_drops_at_the_deadline(void **state)
{
    set_up(TEXT("dispatch\0first-free\0deadline\0001us\0"), 1);
    offer_many(8);
    assert_int_equal(dispatcher_advance(&bench.dispatcher, 1100), 1101);
    assert_log("abcabc");
    dispatcher_advance(&bench.dispatcher, 1101);
    assert_log("--");
    assert_int_equal(bench.dispatcher.outlet.outstanding, 6);
}

#define TEST(name) cmocka_unit_test_teardown(name, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(round_robin_takes_turns_ahead_of_time),
        TEST(fill_up_gives_whole_runs_from_the_first),
        TEST(fill_up_fills_the_slots_by_default),
        TEST(random_is_even_and_does_not_take_turns),
        TEST(user_keeps_each_user_with_one_loader),
        TEST(trace_follows_the_recording_into_a_host),
        TEST(first_free_waits_for_the_time_and_then_for_a_slot),
        TEST(first_free_drops_at_the_deadline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
