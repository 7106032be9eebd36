/* Tracing of MPI's own reductions, whether samesum or the MPI library makes them. */
#ifndef SAMESUM_TRACE_REDUCTION_H
#define SAMESUM_TRACE_REDUCTION_H

#include "hooks.h"
#include "mpi/call.h"
#include "mpi/element.h"

struct traced_call;

/* Sets *traced, perhaps to NULL, and returns an MPI error code. After an error, which has been
 * raised, the call must not be made. */
SAMESUM_API int samesum_private_trace_call_begin(const struct call *call, const void *caller,
                                                 struct traced_call **traced);

/* Follows the call, and returns its code. */
SAMESUM_API int samesum_private_trace_call_end(struct traced_call *traced, int code);

/* Returns from the enclosing function on an error. */
#define TRACE_CALL_BEGIN(traced, call)                                                             \
    struct traced_call *traced = NULL; /* NOLINT(bugprone-macro-parentheses) */                    \
    if (trace_is_on()) {                                                                           \
        struct traced_call *begun;                                                                 \
        int refusal = samesum_private_trace_call_begin(call, __builtin_return_address(0), &begun); \
        if (refusal != MPI_SUCCESS)                                                                \
            return refusal;                                                                        \
        (traced) = begun;                                                                          \
    }

INLINE int trace_call_end(struct traced_call *traced, int code)
{
    return __builtin_expect(traced != NULL, 0) ? samesum_private_trace_call_end(traced, code)
                                               : code;
}

/* What becomes of the request of a traced call: it is started, if persistent; it completes; and it
 * is gone. */
void ssum_traced_start(struct traced_call *traced);
void ssum_traced_complete(struct traced_call *traced, int code);
void ssum_traced_free(struct traced_call *traced);

/* The subject of a call that samesum reduces, at the level of partials. */
struct trace_subject ssum_trace_subject(const struct call *call, struct element element);

/* Records a call whose arithmetic is not samesum's, if it may be in floating point. */
void ssum_trace_escape(const struct call *call, const void *caller);

/* Records that a one-sided floating-point reduction went to MPI. */
INLINE void trace_one_sided(const char *name)
{
    trace_end(
        trace_begin(&(struct trace_subject){.name = name, .level = TRACE_ONE_SIDED}, MPI_COMM_SELF),
        MPI_SUCCESS, NULL, 0);
}

/* Opens the trace now, so that a rank with no reductions leaves one too. */
SAMESUM_API void samesum_private_trace_open(void);

/* Collective over MPI_COMM_WORLD. If rank 0 wants it, every native reduction is also made exactly,
 * and its record holds the distance. */
SAMESUM_API int samesum_private_trace_agree(bool measure_errors);

#endif
