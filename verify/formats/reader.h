/* The numbers of a file in any supported format, one at a time. */
#ifndef FORMATS_READER_H
#define FORMATS_READER_H

#include "input.h"

struct entry {
    uint64_t position; /* from 0, down each column in turn */
    double value;
};

struct shape {
    bool declared; /* if not, this is a vector whose length shows only at its end */
    uint64_t rows, columns;
    bool scattered; /* entries come in any order, and those left out are zero */
};

struct reader {
    struct input input;
    struct shape shape;
    const struct format *format;
    void *state; /* the format's own */
};

/* The path "-" is standard input. Close the reader even if opening fails. */
bool reader_open(struct reader *reader, const char *path);
void reader_close(struct reader *reader);

/* False at the end and after an error; reader_error tells which. */
bool reader_next(struct reader *reader, struct entry *entry);

/* Up to `capacity` further values. Fewer means the end or an error. */
size_t reader_values(struct reader *reader, double *values, size_t capacity);

/* The first error, as "file:line: cause", or NULL. */
const char *reader_error(const struct reader *reader);

#endif
