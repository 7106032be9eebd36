/* What an MPI datatype holds. */
#ifndef SAMESUM_TYPES_H
#define SAMESUM_TYPES_H

#include "element.h"

#include <mpi.h>

struct datatype {
    struct element element;
    MPI_Datatype base; /* the predefined type of one element */
    size_t repeat;     /* elements in one item of the type */
};

/* Returns false unless the type is a floating-point element or a contiguous run of them. */
bool ssum_describe_type(MPI_Datatype type, struct datatype *description);

/* Whether any part of the type is floating point, or bytes that could be. */
SAMESUM_API bool samesum_private_type_may_hold_floats(MPI_Datatype type);

#endif
