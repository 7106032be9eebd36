#include "types.h"

#include <stdlib.h>

/* A row without a real type is a Fortran type, whose kind follows from its size. A library that
 * lacks a type leaves its name undefined, or defines it as MPI_DATATYPE_NULL. */
static const struct named_type {
    MPI_Datatype handle;
    struct element element;
} named_types[] = {
    {MPI_DOUBLE, {&ssum_double, SHAPE_REAL}},
    {MPI_FLOAT, {&ssum_float, SHAPE_REAL}},
    {MPI_DOUBLE_PRECISION, {NULL, SHAPE_REAL}},
    {MPI_REAL, {NULL, SHAPE_REAL}},
#ifdef MPI_REAL8
    {MPI_REAL8, {&ssum_double, SHAPE_REAL}},
    {MPI_COMPLEX16, {&ssum_double, SHAPE_COMPLEX}},
#endif
#ifdef MPI_REAL4
    {MPI_REAL4, {&ssum_float, SHAPE_REAL}},
    {MPI_COMPLEX8, {&ssum_float, SHAPE_COMPLEX}},
#endif
#ifdef MPI_REAL16
    {MPI_REAL16, {&ssum_binary128, SHAPE_REAL}},
    {MPI_COMPLEX32, {&ssum_binary128, SHAPE_COMPLEX}},
#endif
    {MPI_LONG_DOUBLE, {&ssum_long_double, SHAPE_REAL}},
    {MPI_C_DOUBLE_COMPLEX, {&ssum_double, SHAPE_COMPLEX}},
    {MPI_C_FLOAT_COMPLEX, {&ssum_float, SHAPE_COMPLEX}},
    {MPI_C_COMPLEX, {&ssum_float, SHAPE_COMPLEX}},
    {MPI_C_LONG_DOUBLE_COMPLEX, {&ssum_long_double, SHAPE_COMPLEX}},
    {MPI_CXX_DOUBLE_COMPLEX, {&ssum_double, SHAPE_COMPLEX}},
    {MPI_CXX_FLOAT_COMPLEX, {&ssum_float, SHAPE_COMPLEX}},
    {MPI_CXX_LONG_DOUBLE_COMPLEX, {&ssum_long_double, SHAPE_COMPLEX}},
    {MPI_DOUBLE_COMPLEX, {NULL, SHAPE_COMPLEX}},
    {MPI_COMPLEX, {NULL, SHAPE_COMPLEX}},
    {MPI_DOUBLE_INT, {&ssum_double, SHAPE_INT_LOCATED}},
    {MPI_FLOAT_INT, {&ssum_float, SHAPE_INT_LOCATED}},
    {MPI_LONG_DOUBLE_INT, {&ssum_long_double, SHAPE_INT_LOCATED}},
    {MPI_2DOUBLE_PRECISION, {NULL, SHAPE_REAL_LOCATED}},
    {MPI_2REAL, {NULL, SHAPE_REAL_LOCATED}},
};

static const struct named_type *find_named(MPI_Datatype type)
{
    for (size_t i = 0; i < sizeof named_types / sizeof *named_types; i++)
        if (named_types[i].handle == type)
            return &named_types[i];
    return NULL;
}

/* MPI 4 has counts that do not fit the older queries, which then fail. */
struct envelope {
    MPI_Count integers, addresses, large_counts, types;
    int combiner;
};

static struct envelope envelope_of(MPI_Datatype type)
{
    struct envelope envelope = {0};
#if MPI_VERSION >= 4
    MPI_Type_get_envelope_c(type, &envelope.integers, &envelope.addresses, &envelope.large_counts,
                            &envelope.types, &envelope.combiner);
#else
    int integers = 0, addresses = 0, types = 0;
    MPI_Type_get_envelope(type, &integers, &addresses, &types, &envelope.combiner);
    envelope = (struct envelope){integers, addresses, 0, types, envelope.combiner};
#endif
    return envelope;
}

static void get_contents(MPI_Datatype type, struct envelope envelope, int *integers,
                         MPI_Aint *addresses, MPI_Count *large_counts, MPI_Datatype *types)
{
#if MPI_VERSION >= 4
    MPI_Type_get_contents_c(type, envelope.integers, envelope.addresses, envelope.large_counts,
                            envelope.types, integers, addresses, large_counts, types);
#else
    (void)large_counts;
    MPI_Type_get_contents(type, (int)envelope.integers, (int)envelope.addresses,
                          (int)envelope.types, integers, addresses, types);
#endif
}

/* Derived types from get_contents are the caller's to free; predefined ones have no parts. */
static void release_part(MPI_Datatype part)
{
    if (envelope_of(part).types > 0)
        MPI_Type_free(&part);
}

/* `digits` is the decimal precision asked for. Compilers give x87 extended where it suffices. */
static bool describe_fortran(MPI_Datatype type, enum element_shape shape, int digits,
                             struct datatype *description)
{
    const struct real_type *kinds[] = {&ssum_float, &ssum_double,
                                       digits <= LDBL_DIG ? &ssum_long_double : &ssum_binary128};
    int size = 0;
    MPI_Type_size(type, &size);
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        *description = (struct datatype){{kinds[i], shape}, type, 1};
        if (kinds[i]->sizes[shape] == (size_t)size)
            return true;
    }
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the program nested its type
bool ssum_describe_type(MPI_Datatype type, struct datatype *description)
{
    if (type == MPI_DATATYPE_NULL)
        return false;
    const struct named_type *named = find_named(type);
    if (named) {
        *description = (struct datatype){named->element, type, 1};
        return named->element.real ||
               describe_fortran(type, named->element.shape, LDBL_DIG + 1, description);
    }
    struct envelope envelope = envelope_of(type);
    int combiner = envelope.combiner;
    bool f90 = combiner == MPI_COMBINER_F90_REAL || combiner == MPI_COMBINER_F90_COMPLEX;
    if (!f90 && combiner != MPI_COMBINER_DUP && combiner != MPI_COMBINER_CONTIGUOUS)
        return false;
    int integers[2] = {1};
    MPI_Aint no_address;
    MPI_Count large_count = 1;
    MPI_Datatype part = MPI_DATATYPE_NULL;
    get_contents(type, envelope, integers, &no_address, &large_count, &part);
    if (f90)
        return describe_fortran(type,
                                combiner == MPI_COMBINER_F90_REAL ? SHAPE_REAL : SHAPE_COMPLEX,
                                integers[0], description);
    bool known = ssum_describe_type(part, description);
    release_part(part);
    if (known)
        description->repeat *= (size_t)integers[0] * (size_t)large_count;
    return known;
}

static bool is_unsupported_float(MPI_Datatype type)
{
#ifdef MPI_REAL2
    if (type == MPI_REAL2)
        return true;
#endif
#ifdef MPIX_C_FLOAT16
    if (type == MPIX_C_FLOAT16)
        return true;
#endif
    (void)type;
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the program nested its type
bool ssum_type_may_hold_floats(MPI_Datatype type)
{
    if (type == MPI_DATATYPE_NULL)
        return false;
    if (find_named(type) || is_unsupported_float(type) || type == MPI_BYTE || type == MPI_PACKED)
        return true;
    struct envelope envelope = envelope_of(type);
    if (envelope.types == 0)
        return envelope.combiner == MPI_COMBINER_F90_REAL ||
               envelope.combiner == MPI_COMBINER_F90_COMPLEX;
    int *integers = calloc((size_t)envelope.integers + 1, sizeof *integers);
    MPI_Aint *addresses = calloc((size_t)envelope.addresses + 1, sizeof *addresses);
    MPI_Count *large_counts = calloc((size_t)envelope.large_counts + 1, sizeof *large_counts);
    MPI_Datatype *parts = calloc((size_t)envelope.types, sizeof(MPI_Datatype));
    bool floats = true;
    if (integers && addresses && large_counts && parts) {
        get_contents(type, envelope, integers, addresses, large_counts, parts);
        floats = false;
        for (MPI_Count i = 0; i < envelope.types; i++) {
            floats = floats || ssum_type_may_hold_floats(parts[i]);
            release_part(parts[i]);
        }
    }
    free(integers);
    free(addresses);
    free(large_counts);
    free(parts);
    return floats;
}
