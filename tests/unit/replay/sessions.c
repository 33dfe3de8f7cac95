/* The table of sessions against an array with a place for every user. */
#include "replay/generator/sessions.h"

#include "common/random.h"
#include "tests/support/unit.h"

enum { USERS = 500, STEPS = 100000 };

typedef struct {
    uint64_t entered, left;
} User;

static void leave(Sessions *sessions, Tickets *tickets, User *user, uint64_t key)
{
    Ticket *next = sessions_leave(sessions, key);
    user->left++;
    assert_int_equal(next != NULL, user->left < user->entered);
    if (next) {
        assert_int_equal(next->request->user_key, key);
        assert_int_equal(next->request->offset, user->left);
        tickets_release(tickets, next);
    }
}

static void each_user_has_one_under_way_and_the_rest_in_order(void **state)
{
    static User users[USERS];
    Sessions sessions = {0};
    Tickets tickets = {0};
    Random random = {1};
    for (int step = 0; step < STEPS; step++) {
        const uint64_t key = random_below(&random, USERS) + 1;
        User *user = &users[key - 1];
        if (user->left < user->entered && random_below(&random, 3)) {
            leave(&sessions, &tickets, user, key);
            continue;
        }
        const RequestRecord request = {
            .frame = {sizeof request, FRAME_REQUEST}, .user_key = key, .offset = user->entered};
        Ticket *ticket = tickets_issue(&tickets, &request);
        const bool may_go = sessions_enter(&sessions, ticket);
        assert_int_equal(may_go, user->left == user->entered++);
        if (may_go)
            tickets_release(&tickets, ticket);
    }
    for (uint64_t key = 1; key <= USERS; key++) {
        while (users[key - 1].left < users[key - 1].entered)
            leave(&sessions, &tickets, &users[key - 1], key);
    }
    assert_int_equal(sessions.count, 0);
    assert_int_equal(tickets.outstanding, 0);
    sessions_free(&sessions);
    tickets_free(&tickets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_user_has_one_under_way_and_the_rest_in_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
