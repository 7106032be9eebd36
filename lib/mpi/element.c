#include "element.h"
#include "core/fpenv.h"

#define REAL float
#define NAME(stem) stem##_float
#define FORMAT BINARY32_FIELDS
#define WIDER_THAN_DOUBLE 0
#include "folds.h"

#define REAL double
#define NAME(stem) stem##_double
#define FORMAT BINARY64_FIELDS
#define WIDER_THAN_DOUBLE 0
#include "folds.h"

#if LDBL_MANT_DIG == 64
#define FORMAT X87_FIELDS
#elif LDBL_MANT_DIG == 113
#define FORMAT BINARY128_FIELDS
#else
#error "the MPI layer needs a long double that is x87 extended or binary128"
#endif
#define REAL long double
#define NAME(stem) stem##_long_double
#define WIDER_THAN_DOUBLE 1
#include "folds.h"

#define REAL binary128
#define NAME(stem) stem##_binary128
#define FORMAT BINARY128_FIELDS
#define WIDER_THAN_DOUBLE 1
#include "folds.h"

void ssum_combine(struct element element, enum operation operation, enum column_method method,
                  struct matrix matrix, void *results)
{
    const struct real_type *real = element.real;
    fold *combine = real->folds[element.shape][operation];
    if (operation == OP_SUM) {
        matrix.columns *= element_summands(element);
        matrix.stride *= element_summands(element);
        combine = real->wide_sums[method];
    }
    if (!combine) {
        samesum_private_sum_columns(real->format, method, &matrix, results);
    } else if (real->format.size > sizeof(double)) {
        fenv_t saved = fpenv_enter_wide(&matrix);
        combine(&matrix, results);
        fpenv_leave_wide(saved, results);
    } else {
        fpenv saved = fpenv_enter(&matrix);
        combine(&matrix, results);
        fpenv_leave(saved, results);
    }
}
