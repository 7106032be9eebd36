/* What a file format supplies to the reader. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "reader.h"

struct format {
    const char *signature;                      /* how its files begin; text has none */
    size_t state_size;                          /* of reader->state, which starts as zeros */
    bool (*read_header)(struct reader *reader); /* sets the shape; NULL if there is no header */
    bool (*read_entry)(struct reader *reader, struct entry *entry);
};

extern const struct format matrix_market_format, text_format;

/* Converts a field, or records why it cannot. */
bool format_real(struct input *input, const char *field, double *value);
bool format_count(struct input *input, const char *field, uint64_t *value);

#endif
