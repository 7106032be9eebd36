/* What becomes of a reduction. */
#ifndef SAMESUM_FATE_H
#define SAMESUM_FATE_H

#include <samesum_mpi.h>

#include <stdbool.h>

enum fate {
    FATE_HANDLED,
    FATE_ORDER_FREE, /* passed to MPI: integers, or an operation that does no arithmetic */
    FATE_NATIVE_MODE,
    /* The rest escape: they go to MPI, and may depend on the order. */
    FATE_USER_OPERATION,
    FATE_OTHER_TYPE,
    FATE_ONE_SIDED,
    FATE_COUNT,
    FATE_FIRST_ESCAPE = FATE_USER_OPERATION
};

/* Why a collective with this type and operation was passed to MPI. */
SAMESUM_API enum fate samesum_private_fate_of_passed(MPI_Datatype type, MPI_Op op);

/* A shortcut past every other question. False says nothing. */
static inline bool is_common_integer(MPI_Datatype type)
{
    return type == MPI_INT || type == MPI_INTEGER || type == MPI_LONG || type == MPI_LONG_LONG ||
           type == MPI_INT64_T || type == MPI_UNSIGNED || type == MPI_UNSIGNED_LONG ||
           type == MPI_UINT64_T;
}

#endif
