/* What each operation must give, worked out serially in MPFR. */
#ifndef MODEL_H
#define MODEL_H

#include "datatypes.h"

enum operation { SUM, PROD, MAX, MIN, MAXLOC, MINLOC, OPERATIONS };

static inline bool is_defined(enum operation operation, const struct datatype *type)
{
    return type->shape == LOCATED ? operation >= MAXLOC
                                  : operation <= (type->shape == COMPLEX ? PROD : MIN);
}

/* column[m][i] is member m of rank i's element. Combines the first `rows`, at least one. */
void model_reduce(const struct datatype *type, enum operation operation, samesum_mode mode,
                  mpfr_ptr *const column[2], int rows, const mpfr_ptr result[2]);

#endif
