/* One rank's values and the results that it must get. Longer buffers repeat the pattern. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include "model.h"

/* A prime, so that no wrong offset is likely to be a multiple of it. */
enum { PATTERN_LENGTH = 23 };

enum result_kind { OVER_ALL_RANKS, UP_TO_THIS_RANK, BEFORE_THIS_RANK, RESULT_KINDS };

typedef unsigned char pattern[PATTERN_LENGTH][2][WIDEST_SCALAR];

struct problem {
    MPI_Comm comm;
    const struct datatype *type;
    enum operation operation;
    samesum_mode mode;
    bool left_to_mpi; /* then the values are such that every order gives the same result */
    pattern own, results[RESULT_KINDS];
};

/* Not collective. The key picks the values, and is the same on all ranks. */
struct problem problem_make(MPI_Comm comm, const struct datatype *type, enum operation operation,
                            samesum_mode mode, uint64_t key);

/* A sum of doubles in the default mode. */
struct problem problem_of_doubles(MPI_Comm comm, uint64_t key);

#endif
