/* What an MPI datatype holds, and what an MPI operation does. */
#ifndef SAMESUM_TYPES_H
#define SAMESUM_TYPES_H

#include "element.h"

#include <mpi.h>

/* A trace knows the datatype of an accumulator by this name. */
#define ACC_TYPE_NAME "samesum_acc"

struct datatype {
    struct element element;
    MPI_Datatype base; /* the predefined type of one element */
    size_t repeat;     /* elements in one item of the type */
};

/* Returns false unless the type is a floating-point element or a contiguous run of them. */
bool ssum_describe_type(MPI_Datatype type, struct datatype *description);

/* Whether any part of the type is floating point, or bytes that could be. */
bool ssum_type_may_hold_floats(MPI_Datatype type);

/* Returns OP_COUNT for user operations, and for those that no order can affect. */
static inline enum operation operation_of(MPI_Op op)
{
    const MPI_Op handles[OP_COUNT] = {MPI_SUM, MPI_PROD, MPI_MAX, MPI_MIN, MPI_MAXLOC, MPI_MINLOC};
    enum operation operation = OP_SUM;
    while (operation < OP_COUNT && handles[operation] != op)
        operation++;
    return operation;
}

#endif
