#ifndef SAMESUM_TRACE_SITES_H
#define SAMESUM_TRACE_SITES_H

#include "recorder.h"
#include "stack.h"
#include "writer.h"

/* The site of a call, defined in the file if it is new. NULL if memory runs out. Not thread-safe.
 */
struct known_site *ssum_trace_site(struct trace_writer *writer, const struct trace_subject *subject,
                                   const char *label, const struct stack *stack,
                                   uint64_t value_budget);

#endif
