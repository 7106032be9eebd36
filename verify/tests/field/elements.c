/* Finding and storing the elements of a trial's arrays. */
#include "trial.h"

#include <string.h>

bool is_reduced(const struct trial *trial, int dim)
{
    return trial->dims == SAMESUM_WHOLE || (trial->dims & SAMESUM_ALONG(dim));
}

bool is_complex(samesum_type type)
{
    return type >= SAMESUM_COMPLEX_F32 && type <= SAMESUM_COMPLEX_F128;
}

samesum_type part_type(samesum_type type)
{
    return is_complex(type) ? type - (SAMESUM_COMPLEX_F32 - SAMESUM_F32) : type;
}

size_t unit_size(samesum_type type)
{
    static const size_t sizes[] = {
        [SAMESUM_F32] = 4,      [SAMESUM_F64] = 8,     [SAMESUM_LONG_DOUBLE] = sizeof(long double),
        [SAMESUM_F128] = 16,    [SAMESUM_I8] = 1,      [SAMESUM_I16] = 2,
        [SAMESUM_I32] = 4,      [SAMESUM_I64] = 8,     [SAMESUM_STRING8] = 1,
        [SAMESUM_STRING16] = 2, [SAMESUM_STRING32] = 4};
    return sizes[part_type(type)];
}

size_t element_bytes(const samesum_array *array)
{
    return unit_size(array->type) *
           (array->type >= SAMESUM_STRING8 ? array->length : 1U + is_complex(array->type));
}

void store_real(samesum_type type, quad value, void *to)
{
    memset(to, 0, unit_size(type));
    if (type == SAMESUM_F32)
        *(float *)to = (float)value;
    else if (type == SAMESUM_F64)
        *(double *)to = (double)value;
    else if (type == SAMESUM_LONG_DOUBLE)
        memcpy(to, &(long double){(long double)value},
               LDBL_MANT_DIG == 64 ? 10 : sizeof(long double));
    else
        *(quad *)to = value;
}

bool next_subscripts(const samesum_array *array, unsigned dims, int64_t *subscripts)
{
    for (int d = array->rank - 1; d >= 0; d--) {
        if (!(dims >> d & 1))
            continue;
        if (++subscripts[d] < array->shape[d])
            return true;
        subscripts[d] = 0;
    }
    return false;
}

char *element_at(const samesum_array *array, const int64_t *subscripts)
{
    char *element = (char *)array->data;
    for (int d = 0; d < array->rank; d++)
        element += subscripts[d] * array->strides[d];
    return element;
}
