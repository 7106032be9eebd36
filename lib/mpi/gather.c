/* Gather: every rank that needs a result receives all the rows, indexed by rank, and combines the
 * columns that it needs.
 *
 * Cost for n bytes on P ranks: log P latencies, P n bytes, P n of arithmetic. */
#include "transport.h"

static struct appetite appetite(const struct plan *plan)
{
    return (struct appetite){plan->columns, 0, plan->most_rows * plan->size};
}

static int launch(const struct step *step)
{
    const struct plan *plan = step->plan;
    const char *row = plan->row ? plan->row + step->window.first * plan->size : NULL;
    int width = (int)step->window.count;
    MPI_Datatype base = plan->type.base;
    if (plan->call.collective == REDUCE)
        return LAUNCH(&plan->call, Gather, gather, row, width, base, step->scratch, width, base,
                      plan->call.root);
    return LAUNCH(&plan->call, Allgather, allgather, row, width, base, step->scratch, width, base);
}

static int finish(const struct step *step)
{
    const struct plan *plan = step->plan;
    struct range own = intersect(step->window, plan->needed);
    if (own.count > 0)
        plan_combine(plan, step->scratch + (own.first - step->window.first) * plan->size,
                     plan->needed_rows, own.count, step->window.count,
                     (char *)plan->call.recv + (own.first - plan->needed.first) * plan->size);
    return MPI_SUCCESS;
}

const struct transport ssum_gather = {appetite, NULL, launch, finish};
