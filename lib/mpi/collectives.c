/* The public forms of MPI's reductions and of its calls on requests. */
#include "requests.h"
#include "signatures.h"
#include "trace/reduction.h"

#define DEFINE_REDUCTION(ours, theirs, collective, shape, form, Count)                             \
    int samesum_##ours(PARAMETERS(shape, form, Count))                                             \
    {                                                                                              \
        const struct call call = CALL(__func__, collective, shape, form);                          \
        TRACE_CALL_BEGIN(traced, &call)                                                            \
        int code = samesum_private_reduce(&call);                                                  \
        return trace_call_end(traced,                                                              \
                              code == PASS_TO_MPI ? theirs(ARGUMENTS(shape, form)) : code);        \
    }
EACH_REDUCTION(DEFINE_REDUCTION)

#define DEFINE_REQUEST_CALL(ours, theirs, intent, count, requests, parameters, arguments)          \
    int samesum_##ours parameters                                                                  \
    {                                                                                              \
        struct pending *claimed = requests_claim(intent, count, requests);                         \
        int code = theirs arguments;                                                               \
        return samesum_private_requests_release(intent, claimed, requests, code);                  \
    }
EACH_REQUEST_CALL(DEFINE_REQUEST_CALL)
