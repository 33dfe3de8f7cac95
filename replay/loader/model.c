#include "replay/loader/model.h"

struct ModelLoader {
    Outlet outlet;
    Model *model;
    uint32_t number;
    uint32_t free_slots;
    Overload overload;
    DueQueue queue;
    int64_t wake_ns;       /* of its earliest entry among the wakes, or NEVER */
    int64_t full_until_ns; /* when a slot last became the only free one */
};

static void wake_by(ModelLoader *loader, int64_t time_ns)
{
    if (time_ns < loader->wake_ns) {
        loader->wake_ns = time_ns;
        due_queue_push(&loader->model->wakes, time_ns, loader);
    }
}

static int64_t limit_ns(const ModelLoader *loader, const Ticket *ticket)
{
    return overload_limit_ns(&loader->overload, ticket->request, loader->free_slots > 0);
}

/* When the first in the queue can be dealt with, if no slot comes free before. */
static void plan_wake(ModelLoader *loader)
{
    const DueEntry first = due_queue_first(&loader->queue);
    if (first.item)
        wake_by(loader, loader->free_slots ? first.due_ns : limit_ns(loader, first.item));
}

static void start(ModelLoader *loader, Ticket *ticket)
{
    RequestRecord *request = ticket->request;
    loader->free_slots--;
    if (request->due_ns < loader->full_until_ns)
        request->flags |= REQUEST_WAITED_FOR_SLOT;
    due_queue_push(&loader->model->ends, loader->model->now_ns + request->service_ns, ticket);
}

static void deliver(Outlet *outlet, Ticket *ticket)
{
    ModelLoader *loader = (ModelLoader *)outlet;
    const int64_t now_ns = loader->model->now_ns;
    if (loader->free_slots && ticket->request->due_ns <= now_ns &&
        !due_queue_count(&loader->queue) && limit_ns(loader, ticket) > now_ns) {
        start(loader, ticket);
        return;
    }
    due_queue_push(&loader->queue, ticket->request->due_ns, ticket);
    plan_wake(loader);
}

Outlet *model_add_loader(Model *model, uint32_t slot_count, Overload overload)
{
    ModelLoader *loader = NEW(ModelLoader);
    *loader = (ModelLoader){
        .outlet = {.deliver = deliver, .slot_count = slot_count, .loader_count = 1},
        .model = model,
        .number = (uint32_t)model->loaders.count,
        .free_slots = slot_count,
        .overload = overload,
        .wake_ns = NEVER,
        .full_until_ns = INT64_MIN,
    };
    LIST_PUSH(&model->loaders, loader);
    return &loader->outlet;
}

static void finish(Model *model, Ticket *ticket)
{
    ModelLoader *loader = (ModelLoader *)ticket->route[ticket->depth - 1];
    const RequestRecord *request = ticket->request;
    ResultRecord result = {
        .frame = {sizeof result, FRAME_RESULT},
        .start_ns = model->now_ns - request->service_ns,
        .end_ns = model->now_ns,
        .loader_plus_one = loader->number + 1,
        .flags = request->flags & REQUEST_WAITED_FOR_SLOT ? RESULT_WAITED_FOR_SLOT : 0,
    };
    if (due_queue_first(&loader->queue).due_ns < model->now_ns)
        result.flags |= RESULT_KEPT_OTHERS_WAITING;
    if (!loader->free_slots++) {
        loader->full_until_ns = model->now_ns;
        plan_wake(loader);
    }
    tickets_finish(model->tickets, ticket, &result);
}

static void move_queue(ModelLoader *loader)
{
    const int64_t now_ns = loader->model->now_ns;
    for (DueEntry first;
         (first = due_queue_first(&loader->queue)).item && first.due_ns <= now_ns;) {
        if (limit_ns(loader, first.item) <= now_ns) {
            Ticket *ticket = due_queue_pop(&loader->queue);
            const bool had_slot = loader->free_slots && first.due_ns >= loader->full_until_ns;
            ResultRecord result =
                overload_give_up(&loader->overload, ticket->request, had_slot, now_ns);
            result.loader_plus_one = loader->number + 1;
            tickets_finish(loader->model->tickets, ticket, &result);
        } else if (loader->free_slots) {
            start(loader, due_queue_pop(&loader->queue));
        } else {
            break;
        }
    }
    plan_wake(loader);
}

void model_advance(Model *model)
{
    while (due_queue_first(&model->ends).due_ns <= model->now_ns)
        finish(model, due_queue_pop(&model->ends));
    for (DueEntry first; (first = due_queue_first(&model->wakes)).due_ns <= model->now_ns;) {
        ModelLoader *loader = due_queue_pop(&model->wakes);
        if (loader->wake_ns == first.due_ns) {
            loader->wake_ns = NEVER;
            move_queue(loader);
        }
    }
}

void model_drain(Model *model)
{
    for (size_t i = 0; !model->is_draining && i < model->loaders.count; i++) {
        model->loaders.items[i]->overload.is_draining = true;
        plan_wake(model->loaders.items[i]);
    }
    model->is_draining = true;
}

void model_free(Model *model)
{
    for (size_t i = 0; i < model->loaders.count; i++) {
        due_queue_free(&model->loaders.items[i]->queue);
        free(model->loaders.items[i]);
    }
    free(model->loaders.items);
    due_queue_free(&model->ends);
    due_queue_free(&model->wakes);
}
