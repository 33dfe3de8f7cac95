/* Plan files: any bytes are refused with a message, or give a plan whose generators keep time. */
#include "replay/plan/plan.h"

#include "replay/plan/json.h"
#include "tests/support/fuzz.h"

enum { REQUESTS = 20, MOST_USERS = 100000 };

/* A legal ten million users are only slow. */
static bool has_many_users(const Draft *draft)
{
    for (size_t i = 0; i < draft->settings.count; i++) {
        const Setting *setting = draft->settings.items[i];
        uint64_t users;
        if (strcmp(setting->name, "users") == 0 && text_to_uint(text_of(setting->value), &users) &&
            users > MOST_USERS)
            return true;
    }
    return false;
}

static void try_generator(const FeedSettings *settings)
{
    Feed feed;
    Tickets tickets = {0};
    Outlet outlet = {.slot_count = 2};
    Error error;
    if (!feed_open(&feed, settings, true, &error))
        abort();
    feed_start(&feed, &outlet, 0, 1);
    int64_t now_ns = 0;
    for (int i = 0; i < REQUESTS; i++) {
        const int64_t due_ns = feed_next_due_ns(&feed, now_ns);
        if (due_ns == NEVER)
            break;
        Ticket *ticket = feed_take(&feed, &tickets, due_ns);
        if (due_ns < now_ns || due_ns > LONGEST_NS || !frame_is_valid(&ticket->request->frame))
            abort();
        now_ns = due_ns;
        feed_lets_go(&feed, ticket);
        feed_acknowledge(&feed, ticket->request, now_ns + ticket->request->service_ns);
        tickets_release(&tickets, ticket);
    }
    feed_close(&feed);
    tickets_free(&tickets);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Plan plan = {0};
    Error error = {0};
    if (plan_json_parse(&plan.draft, (Text){(const char *)data, size}, "plans/a.json", &error) &&
        plan_build(&plan, &error)) {
        if (plan.dispatch_order.count != plan.dispatchers.count)
            abort();
        for (size_t i = 0; i < plan.generators.count && !has_many_users(&plan.draft); i++) {
            if (!plan.generators.items[i].feed.has_trace)
                try_generator(&plan.generators.items[i].feed);
        }
    } else if (!*error.message) {
        abort();
    }
    plan_free(&plan);
    return 0;
}
