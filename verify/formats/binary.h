/* Arrays of fixed-size numbers: what .npy and raw binary files share. */
#ifndef FORMATS_BINARY_H
#define FORMATS_BINARY_H

#include "format.h"

struct binary_type {
    const char *name, *numpy_code;
    char kind;   /* f, c, i or u */
    size_t size; /* of one number, or of one part of a complex number */
};

/* The state of both formats. */
struct binary {
    const struct binary_type *type;
    bool swapped; /* its byte order is not this machine's */
    uint64_t entries_read;
};

/* Ends with a row that has no name. */
extern const struct binary_type binary_types[];

/* The order is '<' for little-endian, '>' for big-endian, and otherwise this machine's. */
void binary_set_type(struct reader *reader, const struct binary_type *type, char order);

bool binary_read_entry(struct reader *reader, struct entry *entry);
size_t binary_read_run(struct reader *reader, double *values, size_t capacity);

#endif
