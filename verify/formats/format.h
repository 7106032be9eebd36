/* What a file format supplies to the reader. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "reader.h"

struct format {
    bool (*recognises)(const struct input *input); /* text and raw binary have no signature */
    unsigned options;                              /* bit k: it uses reader_option k */
    size_t state_size;                             /* of reader->state, which starts as zeros */
    bool (*read_header)(struct reader *reader);    /* sets the shape */
    bool (*read_entry)(struct reader *reader, struct entry *entry);
    /* Optional: as many of the next real values as are quick to read, which may be none. */
    size_t (*read_run)(struct reader *reader, double *values, size_t capacity);
    void (*close)(struct reader *reader); /* optional */
};

extern const struct format matrix_market_format, netcdf_format, npy_format, raw_format, text_format;

/* Converts a field, or records why it cannot. */
bool format_real(struct input *input, const char *field, double *value);
bool format_count(struct input *input, const char *field, uint64_t *value);

/* Declares the shape, or adds a further dimension to it. */
bool format_add_extent(struct reader *reader, uint64_t extent);

#endif
