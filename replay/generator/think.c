/* The think generator: a closed loop. Each user sends a request, waits for its end, thinks, and
 * sends the next. */
#include "replay/due_queue.h"
#include "replay/generator/distribution.h"
#include "replay/generator/generator.h"

enum { MOST_USERS = 10000000 };

typedef struct {
    uint32_t user_count;
    RandomTime think;
    Shape shape;
    int64_t ramp_us;
} ThinkSettings;

/* Each has its own numbers, so its think times do not depend on who finishes first. */
typedef struct {
    Random random;
    int64_t think_ns; /* drawn ahead, so that queueing the user does not wait for the draw */
} User;

typedef struct {
    RandomTime think;
    int64_t ramp_ns;
    uint32_t user_count;
    User *users;
    DueQueue thinking;
} Think;

static const Option options[] = {
    {"users", 0, "N", "users, each with one request at a time (default 1)", option_uint32,
     offsetof(ThinkSettings, user_count), .min = 1, .max = MOST_USERS},
    {"think", 0, "TIME",
     "a user's pause after each request, such as 2s or exponential:2s (default 0)",
     option_random_time, .offset = offsetof(ThinkSettings, think)},
    {"ramp", 0, "TIME", "start the users evenly over this time (default all at once)",
     option_duration, offsetof(ThinkSettings, ramp_us), .max = LONGEST_US},
    {"distribution", 0, "NAME", SHAPE_HELP, option_shape, .offset = offsetof(ThinkSettings, shape)},
    {0},
};

static bool check(const void *argument, bool *has_end, Error *error)
{
    const ThinkSettings *settings = argument;
    return !settings->shape.family || !settings->think.shape.family ||
           error_usage(error, "--think and --distribution both name a distribution; keep one");
}

static void *open_think(const GeneratorSetup *setup)
{
    const ThinkSettings *settings = setup->settings;
    Think *think = NEW(Think);
    think->think = settings->think;
    if (settings->shape.family)
        think->think.shape = settings->shape;
    think->ramp_ns = settings->ramp_us * NS_PER_US;
    think->user_count = settings->user_count;
    think->users = memory_new(think->user_count, sizeof(User));
    Random seeds = {setup->seed};
    for (uint32_t i = 0; i < think->user_count; i++) {
        think->users[i].random = (Random){random_next(&seeds)};
        const __int128 start_ns =
            ((__int128)think->ramp_ns * i + think->user_count - 1) / think->user_count;
        due_queue_push(&think->thinking, (int64_t)start_ns, &think->users[i]);
    }
    return think;
}

static int64_t next_due_ns(void *state, const RequestRecord *upcoming, int64_t now_ns)
{
    return due_queue_first(&((Think *)state)->thinking).due_ns;
}

static void take(void *state, RequestRecord *request)
{
    Think *think = state;
    User *user = due_queue_pop(&think->thinking);
    user->think_ns = random_time_draw_ns(&think->think, &user->random);
    request->user_key = (uint64_t)(user - think->users) + 1;
    request->flags |= REQUEST_IS_AWAITED;
}

static void acknowledge(void *state, const RequestRecord *request, int64_t end_ns)
{
    Think *think = state;
    User *user = &think->users[request->user_key - 1];
    const int64_t due_ns = end_ns + user->think_ns;
    due_queue_push(&think->thinking, MIN(due_ns, LONGEST_NS), user);
}

static uint32_t active_users(const void *state, int64_t time_ns)
{
    const Think *think = state;
    if (time_ns >= think->ramp_ns)
        return think->user_count;
    return (uint32_t)((__int128)time_ns * think->user_count / think->ramp_ns) + 1;
}

static void close_think(void *state)
{
    Think *think = state;
    due_queue_free(&think->thinking);
    free(think->users);
}

const GeneratorKind think_generator = {
    .variant = {"think", options, sizeof(ThinkSettings), &(const ThinkSettings){.user_count = 1}},
    .check = check,
    .open = open_think,
    .next_due_ns = next_due_ns,
    .take = take,
    .acknowledge = acknowledge,
    .active_users = active_users,
    .close = close_think,
};
