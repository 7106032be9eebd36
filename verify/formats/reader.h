/* The numbers of a file in any supported format, one at a time or in blocks. */
#ifndef FORMATS_READER_H
#define FORMATS_READER_H

#include "input.h"

enum reader_option {
    READER_COLUMN,
    READER_VARIABLE,
    READER_TYPE,
    READER_PART,
    READER_LINES,
    READER_DELIMITER,
    READER_DECIMAL,
    READER_MISSING,
    READER_OPTION_COUNT
};

/* Each as the user wrote it, or NULL. */
struct reader_options {
    const char *given[READER_OPTION_COUNT];
};

struct entry {
    uint64_t position; /* from 0, in the order of the shape */
    double value, imaginary;
};

enum { SHAPE_MAX_RANK = 64 }; /* NumPy's limit; HDF5's is 32 */

struct shape {
    bool declared;          /* if not, this is a vector, and rows is its length so far */
    uint64_t rows, columns; /* the first extent, and the product of the others */
    size_t rank;
    uint64_t extents[SHAPE_MAX_RANK];
    bool row_major; /* the last index runs fastest, and not the first */
    bool scattered; /* entries come in any order, and those left out are zero */
    bool is_complex;
};

struct reader {
    struct input input;
    struct shape shape;
    struct reader_options options;
    uint64_t missing_count; /* fill values and the like, which have a position but no entry */
    const struct format *format;
    void *state; /* the format's own */
};

/* The path "-" is standard input. Close the reader even if opening fails. */
bool reader_open(struct reader *reader, const char *path);
bool reader_open_with(struct reader *reader, const char *path,
                      const struct reader_options *options);
void reader_close(struct reader *reader);

/* False at the end and after an error; reader_error tells which. */
bool reader_next(struct reader *reader, struct entry *entry);

/* Up to `capacity` further values of a file that is not complex. Fewer means the end or an error.
 */
size_t reader_values(struct reader *reader, double *values, size_t capacity);

/* Whether the file's format has a use for the option. */
bool reader_takes(const struct reader *reader, enum reader_option option);

/* The first error, as "file:line: cause", or NULL. */
const char *reader_error(const struct reader *reader);

/* From 0, in a matrix of declared shape. */
static inline uint64_t entry_row(const struct shape *shape, const struct entry *entry)
{
    return shape->row_major ? entry->position / shape->columns : entry->position % shape->rows;
}

static inline uint64_t entry_column(const struct shape *shape, const struct entry *entry)
{
    return shape->row_major ? entry->position % shape->columns : entry->position / shape->rows;
}

#endif
