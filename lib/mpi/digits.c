/* Digits: each value becomes an exact fixed-point sum, and MPI adds those as integers in any order.
 * For exact sums in nonblocking calls, once the sums are smaller than everyone's rows.
 *
 * Cost for n bytes of doubles on P ranks: log P latencies, 2 x 74 n bytes. */
#include "core/exact.h"
#include "transport.h"

#include <limits.h>

_Static_assert(INT_MAX <= INT64_MAX >> DIGIT_BITS, "one digit from each rank must not overflow");

static struct layout layout_of(const struct plan *plan)
{
    struct format format = plan->type.element.real->format;
    int lowest = format_lowest_exponent(format);
    return (struct layout){lowest, EXACT_WORDS(lowest, 1 << (format.exponent_bits - 1))};
}

static size_t words_per_column(const struct plan *plan)
{
    return element_summands(plan->type.element) * (size_t)layout_of(plan).words;
}

/* The scratch holds this rank's sums, a count for each rank, and the totals. In that order the two
 * buffers differ even when empty, which Open MPI demands. */
static int64_t *own_sums(const struct step *step)
{
    return (int64_t *)(void *)step->scratch;
}

static int *rank_counts(const struct step *step)
{
    return (int *)(void *)(own_sums(step) + step->plan->columns * words_per_column(step->plan));
}

static int64_t *totals(const struct step *step)
{
    return (int64_t *)(void *)((char *)rank_counts(step) + rank_arrays_bytes(step->plan, 1));
}

static struct appetite appetite(const struct plan *plan)
{
    return (struct appetite){plan->columns, rank_arrays_bytes(plan, 1),
                             2 * words_per_column(plan) * sizeof(int64_t)};
}

static void prepare(const struct step *step)
{
    const struct plan *plan = step->plan;
    struct format format = plan->type.element.real->format;
    struct layout layout = layout_of(plan);
    size_t values = plan->row ? plan->columns * element_summands(plan->type.element) : 0;
    int64_t *sum = own_sums(step);
    for (size_t i = 0; i < values; i++, sum += layout.words) {
        memset(sum, 0, (size_t)layout.words * sizeof *sum);
        exact_add(sum, layout, format_read(format, plan->row + i * format.size), 1);
    }
}

static int launch(const struct step *step)
{
    const struct plan *plan = step->plan;
    const struct call *call = &plan->call;
    int64_t *send = own_sums(step), *recv = totals(step);
    int words = (int)(plan->columns * words_per_column(plan));
    if (call->collective == ALLREDUCE)
        return LAUNCH(call, Allreduce, allreduce, send, recv, words, MPI_INT64_T, MPI_SUM);
    if (call->collective == REDUCE)
        return LAUNCH(call, Reduce, reduce, send, recv, words, MPI_INT64_T, MPI_SUM, call->root);
    if (call->collective == SCAN)
        return LAUNCH(call, Scan, scan, send, recv, words, MPI_INT64_T, MPI_SUM);
    if (call->collective == EXSCAN)
        return LAUNCH(call, Exscan, exscan, send, recv, words, MPI_INT64_T, MPI_SUM);
    int *counts = rank_counts(step);
    for (size_t rank = 0; rank < plan->local_ranks; rank++)
        counts[rank] =
            (int)((size_t)plan_count_for(plan, rank) * plan->type.repeat * words_per_column(plan));
    return LAUNCH(call, Reduce_scatter, reduce_scatter, send, recv, counts, MPI_INT64_T, MPI_SUM);
}

static int finish(const struct step *step)
{
    const struct plan *plan = step->plan;
    struct format format = plan->type.element.real->format;
    struct layout layout = layout_of(plan);
    const int64_t *sum = totals(step);
    size_t values = plan->needed.count * element_summands(plan->type.element);
    for (size_t i = 0; i < values; i++, sum += layout.words)
        samesum_private_format_write(format, samesum_private_exact_value(sum, layout),
                                     (char *)plan->call.recv + i * format.size);
    return MPI_SUCCESS;
}

const struct transport ssum_digits = {appetite, prepare, launch, finish};
