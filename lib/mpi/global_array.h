#ifndef SAMESUM_GLOBAL_ARRAY_H
#define SAMESUM_GLOBAL_ARRAY_H

#include <samesum_mpi.h>

/* samesum_global_reduce, except that a samesum_error goes to *fault and not to the error handler.
 */
SAMESUM_API int samesum_private_global_arrays(const char *name, const samesum_reduction *reductions,
                                              size_t count, MPI_Comm comm, int *fault);

#endif
