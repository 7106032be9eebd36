/* A reduction over endpoints: a matrix with one row for each. Short rows are gathered whole by
 * every process. Long ones are cut into one slice for each process, which combines it for all.
 *
 * Cost for n bytes on E endpoints in P processes: gathered, log P latencies and E n bytes; sliced,
 * P latencies and (E / P + 1) n bytes. */
#include "endpoint.h"
#include "error.h"
#include "settings.h"
#include "trace/reduction.h"
#include "types.h"

#include <limits.h>
#include <stdlib.h>

enum { SMALLEST_SLICED_ROW = 4096, STEP_BYTES = 256 << 10, LEAST_SLICE_BYTES = 256 };

struct crew_plan {
    struct crew *crew;
    struct call call; /* the first member's; its type is that of one item */
    size_t items;     /* in a row */
    size_t extent;    /* bytes from one item to the next */
    size_t unpadded;  /* bytes in an item less its padding, which may be another variable */
    bool scans, ours; /* ours: samesum combines the items, and not MPI_Reduce_local */
    struct element element;
    enum column_method method;
};

static const char *row_of(const struct samesum_endpoint *member)
{
    return member->call.send == MPI_IN_PLACE ? member->call.recv : member->call.send;
}

/* How many leading rows make an endpoint's result; 0 if it gets none. */
static size_t rows_for(const struct crew_plan *plan, int rank)
{
    if (plan->scans)
        return (size_t)rank + (plan->call.collective == SCAN);
    return plan->call.collective == ALLREDUCE || plan->call.root == rank ? (size_t)plan->crew->size
                                                                         : 0;
}

static int refuse(const struct crew_plan *plan, int code, const char *cause)
{
    ssum_raise(plan->crew->comm, code, plan->call.name, "%s", cause);
    return code;
}

static int check_members(const struct crew_plan *plan)
{
    const struct call *first = &plan->call;
    if (first->count < 0)
        return refuse(plan, MPI_ERR_COUNT, "the count is negative");
    if (first->root < 0 || first->root >= plan->crew->size)
        return refuse(plan, MPI_ERR_ROOT, "the root is not the rank of an endpoint");
    if (first->type == MPI_DATATYPE_NULL || first->op == MPI_OP_NULL)
        return refuse(plan, first->op == MPI_OP_NULL ? MPI_ERR_OP : MPI_ERR_TYPE,
                      "the datatype or the operation is null");
    for (int i = 0; i < plan->crew->count; i++) {
        const struct samesum_endpoint *member = &plan->crew->members[i];
        const struct call *call = &member->call;
        if (call->collective != first->collective || call->count != first->count ||
            call->type != first->type || call->op != first->op || call->root != first->root)
            return refuse(plan, MPI_ERR_ARG, "the endpoints of this process made different calls");
        bool lacks_recv = !call->recv || call->recv == MPI_IN_PLACE;
        bool needs_recv = rows_for(plan, member->rank) > 0 || call->send == MPI_IN_PLACE;
        if (first->count > 0 && (!call->send || (needs_recv && lacks_recv)))
            return refuse(plan, MPI_ERR_BUFFER, "a buffer is NULL, or a misplaced MPI_IN_PLACE");
    }
    return MPI_SUCCESS;
}

static int plan_items(struct crew_plan *plan)
{
    samesum_mode mode;
    RETURN_IF_ERROR(samesum_comm_get_mode(plan->crew->comm, &mode));
    plan->items = (size_t)plan->call.count;
    enum operation operation = operation_of(plan->call.op);
    struct datatype type;
    if (operation != OP_COUNT && ssum_describe_type(plan->call.type, &type)) {
        if (!element_supports(type.element, operation))
            return refuse(plan, MPI_ERR_OP, "the operation is not defined for the datatype");
        plan->ours = mode != SAMESUM_MODE_NATIVE;
        plan->element = type.element;
        plan->method = method_of(mode);
        plan->call.type = type.base;
        plan->items *= type.repeat;
    }
    int size;
    MPI_Aint first, extent, true_first, true_extent;
    RETURN_IF_ERROR(MPI_Type_size(plan->call.type, &size));
    RETURN_IF_ERROR(MPI_Type_get_extent(plan->call.type, &first, &extent));
    RETURN_IF_ERROR(MPI_Type_get_true_extent(plan->call.type, &true_first, &true_extent));
    bool is_pair = operation == OP_MAXLOC || operation == OP_MINLOC;
    if (first != 0 || true_first != 0 || true_extent > extent || (size != extent && !is_pair))
        return refuse(plan, MPI_ERR_TYPE, "the datatype has gaps");
    plan->extent = (size_t)extent;
    plan->unpadded = (size_t)true_extent;
    return MPI_SUCCESS;
}

/* Combines the first `rows` rows of `width` items, which lie `stride` items apart. */
static int combine(const struct crew_plan *plan, const char *matrix, size_t rows, size_t width,
                   size_t stride, char *results)
{
    if (rows == 0 || width == 0)
        return MPI_SUCCESS;
    if (plan->ours) {
        ssum_combine(plan->element, operation_of(plan->call.op), plan->method,
                     (struct matrix){matrix, rows, width, stride}, results);
        return MPI_SUCCESS;
    }
    /* MPI_Reduce_local puts its input on the left. */
    memcpy(results, matrix + (rows - 1) * stride * plan->extent, width * plan->extent);
    for (size_t row = rows - 1; row-- > 0;)
        RETURN_IF_ERROR(MPI_Reduce_local(matrix + row * stride * plan->extent, results, (int)width,
                                         plan->call.type, plan->call.op));
    return MPI_SUCCESS;
}

/* Items first to end - 1, in slices of `width`, of which the last ones may be short or empty. */
struct crew_step {
    size_t first, end, slices, width;
    char *local;   /* for each slice, a row for each member */
    char *matrix;  /* this process's slice: a row for each endpoint */
    char *results; /* the same shape */
};

static size_t items_in_slice(const struct crew_step *step, size_t slice)
{
    size_t start = step->first + slice * step->width, left = step->end - start;
    return start >= step->end ? 0 : left < step->width ? left : step->width;
}

static void copy_items(const struct crew_plan *plan, char *to, const char *from, size_t items)
{
    if (plan->unpadded == plan->extent)
        memcpy(to, from, items * plan->extent);
    else
        for (size_t i = 0; i < items; i++)
            memcpy(to + i * plan->extent, from + i * plan->extent, plan->unpadded);
}

/* Copies the members' rows into `local`, or their results out of it. */
static void copy_slices(const struct crew_plan *plan, const struct crew_step *step, bool inward)
{
    size_t members = (size_t)plan->crew->count;
    for (size_t slice = 0; slice < step->slices && items_in_slice(step, slice) > 0; slice++) {
        size_t offset = (step->first + slice * step->width) * plan->extent;
        size_t items = items_in_slice(step, slice);
        for (size_t i = 0; i < members; i++) {
            const struct samesum_endpoint *member = &plan->crew->members[i];
            size_t row = inward || plan->scans ? slice * members + i : slice;
            char *staged = step->local + row * step->width * plan->extent;
            if (inward)
                copy_items(plan, staged, row_of(member) + offset, items);
            else if (rows_for(plan, member->rank) > 0)
                copy_items(plan, (char *)member->call.recv + offset, staged, items);
        }
    }
}

static int run_step(const struct crew_plan *plan, const struct crew_step *step)
{
    const struct crew *crew = plan->crew;
    MPI_Datatype type = plan->call.type;
    size_t processes = (size_t)crew->processes, row_bytes = step->width * plan->extent;
    int *rows = crew->message_arrays, *row_offsets = rows + processes;
    int *slices = row_offsets + processes, *slice_offsets = slices + processes;
    int width = (int)step->width;
    for (int p = 0; p < crew->processes; p++) {
        rows[p] = crew->counts[p] * width;
        row_offsets[p] = crew->first_ranks[p] * width;
        slices[p] = crew->count * width;
        slice_offsets[p] = step->slices > 1 ? p * slices[p] : 0;
    }
    copy_slices(plan, step, true);
    bool sliced = step->slices > 1;
    RETURN_IF_ERROR(sliced ? MPI_Alltoallv(step->local, slices, slice_offsets, type, step->matrix,
                                           rows, row_offsets, type, crew->comm)
                           : MPI_Allgatherv(step->local, slices[0], type, step->matrix, rows,
                                            row_offsets, type, crew->comm));

    /* A scan has a result for each endpoint that this process works for, and the rest have one. */
    int first_rank = sliced ? 0 : crew->members[0].rank;
    int results = !plan->scans ? 1 : sliced ? crew->size : crew->count;
    size_t own_items = items_in_slice(step, sliced ? (size_t)crew->process : 0);
    for (int i = 0; i < results; i++)
        RETURN_IF_ERROR(combine(plan, step->matrix,
                                plan->scans ? rows_for(plan, first_rank + i) : (size_t)crew->size,
                                own_items, step->width,
                                (sliced ? step->results : step->local) + (size_t)i * row_bytes));
    if (sliced)
        RETURN_IF_ERROR(
            plan->scans
                ? MPI_Alltoallv(step->results, rows, row_offsets, type, step->local, slices,
                                slice_offsets, type, crew->comm)
                : MPI_Allgather(step->results, width, type, step->local, width, type, crew->comm));
    copy_slices(plan, step, false);
    return MPI_SUCCESS;
}

/* The steps depend only on values that all processes share. */
static int run_steps(const struct crew_plan *plan)
{
    if (plan->items == 0 || plan->extent == 0)
        return MPI_SUCCESS;
    struct crew *crew = plan->crew;
    size_t size = (size_t)crew->size;
    bool sliced = plan->items * plan->extent >= SMALLEST_SLICED_ROW;
    struct crew_step step = {.slices = sliced ? (size_t)crew->processes : 1};
    size_t slice_bytes =
        STEP_BYTES / size < LEAST_SLICE_BYTES ? LEAST_SLICE_BYTES : STEP_BYTES / size;
    size_t widest = (slice_bytes + plan->extent - 1) / plan->extent;
    step.width = (plan->items + step.slices - 1) / step.slices;
    step.width = step.width < widest ? step.width : widest;

    size_t row_bytes = step.width * plan->extent, local_rows = step.slices * (size_t)crew->count;
    size_t bytes = (local_rows + 2 * size) * row_bytes;
    if (bytes > crew->scratch_bytes) {
        free(crew->scratch);
        bool counts_fit = (local_rows + size) * step.width <= INT_MAX;
        crew->scratch = counts_fit ? calloc(bytes, 1) : NULL;
        crew->scratch_bytes = crew->scratch ? bytes : 0;
        if (!crew->scratch)
            return refuse(plan, MPI_ERR_NO_MEM, "cannot allocate a row for each endpoint");
    }
    step.local = crew->scratch;
    step.matrix = step.local + local_rows * row_bytes;
    step.results = step.matrix + size * row_bytes;
    for (; step.first < plan->items; step.first = step.end) {
        size_t end = step.first + step.slices * step.width;
        step.end = end < plan->items ? end : plan->items;
        RETURN_IF_ERROR(run_step(plan, &step));
    }
    return MPI_SUCCESS;
}

/* A process makes one record, in which its endpoints' values are terms and their results lie end
 * to end. So the record of the whole job does not depend on how the endpoints are split. */
static int run_traced(const struct crew_plan *plan, const void *caller)
{
    const struct crew *crew = plan->crew;
    const struct samesum_endpoint *end = crew->members + crew->count, *member;
    if (!plan->element.real) {
        ssum_trace_escape(&plan->call, caller);
        return run_steps(plan);
    }
    struct trace_subject subject = ssum_trace_subject(&plan->call, plan->element);
    subject.level = TRACE_TERMS;
    struct trace_record *record = samesum_private_trace_begin(&subject, crew->comm, caller);
    for (member = crew->members; record && member < end; member++)
        samesum_private_trace_terms(record, subject.type, row_of(member), (ptrdiff_t)plan->extent,
                                    NULL, 0, plan->items);
    int code = run_steps(plan);
    end = plan->call.collective == ALLREDUCE ? crew->members + 1 : end;
    for (member = crew->members; record && code == MPI_SUCCESS && member < end; member++)
        if (rows_for(plan, member->rank) > 0)
            samesum_private_trace_results(record, member->call.recv, TRACE_CONTIGUOUS, plan->items);
    return trace_end(record, code, NULL, 0);
}

int ssum_crew_reduce(struct crew *crew)
{
    struct crew_plan plan = {.crew = crew, .call = crew->members[0].call};
    plan.scans = plan.call.collective == SCAN || plan.call.collective == EXSCAN;
    RETURN_IF_ERROR(check_members(&plan));
    RETURN_IF_ERROR(plan_items(&plan));
    return trace_is_on() ? run_traced(&plan, __builtin_return_address(0)) : run_steps(&plan);
}
