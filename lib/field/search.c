/* The search for extreme elements. */
#include "core/threads.h"
#include "extrema.h"
#include "walk.h"

enum { SHORT_LINE = 64, NOWHERE = -1 };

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
        int64_t key = search->kernels->least(&tile, search->rule);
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

/* Undoes the kernels' mapping to keys. The key of two equal zeros gives one of them. */
static void store_key(const struct search *search, int64_t key, void *value)
{
    const struct type_facts *type = search->task->outcome.type;
    int64_t word = key ^ search->rule.reversed;
    if (type->family == FAMILY_REAL) {
        int64_t negative = key < 0 ? -1 : 0,
                size = (key + (negative & search->rule.equal_zeros)) ^ negative;
        int64_t quiet_nan = search->no_key & -(INT64_C(1) << (type->format.precision - 2));
        word = key == search->no_key - 1 ? quiet_nan : size | (word & ~search->no_key);
    }
    if (type->unit == sizeof(int64_t))
        memcpy(value, &word, sizeof word);
    else if (type->unit == sizeof(int32_t))
        memcpy(value, &(int32_t){(int32_t)word}, sizeof(int32_t));
    else if (type->unit == sizeof(int16_t))
        memcpy(value, &(int16_t){(int16_t)word}, sizeof(int16_t));
    else
        *(int8_t *)value = (int8_t)word;
}

static void store_value(const struct search *search, struct winner winner, void *value)
{
    if (search->kernels && winner.index != NOWHERE)
        store_key(search, winner.key, value);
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

static void search_columns(const struct search *search, size_t first, size_t width)
{
    const struct task *task = search->task;
    size_t rows = task->reduced.count;
    int64_t keys[TILE_COLUMNS], indices[TILE_COLUMNS];
    for (size_t j = 0; j < width; j++) {
        keys[j] = search->no_key;
        indices[j] = NOWHERE;
    }
    struct mask_copy mask;
    struct place columns = place_of_result(task, first);
    for (size_t row = 0; row < rows;) {
        struct patch patch = column_patch(task, columns, width, row);
        struct tile tile = tile_of(task, &patch, &mask);
        search->kernels->lower_columns(&tile, search->rule, keys, indices, (int64_t)row);
        row += patch.rows;
    }
    for (size_t j = 0; j < width; j++)
        deliver(search, first + j,
                indices[j] != NOWHERE
                    ? (struct winner){keys[j], NULL, indices[j]}
                    : find_keyless(search, place_of_result(task, first + j), 0, rows));
}

static void search_results(void *context, struct share share)
{
    const struct search *search = context;
    const struct task *task = search->task;
    bool by_columns = search->kernels && prefers_columns(task, SHORT_LINE);
    size_t end = search->first + share.end;
    for (size_t result = search->first + share.first, width = 1; result < end; result += width) {
        if (by_columns) {
            width = columns_at(task, result, end);
            search_columns(search, result, width);
        } else {
            deliver(search, result, search_line(search, result, 0, task->reduced.count));
        }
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
