/* The datatypes under test, and their layouts as the MPI standard gives them. */
#ifndef DATATYPES_H
#define DATATYPES_H

#include "scalar.h"

enum shape { REAL, COMPLEX, LOCATED };

struct datatype {
    const char *name;
    MPI_Datatype handle;
    enum shape shape;
    const struct scalar *members[2];
    int repeat; /* elements in one item */
};

/* Those that this MPI library has, ending with one that has no name. */
extern struct datatype datatypes[];

void datatypes_create(void);
void datatypes_free(void);
const struct datatype *datatype_of(MPI_Datatype handle);

static inline int member_count(const struct datatype *type)
{
    return type->shape == REAL ? 1 : 2;
}

/* Both members are aligned to their size. */
static inline size_t member_offset(const struct datatype *type, int member)
{
    size_t first = type->members[0]->size, own = type->members[member]->size;
    return member == 0 ? 0 : first > own ? first : own;
}

static inline size_t element_size(const struct datatype *type)
{
    return type->shape == REAL ? type->members[0]->size : 2 * member_offset(type, 1);
}

#endif
