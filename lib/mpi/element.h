/* The floating-point elements that can be reduced, and the arithmetic on their columns. */
#ifndef SAMESUM_ELEMENT_H
#define SAMESUM_ELEMENT_H

#include "core/columns.h"

#if LDBL_MANT_DIG == 64
__extension__ typedef __float128 binary128;
#else
typedef long double binary128;
#endif

enum operation { OP_SUM, OP_PROD, OP_MAX, OP_MIN, OP_MAXLOC, OP_MINLOC, OP_COUNT };

enum element_shape {
    SHAPE_REAL,
    SHAPE_COMPLEX,
    SHAPE_INT_LOCATED,  /* a value and an int, as MPI_DOUBLE_INT */
    SHAPE_REAL_LOCATED, /* a value and a location of the same type, as MPI_2REAL */
    SHAPE_COUNT
};

/* Combines each column's rows in order. Needs the default floating-point settings. */
typedef void fold(const struct matrix *matrix, void *results);

/* One real type. */
struct real_type {
    struct format format;
    size_t sizes[SHAPE_COUNT];
    fold *folds[SHAPE_COUNT][OP_COUNT]; /* NULL for sums, and where MPI defines no such operation */
    fold *wide_sums[COLUMN_METHODS];    /* for a type wider than double: the inexact modes */
};

extern const struct real_type ssum_float, ssum_double, ssum_long_double, ssum_binary128;

struct element {
    const struct real_type *real;
    enum element_shape shape;
};

/* How many real values a sum of such elements has to a column; 0 if they cannot be summed. */
static inline size_t element_summands(struct element element)
{
    return element.shape == SHAPE_REAL ? 1 : element.shape == SHAPE_COMPLEX ? 2 : 0;
}

static inline bool element_supports(struct element element, enum operation operation)
{
    return operation == OP_SUM ? element_summands(element) > 0
                               : element.real->folds[element.shape][operation] != NULL;
}

/* The padding after an int location may be another of the caller's variables. */
static inline size_t element_unpadded_size(struct element element)
{
    return element.shape == SHAPE_INT_LOCATED ? element.real->format.size + sizeof(int)
                                              : element.real->sizes[element.shape];
}

/* Leaves that padding alone. */
static inline void element_copy(struct element element, char *to, const char *from, size_t count)
{
    size_t size = element.real->sizes[element.shape];
    if (element.shape != SHAPE_INT_LOCATED)
        memcpy(to, from, count * size);
    for (size_t i = 0; element.shape == SHAPE_INT_LOCATED && i < count; i++)
        memcpy(to + i * size, from + i * size, element_unpadded_size(element));
}

/* Reduces each column of elements, whatever the floating-point settings. */
void ssum_combine(struct element element, enum operation operation, enum column_method method,
                  struct matrix matrix, void *results);

#endif
