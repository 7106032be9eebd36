/* Gather: every rank that needs a result receives all the rows, indexed by rank, and combines the
 * columns that it needs.
 *
 * Cost for n bytes on P ranks: log P latencies, P n bytes, P n of arithmetic. */
#include "transport.h"

/* The scratch holds a persistent call's counts and offsets, then the rows. */
static size_t rows_offset(const struct plan *plan)
{
    return plan->call.form == PERSISTENT ? rank_arrays_bytes(plan, 2) : 0;
}

static struct appetite appetite(const struct plan *plan)
{
    return (struct appetite){.extent = plan->columns,
                             .fixed = rows_offset(plan),
                             .per_column = plan->most_rows * plan->size};
}

/* MPICH 4.0 truncates long gathers of padded elements, so send unpadded ones of their size. */
static MPI_Datatype unpadded(MPI_Datatype base)
{
    return base == MPI_DOUBLE_INT        ? MPI_C_DOUBLE_COMPLEX
           : base == MPI_LONG_DOUBLE_INT ? MPI_C_LONG_DOUBLE_COMPLEX
                                         : base;
}

/* MPICH 4.0's persistent gather reads the root's row when it is made, and its all-gather is right
 * only at the first start. These forms have neither fault. */
static int launch_persistent(const struct step *step, int width, MPI_Datatype base)
{
    const struct plan *plan = step->plan;
    const struct call *call = &plan->call;
    int *counts = (int *)(void *)step->scratch, *offsets = counts + plan->rows;
    char *rows = step->scratch + rows_offset(plan);
    for (int rank = 0; rank < (int)plan->rows; rank++) {
        counts[rank] = width;
        offsets[rank] = rank * width;
    }
    if (call->collective == REDUCE)
        return LAUNCH(call, call->comm, Gatherv, gatherv, step_row(step), width, base, rows, counts,
                      offsets, base, call->root);
    return LAUNCH(call, call->comm, Allgatherv, allgatherv, step_row(step), width, base, rows,
                  counts, offsets, base);
}

static int launch(const struct step *step)
{
    const struct call *call = &step->plan->call;
    int width = (int)step->columns.count;
    MPI_Datatype base = unpadded(step->plan->type.base);
    if (call->form == PERSISTENT)
        return launch_persistent(step, width, base);
    if (call->collective == REDUCE)
        return LAUNCH(call, call->comm, Gather, gather, step_row(step), width, base, step->scratch,
                      width, base, call->root);
    return LAUNCH(call, call->comm, Allgather, allgather, step_row(step), width, base,
                  step->scratch, width, base);
}

static int finish(const struct step *step)
{
    step_combine(step, step->scratch + rows_offset(step->plan), step->columns.count);
    return MPI_SUCCESS;
}

const struct transport ssum_gather = {appetite, NULL, launch, finish};
