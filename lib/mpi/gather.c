/* Gather: every rank that needs a result receives all the rows, indexed by rank, and combines the
 * columns that it needs.
 *
 * Cost for n bytes on P ranks: log P latencies, P n bytes, P n of arithmetic. */
#include "transport.h"

static struct appetite appetite(const struct plan *plan)
{
    return (struct appetite){.extent = plan->columns, .per_column = plan->most_rows * plan->size};
}

static int launch(const struct step *step)
{
    const struct call *call = &step->plan->call;
    int width = (int)step->columns.count;
    MPI_Datatype base = step->plan->type.base;
    if (call->collective == REDUCE)
        return LAUNCH(call, call->comm, Gather, gather, step_row(step), width, base, step->scratch,
                      width, base, call->root);
    return LAUNCH(call, call->comm, Allgather, allgather, step_row(step), width, base,
                  step->scratch, width, base);
}

static int finish(const struct step *step)
{
    step_combine(step, step->scratch, step->columns.count);
    return MPI_SUCCESS;
}

const struct transport ssum_gather = {appetite, NULL, launch, finish};
