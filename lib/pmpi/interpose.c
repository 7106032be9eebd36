/* The replacements for MPI's reductions and for its calls on requests. */
#include "mpi/requests.h"
#include "tally.h"
#include "trace/reduction.h"

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): each mpi.h has its own names

#define DEFINE_REDUCTION(ours, name, collective, shape, form, Count)                               \
    SAMESUM_API int name(PARAMETERS(shape, form, Count))                                           \
    {                                                                                              \
        TRACE_CALL_BEGIN(traced, &(struct call)CALL(#name, collective, shape, form))               \
        int64_t started = tally_clock();                                                           \
        enum fate fate = FATE_ORDER_FREE;                                                          \
        int code = is_common_integer(type)                                                         \
                       ? PASS_TO_MPI                                                               \
                       : offer(&(struct call)CALL(#name, collective, shape, form), &fate);         \
        if (code == PASS_TO_MPI)                                                                   \
            code = NEXT(name)(ARGUMENTS(shape, form));                                             \
        tally(ENTRY_##name, fate, started);                                                        \
        return trace_call_end(traced, code);                                                       \
    }                                                                                              \
    ALSO_AS_PMPI(name)

static int offer(const struct call *call, enum fate *fate)
{
    int code = samesum_private_reduce(call);
    *fate =
        code == PASS_TO_MPI ? samesum_private_fate_of_passed(call->type, call->op) : FATE_HANDLED;
    return code;
}

EACH_REDUCTION(DEFINE_REDUCTION)

#define DEFINE_ONE_SIDED(name, parameters, arguments)                                              \
    SAMESUM_API int name parameters                                                                \
    {                                                                                              \
        int64_t started = tally_clock();                                                           \
        int code = NEXT(name) arguments;                                                           \
        enum fate fate = one_sided_fate(type, op);                                                 \
        tally(ENTRY_##name, fate, started);                                                        \
        if (fate == FATE_ONE_SIDED)                                                                \
            trace_one_sided(#name);                                                                \
        return code;                                                                               \
    }                                                                                              \
    ALSO_AS_PMPI(name)

static enum fate one_sided_fate(MPI_Datatype type, MPI_Op op)
{
    bool order_free =
        is_common_integer(type) || samesum_private_fate_of_passed(type, op) == FATE_ORDER_FREE;
    return order_free ? FATE_ORDER_FREE : FATE_ONE_SIDED;
}

EACH_ONE_SIDED(DEFINE_ONE_SIDED)

#define DEFINE_DUPLICATION(name, parameters, arguments)                                            \
    SAMESUM_API int name parameters                                                                \
    {                                                                                              \
        int code = NEXT(name) arguments;                                                           \
        return code == MPI_SUCCESS ? samesum_private_watch_duplication(#name, *request) : code;    \
    }                                                                                              \
    ALSO_AS_PMPI(name)

EACH_DUPLICATION(DEFINE_DUPLICATION)

/* These count as handled only when they are given the request of a reduction. */
#define DEFINE_REQUEST_CALL(ours, name, intent, count, requests, parameters, arguments)            \
    SAMESUM_API int name parameters                                                                \
    {                                                                                              \
        struct pending *claimed = requests_claim(intent, count, requests);                         \
        if (!claimed)                                                                              \
            return NEXT(name) arguments;                                                           \
        int64_t started = tally_clock();                                                           \
        int code = NEXT(name) arguments;                                                           \
        code = samesum_private_requests_release(intent, claimed, requests, code);                  \
        tally(ENTRY_##name, FATE_HANDLED, started);                                                \
        return code;                                                                               \
    }                                                                                              \
    ALSO_AS_PMPI(name)

EACH_REQUEST_CALL(DEFINE_REQUEST_CALL)
EACH_STATUS_CALL(DEFINE_REQUEST_CALL)

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
