#include "reduce/threads/crew.h"

#include <pthread.h>

struct Crew {
    const CrewPlan *plan;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t next_file;
    size_t owners; /* threads that are reading a file of their own */
    Offer *offers;
    LIST(pthread_t) threads; /* besides the caller's */
};

static void *serve(void *context);

/* A thread that cannot be started only costs time. */
static void grow_to(Crew *crew, size_t wanted)
{
    pthread_t thread;
    while (crew->threads.count + 1 < MIN(wanted, crew->plan->threads) &&
           pthread_create(&thread, NULL, serve, crew) == 0)
        LIST_PUSH(&crew->threads, thread);
}

static Offer *least_helped(const Crew *crew)
{
    Offer *best = NULL;
    for (Offer *offer = crew->offers; offer; offer = offer->next) {
        if (offer->room && (!best || offer->helpers < best->helpers))
            best = offer;
    }
    return best;
}

/* These two are called and left with the lock held. */
static void own_next_file(Crew *crew, Collector *collector)
{
    const size_t index = crew->next_file++;
    crew->owners++;
    pthread_mutex_unlock(&crew->lock);
    const bool is_good = crew->plan->read_file(crew->plan->context, crew, collector, index);
    pthread_mutex_lock(&crew->lock);
    crew->owners--;
    if (!is_good)
        crew->next_file = crew->plan->file_count;
}

static void help_with(Crew *crew, Offer *offer, Collector *collector)
{
    offer->room--;
    offer->helpers++;
    pthread_mutex_unlock(&crew->lock);
    offer->help(offer->context, collector);
    pthread_mutex_lock(&crew->lock);
    offer->room = 0;
    offer->helpers--;
}

static void *serve(void *context)
{
    Crew *crew = context;
    const CrewPlan *plan = crew->plan;
    Collector *collector = collector_new(plan->shared);
    pthread_mutex_lock(&crew->lock);
    while (crew->next_file < plan->file_count || crew->owners) {
        Offer *offer = least_helped(crew);
        if (crew->next_file < plan->file_count) {
            own_next_file(crew, collector);
        } else if (offer) {
            help_with(crew, offer, collector);
        } else {
            pthread_cond_wait(&crew->changed, &crew->lock);
            continue;
        }
        pthread_cond_broadcast(&crew->changed);
    }
    pthread_mutex_unlock(&crew->lock);
    Error error;
    if (!collector_flush(collector, &error))
        plan->fail(plan->context, &error);
    collector_free(collector);
    return NULL;
}

void crew_run(const CrewPlan *plan)
{
    Crew crew = {
        .plan = plan, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    pthread_mutex_lock(&crew.lock);
    grow_to(&crew, plan->file_count);
    pthread_mutex_unlock(&crew.lock);
    serve(&crew);
    /* Only owners start threads, and none is left. */
    for (size_t i = 0; i < crew.threads.count; i++)
        pthread_join(crew.threads.items[i], NULL);
    free(crew.threads.items);
}

void crew_offer(Crew *crew, Offer *offer)
{
    pthread_mutex_lock(&crew->lock);
    offer->next = crew->offers;
    crew->offers = offer;
    if (offer->room) {
        size_t wanted = crew->owners;
        for (const Offer *open = offer; open; open = open->next)
            wanted += open->room + open->helpers;
        grow_to(crew, wanted);
        pthread_cond_broadcast(&crew->changed);
    }
    pthread_mutex_unlock(&crew->lock);
}

void crew_withdraw(Crew *crew, Offer *offer)
{
    pthread_mutex_lock(&crew->lock);
    Offer **link = &crew->offers;
    while (*link != offer)
        link = &(*link)->next;
    *link = offer->next;
    while (offer->helpers)
        pthread_cond_wait(&crew->changed, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}
