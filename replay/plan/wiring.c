#include "replay/plan/wiring.h"

static Part *part_at(const Plan *plan, Destination place)
{
    return &plan->draft.parts[place.kind].items[place.index];
}

/* The first dispatcher or group of that name. */
static bool find(const Plan *plan, const char *name, Destination *found)
{
    for (found->kind = PART_DISPATCHER; found->kind <= PART_GROUP; found->kind++) {
        for (found->index = 0; found->index < plan->draft.parts[found->kind].count;
             found->index++) {
            const char *other = part_at(plan, *found)->name;
            if (other && strcmp(other, name) == 0)
                return true;
        }
    }
    return false;
}

static bool check_names(const Plan *plan, PartKind kind, Error *error)
{
    for (size_t i = 0; i < plan->draft.parts[kind].count; i++) {
        const Part *part = part_at(plan, (Destination){kind, i});
        Destination first;
        if (part->name && find(plan, part->name, &first) && part_at(plan, first) != part)
            return error_usage(error, "%s.name: another part is named '%s' too", part->place,
                               part->name);
    }
    return true;
}

/* A generator that names anything but one dispatcher gets a dispatcher of its own. */
static size_t find_dispatcher(Plan *plan, Part *generator)
{
    Draft *draft = &plan->draft;
    Destination named = {PART_DISPATCHER, 0};
    if (generator->to.count == 0
            ? draft->parts[PART_DISPATCHER].count > 0
            : generator->to.count == 1 && find(plan, generator->to.items[0], &named) &&
                  named.kind == PART_DISPATCHER)
        return named.index;
    Part *added = draft_add_part(draft, PART_DISPATCHER);
    added->place = generator->place;
    added->to = generator->to;
    generator->to = (StringList){0};
    return draft->parts[PART_DISPATCHER].count - 1;
}

static bool connect_dispatcher(Plan *plan, const Part *part, Error *error)
{
    LIST_PUSH(&plan->dispatchers, (DispatcherPlan){0});
    DispatcherPlan *dispatcher = &plan->dispatchers.items[plan->dispatchers.count - 1];
    for (size_t i = 0; !part->to.count && i < plan->draft.parts[PART_GROUP].count; i++)
        LIST_PUSH(&dispatcher->to, (Destination){PART_GROUP, i});
    for (size_t i = 0; i < part->to.count; i++) {
        Destination next;
        if (!find(plan, part->to.items[i], &next))
            return error_usage(error, "%s.to: no dispatcher or loader is named '%s'", part->place,
                               part->to.items[i]);
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(part->to.items[earlier], part->to.items[i]) == 0)
                return error_usage(error, "%s.to: '%s' is there twice", part->place,
                                   part->to.items[i]);
        }
        LIST_PUSH(&dispatcher->to, next);
    }
    return true;
}

/* For each part, the longest chain of dispatchers that has reached it so far; 0 if none. */
typedef size_t *Depths[LISTED_PART_KINDS];

static bool visit(Plan *plan, Depths depths, Destination place, size_t depth, Error *error)
{
    size_t *known = &depths[place.kind][place.index];
    const bool is_new = !*known;
    if (*known >= depth)
        return true;
    *known = depth;
    if (place.kind == PART_GROUP)
        return true;
    if (depth > DISPATCH_DEPTH_LIMIT)
        return error_usage(error, "%s: dispatchers form a loop, or a chain of more than %d",
                           part_at(plan, place)->place, DISPATCH_DEPTH_LIMIT);
    const DispatcherPlan *dispatcher = &plan->dispatchers.items[place.index];
    for (size_t i = 0; i < dispatcher->to.count; i++) {
        if (!visit(plan, depths, dispatcher->to.items[i], depth + 1, error))
            return false;
    }
    if (is_new)
        LIST_PUSH(&plan->dispatch_order, place.index);
    return true;
}

static bool visit_all(Plan *plan, Depths depths, Error *error)
{
    for (size_t i = 0; i < plan->generators.count; i++) {
        const Destination first = {PART_DISPATCHER, plan->generators.items[i].dispatcher};
        if (!visit(plan, depths, first, 1, error))
            return false;
    }
    for (PartKind kind = PART_DISPATCHER; kind <= PART_GROUP; kind++) {
        for (size_t i = 0; i < plan->draft.parts[kind].count; i++) {
            if (!depths[kind][i])
                return error_usage(error, "%s: nothing is sent here; name it in a \"to\"",
                                   part_at(plan, (Destination){kind, i})->place);
        }
    }
    return true;
}

static bool check_routes(Plan *plan, Error *error)
{
    Depths depths;
    for (size_t kind = 0; kind < LISTED_PART_KINDS; kind++)
        depths[kind] = memory_new(plan->draft.parts[kind].count, sizeof(size_t));
    const bool is_sound = visit_all(plan, depths, error);
    for (size_t kind = 0; kind < LISTED_PART_KINDS; kind++)
        free(depths[kind]);
    return is_sound;
}

bool plan_wire(Plan *plan, Error *error)
{
    Draft *draft = &plan->draft;
    if (!draft->parts[PART_GROUP].count)
        draft_add_part(draft, PART_GROUP)->place = plan->run.plan_path;
    if (!check_names(plan, PART_DISPATCHER, error) || !check_names(plan, PART_GROUP, error))
        return false;
    /* Those without a "to" go first, as they go to the first dispatcher. */
    const size_t count = draft->parts[PART_GENERATOR].count;
    Part *generators = draft->parts[PART_GENERATOR].items;
    for (size_t i = 0; i < count; i++) {
        const size_t first = generators[i].to.count ? 0 : find_dispatcher(plan, &generators[i]);
        LIST_PUSH(&plan->generators, (GeneratorPlan){.dispatcher = first});
    }
    for (size_t i = 0; i < count; i++) {
        if (generators[i].to.count)
            plan->generators.items[i].dispatcher = find_dispatcher(plan, &generators[i]);
    }
    for (size_t i = 0; i < draft->parts[PART_DISPATCHER].count; i++) {
        if (!connect_dispatcher(plan, &draft->parts[PART_DISPATCHER].items[i], error))
            return false;
    }
    for (size_t i = 0; i < draft->parts[PART_GROUP].count; i++)
        LIST_PUSH(&plan->groups, (GroupPlan){0});
    return check_routes(plan, error);
}
