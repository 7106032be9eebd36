#include "datatypes.h"

#include <float.h>

enum { MOST_DATATYPES = 64 };

struct datatype datatypes[MOST_DATATYPES];
static size_t datatype_count, first_derived;

static void add(const char *name, MPI_Datatype handle, enum shape shape, const struct scalar *first,
                const struct scalar *second, int repeat)
{
    assert_true(datatype_count + 1 < MOST_DATATYPES);
    if (handle != MPI_DATATYPE_NULL)
        datatypes[datatype_count++] =
            (struct datatype){name, handle, shape, {first, second}, repeat};
}

#define ADD(handle, shape, kind) add(#handle, handle, shape, &scalar_##kind, &scalar_##kind, 1)
#define ADD_LOCATED(handle, kind) add(#handle, handle, LOCATED, &scalar_##kind, &scalar_int, 1)

static void add_named(void)
{
    ADD(MPI_DOUBLE, REAL, double);
    ADD(MPI_FLOAT, REAL, float);
    ADD(MPI_LONG_DOUBLE, REAL, long_double);
    ADD(MPI_C_FLOAT_COMPLEX, COMPLEX, float);
    ADD(MPI_C_DOUBLE_COMPLEX, COMPLEX, double);
    ADD(MPI_C_LONG_DOUBLE_COMPLEX, COMPLEX, long_double);
    ADD(MPI_CXX_FLOAT_COMPLEX, COMPLEX, float);
    ADD(MPI_CXX_DOUBLE_COMPLEX, COMPLEX, double);
    ADD(MPI_CXX_LONG_DOUBLE_COMPLEX, COMPLEX, long_double);
    ADD(MPI_REAL, REAL, float);
    ADD(MPI_DOUBLE_PRECISION, REAL, double);
    ADD(MPI_COMPLEX, COMPLEX, float);
    ADD(MPI_DOUBLE_COMPLEX, COMPLEX, double);
#if defined MPI_REAL4 && defined MPI_REAL8
    ADD(MPI_REAL4, REAL, float);
    ADD(MPI_REAL8, REAL, double);
    ADD(MPI_COMPLEX8, COMPLEX, float);
    ADD(MPI_COMPLEX16, COMPLEX, double);
#endif
#ifdef MPI_REAL16
    ADD(MPI_REAL16, REAL, binary128);
    ADD(MPI_COMPLEX32, COMPLEX, binary128);
#endif
    ADD_LOCATED(MPI_FLOAT_INT, float);
    ADD_LOCATED(MPI_DOUBLE_INT, double);
    ADD_LOCATED(MPI_LONG_DOUBLE_INT, long_double);
    ADD_LOCATED(MPI_SHORT_INT, short);
    ADD_LOCATED(MPI_2INT, int);
    ADD_LOCATED(MPI_2INTEGER, int);
    ADD_LOCATED(MPI_LONG_INT, long);
    ADD(MPI_2REAL, LOCATED, float);
    ADD(MPI_2DOUBLE_PRECISION, LOCATED, double);
    ADD(MPI_INT, REAL, int);
    ADD(MPI_LONG, REAL, long);
}

/* Those that the library refuses to make are left out. */
static void add_f90_kinds(void)
{
    static const struct {
        const char *real_name, *complex_name;
        int digits;
        const struct scalar *scalar;
    } kinds[] = {{"f90 real(6)", "f90 complex(6)", FLT_DIG, &scalar_float},
                 {"f90 real(15)", "f90 complex(15)", DBL_DIG, &scalar_double},
                 {"f90 real(18)", "f90 complex(18)", 18, &scalar_long_double},
                 {"f90 real(33)", "f90 complex(33)", 33, &scalar_binary128}};
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        MPI_Datatype handle;
        if (MPI_Type_create_f90_real(kinds[i].digits, MPI_UNDEFINED, &handle) == MPI_SUCCESS)
            add(kinds[i].real_name, handle, REAL, kinds[i].scalar, kinds[i].scalar, 1);
        if (MPI_Type_create_f90_complex(kinds[i].digits, MPI_UNDEFINED, &handle) == MPI_SUCCESS)
            add(kinds[i].complex_name, handle, COMPLEX, kinds[i].scalar, kinds[i].scalar, 1);
    }
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_ARE_FATAL);
}

/* A duplicate if repeat is 1. */
static MPI_Datatype add_derived(const char *name, MPI_Datatype from, int repeat)
{
    const struct datatype *part = datatype_of(from);
    MPI_Datatype handle;
    if (repeat == 1)
        MPI_Type_dup(from, &handle);
    else
        MPI_Type_contiguous(repeat, from, &handle);
    MPI_Type_commit(&handle);
    add(name, handle, part->shape, part->members[0], part->members[1], part->repeat * repeat);
    return handle;
}

void datatypes_create(void)
{
    add_named();
    size_t first_f90 = datatype_count;
    add_f90_kinds();
    first_derived = datatype_count;
    add_derived("3 of a duplicate", add_derived("a duplicate of MPI_DOUBLE", MPI_DOUBLE, 1), 3);
    add_derived("2 of 2 complex", add_derived("2 complex", MPI_C_FLOAT_COMPLEX, 2), 2);
    add_derived("2 of MPI_DOUBLE_INT", MPI_DOUBLE_INT, 2);
    if (first_f90 < first_derived)
        add_derived("2 of an f90 real", datatypes[first_f90].handle, 2);
}

void datatypes_free(void)
{
    for (size_t i = first_derived; i < datatype_count; i++)
        MPI_Type_free(&datatypes[i].handle);
}

const struct datatype *datatype_of(MPI_Datatype handle)
{
    const struct datatype *type = datatypes;
    while (type->name && type->handle != handle)
        type++;
    assert_non_null(type->name);
    return type;
}
