/* The search for extreme elements. */
#include "core/threads.h"
#include "extrema.h"
#include "walk.h"

enum { SHORT_LINE = 8, NOWHERE = -1 };

/* The best of some elements of a line. A type with keys has a key, and the others an element. */
struct winner {
    int64_t key;
    const char *element;
    int64_t index; /* in the line; exact only if a location is asked for */
};

struct search {
    const struct task *task;
    const struct key_kernels *kernels; /* NULL if the type has no keys */
    struct key_rule rule;
    int64_t no_key;
    size_t first;   /* the first result */
    char *extremes; /* NULL to store the results */
    struct winner shared;
};

static bool beats(const struct search *search, struct winner a, struct winner b)
{
    const struct outcome *outcome = &search->task->outcome;
    if (a.index == NOWHERE || b.index == NOWHERE)
        return a.index != NOWHERE;
    int order = search->kernels
                    ? (a.key > b.key) - (a.key < b.key)
                    : ssum_compare_elements(outcome->op, outcome->type, outcome->element_size,
                                            a.element, b.element);
    return order != 0 ? order < 0 : a.index < b.index;
}

static struct winner search_each(const struct search *search, struct place line, size_t first,
                                 size_t end)
{
    const struct task *task = search->task;
    const struct outcome *outcome = &task->outcome;
    struct winner best = {search->no_key, NULL, NOWHERE};
    for (; first < end; first++) {
        struct place place = advance(line, &task->reduced, first);
        const char *element = task->data[OPERAND_X] + place.offsets[OPERAND_X];
        if (!is_selected(task, place))
            continue;
        if (search->kernels) /* the caller has found that all selected elements are equal */
            return (struct winner){search->no_key, element, (int64_t)first};
        if (!best.element ||
            ssum_compare_elements(outcome->op, outcome->type, outcome->element_size, element,
                                  best.element) < 0)
            best = (struct winner){0, element, (int64_t)first};
    }
    return best;
}

/* An integer at the far end of its range has the key of no element. Its value is right either way,
 * but its location is not. */
static struct winner find_keyless(const struct search *search, struct place line, size_t first,
                                  size_t end)
{
    const struct outcome *outcome = &search->task->outcome;
    bool matters = is_location(outcome->op) && outcome->type->family == FAMILY_INTEGER;
    return search_each(search, line, first, matters ? end : first);
}

static struct winner search_line(const struct search *search, size_t result, size_t first,
                                 size_t end)
{
    const struct task *task = search->task;
    struct place line = place_of_result(task, result);
    if (!search->kernels)
        return search_each(search, line, first, end);
    bool locates = is_location(task->outcome.op);
    size_t most = locates || task->types[OPERAND_MASK] ? TILE_ELEMENTS : SIZE_MAX;
    struct mask_copy mask;
    struct winner best = {search->no_key, NULL, NOWHERE};
    for (size_t index = first; index < end;) {
        struct patch patch = line_patch(task, line, index, end, most);
        struct tile tile = tile_of(task, &patch, &mask);
        int64_t key;
        search->kernels->least(&tile, search->rule, false, &key);
        if (key < best.key)
            best = (struct winner){key, NULL, (int64_t)index};
        index += patch.width * patch.rows;
    }
    if (best.index == NOWHERE)
        return find_keyless(search, line, first, end);
    if (locates) {
        struct patch patch = line_patch(task, line, (size_t)best.index, end, most);
        struct tile tile = tile_of(task, &patch, &mask);
        best.index += (int64_t)search->kernels->find(&tile, search->rule, best.key);
    }
    return best;
}

static void store_location(const struct task *task, int64_t index, int64_t *location)
{
    const samesum_array *x = task->x;
    int64_t *subscript = location + task->outcome.subscripts;
    for (int d = x->rank - 1; subscript > location; d--) {
        if (!(task->dims >> d & 1))
            continue;
        if (index == NOWHERE) {
            *--subscript = NOWHERE;
            continue;
        }
        int64_t rest = index < x->shape[d] ? 0 : index / x->shape[d];
        *--subscript = x->origin[d] + (index - rest * x->shape[d]);
        index = rest;
    }
}

static void store_value(const struct search *search, struct winner winner, void *value)
{
    if (search->kernels && winner.index != NOWHERE)
        search->kernels->store_values(&winner.key, 1, search->rule, value);
    else
        ssum_store_extreme_value(&search->task->outcome, winner.element, value);
}

static void deliver(const struct search *search, size_t result, struct winner winner)
{
    const struct task *task = search->task;
    const struct outcome *outcome = &task->outcome;
    if (search->extremes) {
        size_t size = extreme_size(outcome);
        struct extreme *extreme =
            memset(search->extremes + (result - search->first) * size, 0, size);
        *extreme = (struct extreme){outcome->op, task->x->type, outcome->element_size,
                                    outcome->subscripts, winner.index != NOWHERE};
        store_location(task, winner.index, extreme->tail);
        store_value(search, winner, extreme->tail + outcome->subscripts);
    } else if (is_location(outcome->op)) {
        store_location(task, winner.index, (void *)(outcome->results + result * outcome->size));
    } else {
        store_value(search, winner, outcome->results + result * outcome->size);
    }
}

/* For results whose least keys are known, and for locations their indices too. */
static void deliver_keys(const struct search *search, size_t first, size_t count,
                         const int64_t *keys, const int64_t *indices)
{
    const struct task *task = search->task;
    const struct outcome *outcome = &task->outcome;
    if (!search->extremes && !indices) {
        search->kernels->store_values(keys, count, search->rule,
                                      outcome->results + first * outcome->size);
        return;
    }
    for (size_t j = 0; j < count; j++)
        deliver(search, first + j,
                keys[j] != search->no_key ? (struct winner){keys[j], NULL, indices ? indices[j] : 0}
                                          : find_keyless(search, place_of_result(task, first + j),
                                                         0, task->reduced.count));
}

/* These two return how many results they found. */
static size_t search_columns(const struct search *search, size_t first, size_t end)
{
    const struct task *task = search->task;
    size_t width = columns_at(task, first, end);
    int64_t keys[TILE_COLUMNS], rows[TILE_COLUMNS];
    int64_t *indices = is_location(task->outcome.op) ? rows : NULL;
    for (size_t j = 0; j < width; j++) {
        keys[j] = search->no_key;
        rows[j] = NOWHERE;
    }
    struct mask_copy mask;
    struct place columns = place_of_result(task, first);
    for (size_t row = 0; row < task->reduced.count;) {
        struct patch patch = column_patch(task, columns, width, row);
        patch.rows = smaller(patch.rows, TILE_KEY_ROWS);
        struct tile tile = tile_of(task, &patch, &mask);
        search->kernels->lower_columns(&tile, search->rule, keys, indices, (int64_t)row);
        row += patch.rows;
    }
    deliver_keys(search, first, width, keys, indices);
    return width;
}

static size_t search_rows(const struct search *search, size_t first, size_t end)
{
    const struct task *task = search->task;
    struct mask_copy mask;
    struct patch patch = rows_patch(task, first, end);
    struct tile tile = tile_of(task, &patch, &mask);
    int64_t keys[TILE_COLUMNS], indices[TILE_COLUMNS];
    bool locates = is_location(task->outcome.op);
    search->kernels->least(&tile, search->rule, true, keys);
    for (size_t i = 0; locates && i < patch.rows; i++) {
        struct tile row = tile_row(&tile, i);
        indices[i] = (int64_t)search->kernels->find(&row, search->rule, keys[i]);
    }
    deliver_keys(search, first, patch.rows, keys, locates ? indices : NULL);
    return patch.rows;
}

static void search_results(void *context, struct share share)
{
    const struct search *search = context;
    const struct task *task = search->task;
    bool by_columns = search->kernels && prefers_columns(task, SHORT_LINE);
    bool by_rows = search->kernels && lines_are_rows(task);
    size_t end = search->first + share.end;
    for (size_t result = search->first + share.first, found = 1; result < end; result += found) {
        if (by_columns)
            found = search_columns(search, result, end);
        else if (by_rows)
            found = search_rows(search, result, end);
        else
            deliver(search, result, search_line(search, result, 0, task->reduced.count));
    }
}

static void search_part_of_line(void *context, struct share share)
{
    struct search *search = context;
    struct winner winner = search_line(search, search->first, share.first, share.end);
    pthread_mutex_lock(share.lock);
    if (beats(search, winner, search->shared))
        search->shared = winner;
    pthread_mutex_unlock(share.lock);
}

void samesum_private_task_search(const struct task *task, size_t first, size_t count,
                                 void *extremes)
{
    const struct outcome *outcome = &task->outcome;
    struct search search = {
        .task = task,
        .rule = {-(int64_t)seeks_greatest(outcome->op), -(int64_t)is_location(outcome->op)},
        .first = first,
        .extremes = extremes,
        .shared = {.index = NOWHERE}};
    if (outcome->type->keys != UNKEYED) {
        search.kernels = &ssum_kernels->tiles->keys[outcome->type->keys];
        search.no_key = INT64_MAX >> 8 * (sizeof(int64_t) - outcome->type->unit);
    }
    size_t terms = count * task->reduced.count;
    if (!worth_threads(terms)) {
        search_results(&search, (struct share){0, count, NULL});
    } else if (count > 1) {
        samesum_private_share_out(count, terms, search_results, &search);
    } else {
        samesum_private_share_out(terms, terms, search_part_of_line, &search);
        deliver(&search, first, search.shared);
    }
}
