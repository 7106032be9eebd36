/* Making descriptions of arrays. */
#include "types.h"

#include <float.h>

#if LDBL_MANT_DIG == 64
#define LONG_DOUBLE_FIELDS X87_FIELDS
#elif LDBL_MANT_DIG == 113
#define LONG_DOUBLE_FIELDS BINARY128_FIELDS
#elif LDBL_MANT_DIG == 53
#define LONG_DOUBLE_FIELDS BINARY64_FIELDS
#else
#error "long double must be binary64, x87 extended or binary128"
#endif

static const struct type_facts facts[] = {
    [SAMESUM_F32] = {FAMILY_REAL, 4, KEYED_F32, {BINARY32_FIELDS}},
    [SAMESUM_F64] = {FAMILY_REAL, 8, KEYED_F64, {BINARY64_FIELDS}},
    [SAMESUM_LONG_DOUBLE] = {FAMILY_REAL, sizeof(long double), UNKEYED, {LONG_DOUBLE_FIELDS}},
    [SAMESUM_F128] = {FAMILY_REAL, 16, UNKEYED, {BINARY128_FIELDS}},
    [SAMESUM_COMPLEX_F32] = {FAMILY_COMPLEX, 4, UNKEYED, {BINARY32_FIELDS}},
    [SAMESUM_COMPLEX_F64] = {FAMILY_COMPLEX, 8, UNKEYED, {BINARY64_FIELDS}},
    [SAMESUM_COMPLEX_LONG_DOUBLE] = {FAMILY_COMPLEX,
                                     sizeof(long double),
                                     UNKEYED,
                                     {LONG_DOUBLE_FIELDS}},
    [SAMESUM_COMPLEX_F128] = {FAMILY_COMPLEX, 16, UNKEYED, {BINARY128_FIELDS}},
    [SAMESUM_I8] = {FAMILY_INTEGER, 1, KEYED_I8, {0}},
    [SAMESUM_I16] = {FAMILY_INTEGER, 2, KEYED_I16, {0}},
    [SAMESUM_I32] = {FAMILY_INTEGER, 4, KEYED_I32, {0}},
    [SAMESUM_I64] = {FAMILY_INTEGER, 8, KEYED_I64, {0}},
    [SAMESUM_STRING8] = {FAMILY_STRING, 1, UNKEYED, {0}},
    [SAMESUM_STRING16] = {FAMILY_STRING, 2, UNKEYED, {0}},
    [SAMESUM_STRING32] = {FAMILY_STRING, 4, UNKEYED, {0}},
};

const struct type_facts *samesum_private_type_facts(samesum_type type)
{
    return type >= SAMESUM_F32 && type < sizeof facts / sizeof *facts ? &facts[type] : NULL;
}

static int lay_out(samesum_array *array, const int64_t *shape)
{
    const struct type_facts *type = samesum_private_type_facts(array->type);
    if (!type)
        return SAMESUM_ERR_TYPE;
    if (array->rank < 0 || array->rank > SAMESUM_MAX_RANK)
        return SAMESUM_ERR_RANK;
    if (array->rank > 0 && !shape)
        return SAMESUM_ERR_NULL;
    int64_t stride;
    bool overflows = !element_size(type, array->length, &stride);
    for (int d = array->rank - 1; d >= 0; d--) {
        array->shape[d] = shape[d];
        array->strides[d] = stride;
        overflows |= __builtin_mul_overflow(stride, shape[d], &stride);
    }
    return overflows ? SAMESUM_ERR_OVERFLOW : SAMESUM_SUCCESS;
}

samesum_array samesum_strings_of(samesum_type type, size_t length, const void *data, int rank,
                                 const int64_t *shape)
{
    samesum_array array = {.data = data, .type = type, .rank = rank, .length = length};
    array.error = lay_out(&array, shape);
    return array;
}

samesum_array samesum_array_of(samesum_type type, const void *data, int rank, const int64_t *shape)
{
    return samesum_strings_of(type, 1, data, rank, shape);
}

samesum_array samesum_vector_of(samesum_type type, const void *data, size_t n)
{
    return samesum_strings_of(type, 1, data, 1, &(int64_t){n > INT64_MAX ? INT64_MAX : (int64_t)n});
}

static int cut(samesum_array *array, int dim, int64_t first, int64_t count, int64_t step)
{
    if (dim < 0 || dim >= array->rank || dim >= SAMESUM_MAX_RANK)
        return SAMESUM_ERR_DIM;
    if (count < 0 || step == 0)
        return SAMESUM_ERR_SLICE;
    int64_t extent = array->shape[dim], *stride = &array->strides[dim], last, offset;
    array->shape[dim] = count;
    if (count == 0)
        return SAMESUM_SUCCESS;
    if (__builtin_mul_overflow(count - 1, step, &last) ||
        __builtin_add_overflow(last, first, &last) || first < 0 || first >= extent || last < 0 ||
        last >= extent)
        return SAMESUM_ERR_SLICE;
    if (__builtin_mul_overflow(first, *stride, &offset) ||
        (count > 1 && __builtin_mul_overflow(step, *stride, stride)))
        return SAMESUM_ERR_OVERFLOW;
    if (array->data)
        array->data = (const char *)array->data + offset;
    return SAMESUM_SUCCESS;
}

samesum_array samesum_array_slice(samesum_array array, int dim, int64_t first, int64_t count,
                                  int64_t step)
{
    if (!array.error)
        array.error = cut(&array, dim, first, count, step);
    return array;
}

samesum_array samesum_array_interior(samesum_array array, const int64_t *halo)
{
    for (int d = 0; d < array.rank && d < SAMESUM_MAX_RANK && !array.error; d++)
        array.error = !halo ? SAMESUM_ERR_NULL
                      : halo[d] < 0 || halo[d] > array.shape[d] / 2
                          ? SAMESUM_ERR_SLICE
                          : cut(&array, d, halo[d], array.shape[d] - 2 * halo[d], 1);
    return array;
}
