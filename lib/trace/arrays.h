/* Reductions of arrays in the trace, one record each. A location is recorded as its subscripts, in
 * binary64. Extrema of integers and strings are not floating-point reductions, and are left out. */
#ifndef SAMESUM_TRACE_ARRAYS_H
#define SAMESUM_TRACE_ARRAYS_H

#include "field/task.h"
#include "hooks.h"

struct trace_record *ssum_trace_task(const struct task *task, const char *name, MPI_Comm comm,
                                     const void *caller);
void ssum_trace_task_end(struct trace_record *record, const struct outcome *outcome, bool stored);

/* Reads the task's terms. The record is detached. */
INLINE struct trace_record *trace_task(const struct task *task, const char *name, MPI_Comm comm)
{
    return trace_is_on() ? ssum_trace_task(task, name, comm, __builtin_return_address(0)) : NULL;
}

INLINE void trace_task_end(struct trace_record *record, const struct outcome *outcome, bool stored)
{
    if (__builtin_expect(record != NULL, 0))
        ssum_trace_task_end(record, outcome, stored);
}

#endif
