/* Where the program is, as it makes a call. */
#ifndef SAMESUM_TRACE_STACK_H
#define SAMESUM_TRACE_STACK_H

#include "format.h"

/* Room for the frames of samesum and of MPI's language bindings, besides the program's. */
enum { STACK_DEPTH = TRACE_MOST_FRAMES + 8 };

struct stack {
    size_t depth;
    void *returns[STACK_DEPTH];          /* innermost first */
    char *script_file, *script_function; /* NULL unless Python code is running on this thread */
    int script_line;
};

/* Starts at the return address `caller`. It may wait for Python's lock, so hold no other. */
void ssum_stack_capture(struct stack *stack, const void *caller);
void ssum_stack_release(struct stack *stack);

#endif
