/* Checks the arguments of a reduction, and finds the simplest loops over them. */
#include "task.h"
#include "core/acc.h"

#include <stdlib.h>

/* Counts of elements must be exact as doubles. */
#define MOST_ELEMENTS (INT64_C(1) << DBL_MANT_DIG)

enum { ALONG_SHIFT = 16, SHORT_ROW = 8 };
_Static_assert(SAMESUM_ALONG(0) == 1 << ALONG_SHIFT, "the header's encoding");

static bool is_defined(samesum_op op, const struct type_facts *type)
{
    if (is_extremum(op))
        return type->family != FAMILY_COMPLEX;
    if (is_dot(op) || op == SAMESUM_OP_NORM2)
        return is_floating(type) && !is_wider_than_double(type);
    return op == SAMESUM_OP_ABS_SUM ? type->family == FAMILY_REAL : is_floating(type);
}

static struct layout layout_of(const struct task *task)
{
    enum { TRIPLE_LOWEST = ACC_LOWEST / 2 * 3 };
    struct format format = task->outcome.type->format;
    int lowest = format_lowest_exponent(format);
    if (is_wider_than_double(task->outcome.type))
        return (struct layout){lowest, EXACT_WORDS(lowest, 1 << (format.exponent_bits - 1))};
    if (has_three_factors(task))
        return (struct layout){TRIPLE_LOWEST, EXACT_WORDS(TRIPLE_LOWEST, 3 * DBL_MAX_EXP)};
    return (struct layout){ACC_LOWEST, sizeof(samesum_acc) / sizeof(int64_t)};
}

/* FNV-1a, a word at a time. */
static uint64_t mix(uint64_t hash, uint64_t word)
{
    return (hash ^ word) * UINT64_C(0x100000001b3);
}

static int find_outcome(struct task *task, unsigned dims)
{
    struct outcome *outcome = &task->outcome;
    const samesum_array *x = task->x;
    samesum_op op = outcome->op;
    if (op < SAMESUM_OP_SUM || op > SAMESUM_OP_MAXLOC)
        return SAMESUM_ERR_OP;
    const struct type_facts *type = outcome->type = samesum_private_type_facts(x->type);
    if (!type || !is_defined(op, type))
        return SAMESUM_ERR_TYPE;
    if (x->rank < 0 || x->rank > SAMESUM_MAX_RANK)
        return SAMESUM_ERR_RANK;
    unsigned all = (1U << x->rank) - 1;
    if (dims & ~(all << ALONG_SHIFT))
        return SAMESUM_ERR_DIM;
    task->dims = dims == SAMESUM_WHOLE ? all : dims >> ALONG_SHIFT;

    int64_t size, count = 1, bytes;
    bool overflows = !element_size(type, x->length, &size);
    outcome->element_size = (size_t)size;
    uint64_t signature = mix(mix(op, x->type), (uint64_t)size);
    for (int d = 0; d < x->rank; d++) {
        if (task->dims >> d & 1) {
            outcome->subscripts += is_location(op);
        } else if (x->shape[d] < 0) {
            return SAMESUM_ERR_EXTENT;
        } else {
            overflows |= __builtin_mul_overflow(count, x->shape[d], &count);
            signature = mix(signature, (uint64_t)x->shape[d]);
        }
    }
    if (is_location(op)) {
        size = (int64_t)(outcome->subscripts * sizeof(int64_t));
    } else if (!is_extremum(op)) {
        outcome->parts = type->family == FAMILY_COMPLEX && op != SAMESUM_OP_NORM2 ? 2 : 1;
        outcome->totals = outcome->parts + (op == SAMESUM_OP_MEAN);
        outcome->layout = layout_of(task);
        size = (int64_t)(outcome->parts * type->unit);
    }
    if (overflows || count > MOST_ELEMENTS || __builtin_mul_overflow(count, size, &bytes))
        return SAMESUM_ERR_OVERFLOW;
    outcome->count = (size_t)count;
    outcome->size = (size_t)size;
    outcome->signature = mix(mix(signature, outcome->subscripts), (uint64_t)outcome->layout.words);
    return SAMESUM_SUCCESS;
}

static bool same_shape(const samesum_array *a, const samesum_array *b)
{
    for (int d = 0; d < a->rank; d++)
        if (a->shape[d] != b->shape[d])
            return false;
    return a->rank == b->rank;
}

/* For an array whose type and rank are valid. */
static int check_addresses(const samesum_array *array, const struct type_facts *type)
{
    int64_t count = 1, span = 0, reach;
    uint64_t low_bits = (uintptr_t)array->data;
    bool overflows = false, empty = false;
    for (int d = 0; d < array->rank; d++) {
        int64_t extent = array->shape[d];
        if (extent < 0)
            return SAMESUM_ERR_EXTENT;
        empty |= extent == 0;
        if (extent <= 1)
            continue;
        low_bits |= (uint64_t)array->strides[d];
        overflows |= __builtin_mul_overflow(count, extent, &count) ||
                     __builtin_mul_overflow(array->strides[d], extent, &reach) ||
                     reach == INT64_MIN || __builtin_add_overflow(span, labs(reach), &span);
    }
    if (overflows || count > MOST_ELEMENTS)
        return SAMESUM_ERR_OVERFLOW;
    if (empty)
        return SAMESUM_SUCCESS;
    if (!array->data)
        return SAMESUM_ERR_NULL;
    return low_bits & (smaller(type->unit, sizeof(double)) - 1) ? SAMESUM_ERR_ALIGNMENT
                                                                : SAMESUM_SUCCESS;
}

static int check_operand(const struct task *task, enum operand operand, const samesum_array *array)
{
    const struct type_facts *type = task->types[operand], *x_type = task->outcome.type;
    if (array->error)
        return array->error;
    if (!type)
        return SAMESUM_ERR_TYPE;
    bool fits = same_shape(task->x, array);
    if (operand == OPERAND_Y && (type->family != x_type->family || is_wider_than_double(type)))
        return SAMESUM_ERR_TYPE;
    if (operand == OPERAND_Y && !fits)
        return SAMESUM_ERR_SECOND_ARRAY;
    if (operand == OPERAND_WEIGHTS &&
        (type->family != FAMILY_REAL || is_wider_than_double(type) || is_wider_than_double(x_type)))
        return SAMESUM_ERR_WEIGHTS_TYPE;
    if (operand == OPERAND_MASK && type->family != FAMILY_INTEGER)
        return SAMESUM_ERR_MASK_TYPE;
    if (!fits && array->rank != 0)
        return operand == OPERAND_MASK ? SAMESUM_ERR_MASK_SHAPE : SAMESUM_ERR_WEIGHTS_SHAPE;
    return check_addresses(array, type);
}

static int check_origin(const samesum_array *x)
{
    for (int d = 0; d < x->rank; d++)
        if (x->origin[d] < 0 || x->origin[d] > INT64_MAX - x->shape[d])
            return SAMESUM_ERR_ORIGIN;
    return SAMESUM_SUCCESS;
}

static void swap_axes(struct axis *axes)
{
    struct axis held = axes[0];
    axes[0] = axes[1];
    axes[1] = held;
}

static bool continues(const struct axis *inner, const struct axis *outer)
{
    for (int operand = 0; operand < OPERANDS; operand++)
        if (outer->strides[operand] != inner->strides[operand] * inner->extent)
            return false;
    return true;
}

static void fill_box(struct box *box, const samesum_array *const arrays[OPERANDS], unsigned dims,
                     bool any_order)
{
    const samesum_array *x = arrays[OPERAND_X];
    struct axis *axes = box->axes;
    int found = 0;
    box->count = 1;
    for (int d = x->rank - 1; d >= 0; d--) {
        if (!(dims >> d & 1) || x->shape[d] == 1)
            continue;
        box->count *= (size_t)x->shape[d];
        axes[found].extent = x->shape[d];
        for (int operand = 0; operand < OPERANDS; operand++) {
            const samesum_array *array = arrays[operand];
            axes[found].strides[operand] =
                array && array->rank > 0 && x->shape[d] > 0 ? array->strides[d] : 0;
        }
        for (int i = found++; any_order && i > 0; i--)
            if (labs(axes[i].strides[OPERAND_X]) < labs(axes[i - 1].strides[OPERAND_X]))
                swap_axes(&axes[i - 1]);
    }
    box->rank = found > 0;
    for (int i = 1; i < found; i++) {
        if (continues(&axes[box->rank - 1], &axes[i]))
            axes[box->rank - 1].extent *= axes[i].extent;
        else
            axes[box->rank++] = axes[i];
    }
    for (int i = box->rank; i < 2; i++)
        axes[i] = (struct axis){.extent = 1};
    if (any_order && axes[0].extent < SHORT_ROW && axes[0].extent < axes[1].extent)
        swap_axes(axes);
}

/* A dot's mask and weights may come with either array. */
static bool adopt(const samesum_array **own, const samesum_array *other)
{
    if (!*own)
        *own = other;
    return !other || other == *own;
}

int samesum_private_task_init(struct task *task, samesum_op op, const samesum_array *x,
                              const samesum_array *y, unsigned dims, void *results)
{
    /* Clearing the whole structure would cost a tenth of a short call. */
    struct outcome *outcome = &task->outcome;
    outcome->op = op;
    outcome->parts = outcome->totals = outcome->subscripts = outcome->signature = 0;
    outcome->layout = (struct layout){0};
    outcome->results = results;
    task->x = x;
    if (!x)
        return SAMESUM_ERR_NULL;
    const samesum_array *arrays[OPERANDS] = {x, y, is_extremum(op) ? NULL : x->weights, x->mask};
    bool paired = y ? adopt(&arrays[OPERAND_WEIGHTS], y->weights) &&
                          adopt(&arrays[OPERAND_MASK], y->mask) && is_dot(op)
                    : !is_dot(op);
    for (int operand = 0; operand < OPERANDS; operand++) {
        const samesum_array *array = arrays[operand];
        task->types[operand] = array ? samesum_private_type_facts(array->type) : NULL;
        task->data[operand] = array ? array->data : NULL;
    }
    int error = find_outcome(task, dims);
    if (!error && !paired)
        error = SAMESUM_ERR_SECOND_ARRAY;
    for (int operand = 0; operand < OPERANDS && !error; operand++)
        if (arrays[operand])
            error = check_operand(task, (enum operand)operand, arrays[operand]);
    if (!error && is_location(op))
        error = check_origin(x);
    if (!error && !results && task->outcome.count * task->outcome.size > 0)
        error = SAMESUM_ERR_NULL;
    if (error)
        return error;

    bool selects_nothing = false;
    if (arrays[OPERAND_MASK] && arrays[OPERAND_MASK]->rank == 0) {
        size_t size = task->types[OPERAND_MASK]->unit;
        selects_nothing = memcmp(task->data[OPERAND_MASK], &(int64_t){0}, size) == 0;
        task->types[OPERAND_MASK] = NULL;
    }
    fill_box(&task->kept, arrays, ~task->dims, false);
    fill_box(&task->reduced, arrays, task->dims, !is_location(op));
    if (selects_nothing)
        task->reduced.count = 0;
    return SAMESUM_SUCCESS;
}
