/* The public forms of MPI's reductions and of its calls on requests. */
#include "requests.h"
#include "signatures.h"

#define DEFINE_REDUCTION(ours, theirs, collective, shape, form, Count)                             \
    int samesum_##ours(PARAMETERS(shape, form, Count))                                             \
    {                                                                                              \
        int code = samesum_private_reduce(&(struct call)CALL(__func__, collective, shape, form));  \
        return code == PASS_TO_MPI ? theirs(ARGUMENTS(shape, form)) : code;                        \
    }
EACH_REDUCTION(DEFINE_REDUCTION)

#define DEFINE_REQUEST_CALL(ours, theirs, intent, count, requests, parameters, arguments)          \
    int samesum_##ours parameters                                                                  \
    {                                                                                              \
        struct pending *claimed = requests_claim(intent, count, requests);                         \
        int code = theirs arguments;                                                               \
        samesum_private_requests_release(intent, claimed, requests);                               \
        return code;                                                                               \
    }
EACH_REQUEST_CALL(DEFINE_REQUEST_CALL)
