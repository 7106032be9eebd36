/* Digits: each value becomes a state that loses nothing, and MPI reduces the states in any order
 * with the call's own collective. The state of a sum is its fixed-point digits, added as integers;
 * an extremum is its own. For exact sums and extrema, in every collective and form.
 *
 * Cost for n bytes on P ranks: log P latencies; 2 x 74 n bytes for sums of doubles, 2 n for
 * extrema.
 */
#include "core/exact.h"
#include "operations.h"
#include "transport.h"

#include <limits.h>

_Static_assert(INT_MAX <= INT64_MAX >> DIGIT_BITS, "one digit from each rank must not overflow");

static struct layout layout_of(const struct plan *plan)
{
    struct format format = plan->type.element.real->format;
    int lowest = format_lowest_exponent(format);
    return (struct layout){lowest, EXACT_WORDS(lowest, 1 << (format.exponent_bits - 1))};
}

static size_t items_per_column(const struct plan *plan)
{
    return plan->operation == OP_SUM
               ? element_summands(plan->type.element) * (size_t)layout_of(plan).words
               : 1;
}

static size_t bytes_per_column(const struct plan *plan)
{
    return items_per_column(plan) * (plan->operation == OP_SUM ? sizeof(int64_t) : plan->size);
}

/* The scratch holds this rank's states, a count for each rank, and the totals. In that order the
 * two buffers differ even when empty, which Open MPI demands. */
static char *rank_counts(const struct step *step)
{
    return step->scratch + step->columns.count * bytes_per_column(step->plan);
}

static char *totals(const struct step *step)
{
    return rank_counts(step) + rank_arrays_bytes(step->plan, 1);
}

static struct appetite appetite(const struct plan *plan)
{
    return (struct appetite){.extent = plan->columns,
                             .fixed = rank_arrays_bytes(plan, 1),
                             .per_column = 2 * bytes_per_column(plan)};
}

static void prepare(const struct step *step)
{
    const struct plan *plan = step->plan;
    size_t width = plan->row ? step->columns.count : 0;
    if (plan->operation != OP_SUM) { /* makes NaNs canonical, in case no other row meets this one */
        plan_combine(plan, step_row(step), 1, width, width, step->scratch);
        return;
    }
    struct format format = plan->type.element.real->format;
    struct layout layout = layout_of(plan);
    int64_t *sum = memset(step->scratch, 0, width * bytes_per_column(plan));
    for (size_t i = 0; i < width * element_summands(plan->type.element); i++, sum += layout.words)
        exact_add(sum, layout, format_read(format, step_row(step) + i * format.size), 1);
}

static int launch(const struct step *step)
{
    const struct plan *plan = step->plan;
    const struct call *call = &plan->call;
    char *send = step->scratch, *recv = totals(step);
    int items = (int)(step->columns.count * items_per_column(plan));
    MPI_Datatype type = plan->operation == OP_SUM ? MPI_INT64_T : plan->type.base;
    MPI_Op op = plan->operation == OP_SUM ? MPI_SUM : ssum_extremum_op(plan->operation);
    if (call->collective == ALLREDUCE)
        return LAUNCH(call, call->comm, Allreduce, allreduce, send, recv, items, type, op);
    if (call->collective == REDUCE)
        return LAUNCH(call, call->comm, Reduce, reduce, send, recv, items, type, op, call->root);
    if (call->collective == SCAN)
        return LAUNCH(call, call->comm, Scan, scan, send, recv, items, type, op);
    if (call->collective == EXSCAN)
        return LAUNCH(call, call->comm, Exscan, exscan, send, recv, items, type, op);
    int *counts = (int *)(void *)rank_counts(step);
    struct range need = {0, 0};
    for (size_t rank = 0; rank < plan->local_ranks; rank++) {
        need = (struct range){need.first + need.count,
                              (size_t)plan_count_for(plan, rank) * plan->type.repeat};
        counts[rank] = (int)(intersect(need, step->columns).count * items_per_column(plan));
    }
    return LAUNCH(call, call->comm, Reduce_scatter, reduce_scatter, send, recv, counts, type, op);
}

static int finish(const struct step *step)
{
    const struct plan *plan = step->plan;
    struct range own = intersect(step->columns, plan->needed);
    if (own.count == 0)
        return MPI_SUCCESS;
    char *results = plan_result(plan, own.first);
    if (plan->operation != OP_SUM) {
        element_copy(plan->type.element, results, totals(step), own.count);
        return MPI_SUCCESS;
    }
    struct format format = plan->type.element.real->format;
    struct layout layout = layout_of(plan);
    const int64_t *sum = (const int64_t *)(void *)totals(step);
    for (size_t i = 0; i < own.count * element_summands(plan->type.element); i++)
        samesum_private_format_write(
            format, samesum_private_exact_value(sum + i * (size_t)layout.words, layout),
            results + i * format.size);
    return MPI_SUCCESS;
}

const struct transport ssum_digits = {appetite, prepare, launch, finish};
