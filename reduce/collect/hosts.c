#include "reduce/collect/hosts.h"

static Text without_last_number(Text text)
{
    while (text.size && is_digit(text.data[text.size - 1]))
        text.size--;
    return text;
}

static bool ends_with(Text text, char byte)
{
    return text.size && text.data[text.size - 1] == byte;
}

/* The size of "NAME" in "NAME 2-", or 0 if the group is not of that form. */
static size_t name_size(Text group)
{
    if (!ends_with(group, '-'))
        return 0;
    const Text name = without_last_number(text_head(group, group.size - 1));
    return ends_with(name, ' ') && name.size < group.size - 1 ? name.size - 1 : 0;
}

/* Past the last hyphen that could end a host, which holds no space; 0 if there is none. */
static size_t longest_prefix(Text group)
{
    size_t size = 0;
    for (size_t i = 1; i < group.size && group.data[i] != ' '; i++)
        size = group.data[i] == '-' ? i + 1 : size;
    return size;
}

Text group_that_may_name_host(Text thread)
{
    const Text group = without_last_number(thread);
    return longest_prefix(text_head(group, name_size(group))) ? group : (Text){0};
}

static size_t address_size(Text name)
{
    size_t size = 0, dots = 0;
    for (; size < name.size &&
           (is_digit(name.data[size]) || name.data[size] == '.' || name.data[size] == ':');
         size++)
        dots += name.data[size] == '.';
    return dots == 3 ? size : 0;
}

Text thread_group_name(Text thread, Text host)
{
    const Text group = without_last_number(thread);
    const Text name = name_size(group) ? text_head(group, name_size(group)) : text_trim(group);
    const size_t prefix =
        host.size && text_starts_with(name, host) ? host.size : address_size(name);
    return prefix && prefix < name.size && name.data[prefix] == '-' ? text_after(name, prefix + 1)
                                                                    : name;
}

typedef struct {
    Text group;
    Text tail;    /* what follows its longest possible host */
    size_t peers; /* groups with that tail, itself included */
} Candidate;

typedef LIST(Candidate) CandidateList;

/* Those that are alike end up together, the most numerous first. */
static int compare_candidates(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    const int order =
        a->peers != b->peers ? COMPARE(b->peers, a->peers) : text_compare(a->tail, b->tail);
    return order ? order : text_compare(a->group, b->group);
}

static void list_candidates(const InternTable *groups, CandidateList *candidates)
{
    for (size_t i = 0; i < groups->texts.count; i++) {
        const Text group = groups->texts.items[i];
        LIST_PUSH(candidates, (Candidate){group, text_after(group, longest_prefix(group)), 0});
    }
    LIST_SORT(candidates, compare_candidates);
    Candidate *all = candidates->items;
    for (size_t first = 0, end = 0; first < candidates->count; first = end) {
        while (end < candidates->count && text_equal(all[end].tail, all[first].tail))
            end++;
        for (size_t i = first; i < end; i++)
            all[i].peers = end - first;
    }
    LIST_SORT(candidates, compare_candidates);
}

/* The longest known host that the group begins with, or nothing. */
static Text known_host(const InternTable *hosts, Text group)
{
    uint32_t id;
    for (size_t end = longest_prefix(group); end-- > 0;) {
        if (group.data[end] == '-' && intern_find(hosts, text_head(group, end), &id))
            return text_head(group, end);
    }
    return (Text){0};
}

/* The size of the longest ending that all share and that starts with a hyphen. */
static size_t shared_ending(const Candidate *alike, size_t count)
{
    const Text first = alike->group;
    size_t ending = 0;
    for (size_t size = 1;; size++) {
        for (size_t i = 0; i < count; i++) {
            const Text group = alike[i].group;
            if (size >= group.size ||
                group.data[group.size - size] != first.data[first.size - size])
                return ending;
        }
        ending = first.data[first.size - size] == '-' ? size : ending;
    }
}

static void find_hosts(const InternTable *groups, InternTable *hosts)
{
    CandidateList candidates = {0};
    list_candidates(groups, &candidates);
    for (size_t first = 0; first < candidates.count && candidates.items[first].peers > 1;) {
        const Candidate *alike = &candidates.items[first];
        const size_t ending = shared_ending(alike, alike->peers);
        /* A group that ran on more hosts has shown where the names end better than this one can. */
        const size_t known = hosts->texts.count;
        for (size_t i = 0; i < alike->peers; i++) {
            const Text group = alike[i].group;
            if (!known || !known_host(hosts, group).size)
                intern(hosts, text_head(group, group.size - ending));
        }
        first += alike->peers;
    }
    free(candidates.items);
}

void resolve_workers(WorkerPieceList *pieces, int64_t interval_us, WorkerList *workers)
{
    InternTable groups = {0}, hosts = {0};
    for (size_t i = 0; i < pieces->count; i++) {
        const Text name = buffer_text(&pieces->items[i].worker.host);
        if (pieces->items[i].is_group && longest_prefix(name))
            intern(&groups, name);
    }
    find_hosts(&groups, &hosts);
    for (size_t i = 0; i < pieces->count; i++) {
        Worker *worker = &pieces->items[i].worker;
        if (pieces->items[i].is_group)
            worker->host.size = known_host(&hosts, buffer_text(&worker->host)).size;
        LIST_PUSH(workers, *worker);
    }
    workers_join_pieces(workers, interval_us);
    /* Thread counts alone make no worker. */
    if (workers->count == 1 && !workers->items->samples)
        workers_free(workers);
    intern_free(&groups);
    intern_free(&hosts);
    free(pieces->items);
    *pieces = (WorkerPieceList){0};
}
