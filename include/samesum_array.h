/* Reductions of N-dimensional arrays. Describe an array once, then pass it to any of them.
 * Included by samesum.h, whose rules for rounding and special values hold here too.
 *
 *     samesum_array t = samesum_array_of(SAMESUM_F64, data, 2, (int64_t[]){ny, nx});
 *     samesum_array_reduce(SAMESUM_OP_MEAN, &t, NULL, SAMESUM_WHOLE, &mean);
 *
 * Nothing here allocates. A function that fails returns a samesum_error and stores nothing. */
#ifndef SAMESUM_ARRAY_H
#define SAMESUM_ARRAY_H

#include <samesum.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum samesum_type {
    SAMESUM_F32 = 1,
    SAMESUM_F64,
    SAMESUM_LONG_DOUBLE,
    SAMESUM_F128,
    SAMESUM_COMPLEX_F32, /* a real part, then an imaginary part */
    SAMESUM_COMPLEX_F64,
    SAMESUM_COMPLEX_LONG_DOUBLE,
    SAMESUM_COMPLEX_F128,
    SAMESUM_I8, /* signed; also a mask of bool */
    SAMESUM_I16,
    SAMESUM_I32,
    SAMESUM_I64,
    SAMESUM_STRING8, /* `length` unsigned characters of so many bits, with no terminator */
    SAMESUM_STRING16,
    SAMESUM_STRING32
} samesum_type;

enum { SAMESUM_MAX_RANK = 15 };

/* Element (i, j, ...) is at data + i strides[0] + j strides[1] + ... bytes. Elements are ordered as
 * in C, with the last subscript fastest. A description owns nothing and may be copied or edited. */
typedef struct samesum_array {
    const void *data;
    /* Optional, and of the same shape or of rank 0. Elements whose mask is zero are skipped. */
    const struct samesum_array *mask;
    /* Likewise. Each term is multiplied by its weight, exactly. Extrema ignore weights. */
    const struct samesum_array *weights;
    samesum_type type;
    int rank;
    int error;     /* left by a function below; the reduction returns it */
    size_t length; /* of a string, in characters */
    int64_t shape[SAMESUM_MAX_RANK];
    int64_t strides[SAMESUM_MAX_RANK]; /* in bytes; may be negative, or 0 to repeat a value */
    int64_t origin[SAMESUM_MAX_RANK];  /* the first element's subscripts in the global array */
} samesum_array;

/* A dense array. shape may be NULL if rank is 0, and data if there are no elements. */
SAMESUM_API samesum_array samesum_array_of(samesum_type type, const void *data, int rank,
                                           const int64_t *shape);
SAMESUM_API samesum_array samesum_vector_of(samesum_type type, const void *data, size_t n);
SAMESUM_API samesum_array samesum_strings_of(samesum_type type, size_t length, const void *data,
                                             int rank, const int64_t *shape);

/* Subscripts first, first + step, ... of one dimension, count of them. The mask, the weights and
 * the origin stay as they are, so set them afterwards. */
SAMESUM_API samesum_array samesum_array_slice(samesum_array array, int dim, int64_t first,
                                              int64_t count, int64_t step);

/* Leaves out halo[d] elements at both ends of each dimension d. */
SAMESUM_API samesum_array samesum_array_interior(samesum_array array, const int64_t *halo);

/* With weights w, or w = 1. A result has the type of x unless noted. */
typedef enum samesum_op {
    SAMESUM_OP_SUM = 1,  /* sum of w x */
    SAMESUM_OP_ABS_SUM,  /* sum of w |x|, for real x */
    SAMESUM_OP_DOT,      /* sum of w x y */
    SAMESUM_OP_DOT_CONJ, /* sum of w conj(x) y */
    SAMESUM_OP_NORM2,    /* root of the sum of w |x|^2; real */
    SAMESUM_OP_MEAN,     /* sum of w x over sum of w, rounded once; NaN if the divisor is 0 */
    /* As in Fortran: NaNs are skipped unless all are NaN, and no elements give the type's finite
     * extreme. -0 is below +0. */
    SAMESUM_OP_MINVAL,
    SAMESUM_OP_MAXVAL,
    /* One int64_t for each reduced dimension: the origin plus the subscript of the first extreme
     * element, or -1 if there are no elements. The two zeros are equal. */
    SAMESUM_OP_MINLOC,
    SAMESUM_OP_MAXLOC
} samesum_op;

/* Which dimensions to reduce: all, or one, or several joined with |. */
#define SAMESUM_WHOLE 0U
#define SAMESUM_ALONG(d) ((unsigned)(d) < SAMESUM_MAX_RANK ? 0x10000U << ((d)&15) : 1U)

/* y is NULL except for dots. result is a dense array with the shape of the dimensions that are not
 * reduced, and must not overlap the inputs. */
SAMESUM_API int samesum_array_reduce(samesum_op op, const samesum_array *x, const samesum_array *y,
                                     unsigned dims, void *result);

/* Adds all terms of a sum, or of an unweighted dot, of real binary32 or binary64 values. */
SAMESUM_API int samesum_acc_add_array(samesum_acc *acc, samesum_op op, const samesum_array *x,
                                      const samesum_array *y);

#ifdef __cplusplus
}
#endif

#endif
