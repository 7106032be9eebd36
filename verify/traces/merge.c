/* Joins the ranks' records. A group's members number its reductions alike, so each group has a
 * window of those that some member has yet to report. A rank rests while its last record waits for
 * the others', which keeps the windows short. */
#include "trace.h"
#include "window.h"

/* These bound the memory. Values are left out before anything is refused. */
enum { MOST_SITES = 20000, MOST_HELD_BYTES = 16 << 20, MOST_HELD_VALUES = 9 << 20 };
enum { MOST_OPEN = 50000 };

struct membership {
    struct trace_group group;
    struct window *window;
};

static void make_ready(struct trace *trace, struct rank *rank)
{
    rank->awaited = NULL;
    rank->next = trace->ready;
    trace->ready = rank;
}

/* Nonblocking calls may end in a different order on each rank, so all may come to rest. */
static bool wake_all(struct trace *trace)
{
    for (size_t i = trace->open_count; i-- > 0;) {
        struct rank *rank = &trace->ranks[i];
        if (rank->awaited)
            rank->awaited->waiting = NULL;
        if (!rank->ended)
            make_ready(trace, rank);
    }
    return trace->ready;
}

static void note_nonfinite(struct trace *trace, const struct reduction *reduction,
                           uint64_t occurrence)
{
    if (!trace->nonfinite.site)
        trace->nonfinite =
            (struct nonfinite){reduction->site, occurrence, reduction->nonfinite_rank};
}

static void define_group(struct trace *trace, struct rank *rank, const struct trace_group *group)
{
    struct window *window = ssum_keyed_find(&trace->groups, group->key);
    if (!window) {
        window = keyed_insert(&trace->groups, &(struct window){.key = group->key}, sizeof *window);
        *APPEND(trace->windows, trace->window_count) = window;
    }
    *APPEND(rank->groups, rank->group_count) = (struct membership){*group, window};
    if (group->size > trace->rank_count)
        trace_fail(trace, "%s has a reduction that reaches beyond MPI_COMM_WORLD", trace->folder);
}

static void fail_to_join(struct trace *trace, const struct site *site)
{
    trace_fail(trace,
               "the ranks in %s do not agree on the order of their reductions near %s, as when "
               "threads, or nonblocking calls on copies of a communicator, reduce at once",
               trace->folder, site_name(site));
}

static void add_call(struct trace *trace, struct rank *rank, const struct trace_call *call)
{
    const struct membership *member = &rank->groups[call->group];
    struct window *window = member->window;
    struct site *site = rank->sites[call->site];
    if (call->sequence < window->first) {
        fail_to_join(trace, site);
        return;
    }
    if (call->sequence - window->first >= MOST_OPEN || trace->held_bytes > MOST_HELD_BYTES) {
        trace_fail(trace, "in %s, too many reductions before %s overtook one that was still open",
                   trace->folder, site_name(site));
        return;
    }
    size_t capacity = window->capacity;
    struct reduction **slot = window_slot(window, call->sequence);
    trace->held_bytes += (window->capacity - capacity) * sizeof(struct reduction *);
    trace->held_bytes -= *slot ? reduction_bytes(*slot) : 0;
    struct reduction *reduction = *slot ? *slot : (*slot = reduction_new(&member->group));
    bool has_room = trace->held_bytes + reduction_bytes(reduction) +
                        call->kept * rank->file.element_bytes[call->site] <=
                    MOST_HELD_VALUES;
    if (!reduction_add(reduction, &(struct part){site, &member->group, call,
                                                 (int)(rank - trace->ranks), has_room}))
        fail_to_join(trace, site);
    trace->held_bytes += reduction_bytes(reduction);
    trace->current = window;

    trace->ready = rank->next;
    rank->awaited = reduction;
    rank->next = reduction->waiting;
    reduction->waiting = rank;
    while (reduction->heard == reduction->group_size && (rank = reduction->waiting)) {
        reduction->waiting = rank->next;
        make_ready(trace, rank);
    }
}

/* Reads up to the rank's next call. */
static bool read_call(struct trace *trace, struct rank *rank, struct file_entry *entry)
{
    while (!rank->ended && rank_file_next(&rank->file, entry)) {
        if (entry->tag == TAG_CALL)
            return true;
        if (entry->tag == TAG_MODULE)
            *APPEND(rank->modules, rank->module_count) =
                names_module(trace->sites.names, &entry->module);
        if (entry->tag == TAG_GROUP)
            define_group(trace, rank, &entry->group);
        if (entry->tag == TAG_SITE)
            *APPEND(rank->sites, rank->site_count) =
                site_table_add(&trace->sites, &entry->site, rank->modules);
        if (trace->sites.by_address.count > MOST_SITES) {
            trace_fail(trace, "%s has more than %d call sites or labels", trace->folder,
                       MOST_SITES);
            break;
        }
    }
    if (rank->file.problem)
        trace_fail(trace, "%s/rank-%td.trace %s", trace->folder, rank - trace->ranks,
                   rank->file.problem);
    rank->ended = true;
    return false;
}

/* After a crash, some ranks' traces go further than others', and the NaN may be in that part. */
static void search_remains(struct trace *trace)
{
    for (size_t i = 0; i < trace->window_count; i++) {
        struct window *window = trace->windows[i];
        for (size_t left = window->capacity; left > 0; left--) {
            struct reduction *reduction = window_pop(window);
            if (!reduction)
                continue;
            trace_fail(trace, "in %s, not every rank recorded the reduction at %s", trace->folder,
                       site_name(reduction->site));
            if (reduction->flags & (TRACE_NONFINITE_INPUT | TRACE_NONFINITE_RESULT))
                note_nonfinite(trace, reduction, 0);
            reduction_free(reduction);
        }
    }
    for (bool more = true; more && !trace->nonfinite.site;) {
        more = false;
        for (size_t i = 0; i < trace->open_count && !trace->nonfinite.site; i++) {
            struct file_entry entry;
            if (!read_call(trace, &trace->ranks[i], &entry))
                continue;
            more = true;
            if (entry.call.flags & TRACE_NONFINITE_INPUT)
                trace->nonfinite =
                    (struct nonfinite){trace->ranks[i].sites[entry.call.site], 0, (int)i};
        }
    }
}

static struct reduction *take_whole(struct trace *trace)
{
    struct reduction *front = trace->current ? window_front(trace->current) : NULL;
    if (!front || front->heard < front->group_size)
        return NULL;
    window_pop(trace->current);
    trace->held_bytes -= reduction_bytes(front);
    front->index = ++trace->reductions;
    front->occurrence = ++front->site->calls;
    if (front->flags & TRACE_NONFINITE_RESULT)
        note_nonfinite(trace, front, front->occurrence);
    return front;
}

struct reduction *trace_next(struct trace *trace)
{
    while (!trace->problem) {
        struct reduction *whole = take_whole(trace);
        if (whole)
            return whole;
        if (!trace->ready && !wake_all(trace))
            break;
        struct rank *rank = trace->ready;
        struct file_entry entry;
        if (read_call(trace, rank, &entry))
            add_call(trace, rank, &entry.call);
        else
            trace->ready = rank->next;
        rank_file_rest(&rank->file);
    }
    search_remains(trace);
    return NULL;
}
