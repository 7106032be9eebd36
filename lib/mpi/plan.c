#include "plan.h"
#include "error.h"

static int refuse(const struct plan *plan, int code, const char *cause)
{
    return ssum_raise(plan->call.comm, code, plan->call.name, "%s", cause);
}

static int plan_ranks(struct plan *plan)
{
    RETURN_IF_ERROR(ssum_comm_state(plan->call.comm, plan->call.name, &plan->state));
    plan->inter = plan->state->inter;
    plan->rank = (int)plan->state->whole.rank;
    plan->local_ranks = plan->state->whole.size;
    plan->rows = plan->state->remote_size;
    plan->most_rows = plan->local_ranks > plan->rows ? plan->local_ranks : plan->rows;
    plan->needed_rows = plan_rows_for(plan, (size_t)plan->rank);
    if (plan->inter && plan_scans(plan))
        return refuse(plan, MPI_ERR_COMM, "a scan is not defined on an intercommunicator");
    return MPI_SUCCESS;
}

static int plan_columns(struct plan *plan)
{
    if (plan->call.collective == REDUCE_SCATTER && !plan->call.counts)
        return refuse(plan, MPI_ERR_COUNT, "the array of counts is NULL");
    size_t blocks = plan_scatters(plan) ? plan->local_ranks : 1;
    size_t own_block = plan_scatters(plan) ? (size_t)plan->rank : 0;
    plan->columns = plan->widest_need = 0;
    for (size_t block = 0; block < blocks; block++) {
        MPI_Count count = plan_count_for(plan, block);
        size_t first = plan->columns, width, bytes;
        if (count < 0)
            return refuse(plan, MPI_ERR_COUNT, "a count is negative");
        if (__builtin_mul_overflow(count, plan->type.repeat, &width) ||
            __builtin_add_overflow(first, width, &plan->columns) ||
            __builtin_mul_overflow(plan->columns, plan->size, &bytes))
            return refuse(plan, MPI_ERR_COUNT, "the count is too large for any buffer");
        if (block == own_block)
            plan->needed = (struct range){first, width};
        plan->widest_need = width > plan->widest_need ? width : plan->widest_need;
    }
    return MPI_SUCCESS;
}

static int plan_buffers(struct plan *plan)
{
    const struct call *call = &plan->call;
    bool sends = true, has_recv = true;
    if (call->collective == REDUCE) {
        bool in_root_group = plan->inter && (call->root == MPI_ROOT || call->root == MPI_PROC_NULL);
        if (!in_root_group && (call->root < 0 || (size_t)call->root >= plan->rows))
            return refuse(plan, MPI_ERR_ROOT, "the root is not a rank of the communicator");
        sends = !in_root_group;
        has_recv = call->root == (plan->inter ? MPI_ROOT : plan->rank);
    }
    if (!has_recv || plan->needed_rows == 0)
        plan->needed.count = 0;

    bool in_place = sends && call->send == MPI_IN_PLACE;
    if ((in_place && (plan->inter || !has_recv)) || (has_recv && call->recv == MPI_IN_PLACE))
        return refuse(plan, MPI_ERR_BUFFER, "MPI_IN_PLACE is not allowed here");
    plan->row = !sends ? NULL : in_place ? call->recv : call->send;
    if (sends && plan->columns > 0 && !plan->row)
        return refuse(plan, MPI_ERR_BUFFER, "the buffer to send is NULL");
    if (plan->needed.count > 0 && !call->recv)
        return refuse(plan, MPI_ERR_BUFFER, "the buffer to receive into is NULL");
    /* Aliased buffers work, so refuse only those that every MPI library refuses. */
    if (call->collective == ALLREDUCE && call->count > 1 && call->send == call->recv)
        return refuse(plan, MPI_ERR_BUFFER, "the buffers are the same; use MPI_IN_PLACE");
    return MPI_SUCCESS;
}

int ssum_plan(struct plan *plan)
{
    if (plan->call.form != BLOCKING && !plan->call.request)
        return refuse(plan, MPI_ERR_ARG, "the pointer to the request is NULL");
    plan->size = plan->type.element.real->sizes[plan->type.element.shape];
    RETURN_IF_ERROR(plan_ranks(plan));
    RETURN_IF_ERROR(plan_columns(plan));
    return plan_buffers(plan);
}
