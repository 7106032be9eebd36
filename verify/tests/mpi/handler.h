/* An error handler that records its calls, and returns. */
#ifndef HANDLER_H
#define HANDLER_H

#include "harness.h"

void record_errors(MPI_Comm comm);

/* The code has the class, and is the only one that any handler was given since the last check. */
void assert_raised(int code, int expected_class, MPI_Comm comm);

#endif
