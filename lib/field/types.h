/* What is known about each samesum_type. */
#ifndef SAMESUM_FIELD_TYPES_H
#define SAMESUM_FIELD_TYPES_H

#include "core/format.h"
#include "kernel/tile.h"

enum family { FAMILY_REAL, FAMILY_COMPLEX, FAMILY_INTEGER, FAMILY_STRING };

struct type_facts {
    enum family family;
    size_t unit;          /* the bytes of a real, of either part of a complex, or of a character */
    enum keyed_type keys; /* UNKEYED if no kernel orders the type */
    struct format format; /* of a real or a part */
};

/* NULL for a value that names no type. */
SAMESUM_API const struct type_facts *samesum_private_type_facts(samesum_type type);

/* Returns false if the size overflows. */
static inline bool element_size(const struct type_facts *type, size_t length, int64_t *size)
{
    size_t units = type->family == FAMILY_STRING ? length : type->family == FAMILY_COMPLEX ? 2 : 1;
    return !__builtin_mul_overflow(units, type->unit, size);
}

static inline bool is_floating(const struct type_facts *type)
{
    return type->family == FAMILY_REAL || type->family == FAMILY_COMPLEX;
}

static inline bool is_wider_than_double(const struct type_facts *type)
{
    return type->unit > sizeof(double);
}

#endif
