/* The lines at the start of a text file, and what they look like. */
#ifndef FORMATS_SAMPLE_H
#define FORMATS_SAMPLE_H

#include "row.h"

/* Enough to get past any heading, and few enough to cost nothing. */
enum { SAMPLE_NUMERIC_LINES = 64 };

struct sample_line {
    const char *text;
    uint64_t number;
    bool is_comment;
    bool is_numeric; /* some word of it is a number, whatever the delimiter may be */
};

struct sample {
    size_t count;
    struct sample_line lines[INPUT_BUFFER_SIZE / 2 + 1]; /* blank ones are left out */
    struct input input;                                  /* a copy, which the lines point into */
};

/* Takes the whole lines in the input's buffer, up to last_line, without consuming them. The
 * delimiter is NULL unless the user named one. */
void sample_take(struct sample *sample, const struct input *input, uint64_t last_line,
                 const char *delimiter);

/* The delimiter of most numeric lines: the first of the candidates that a line has outside quotes,
 * or else ' '. */
char sample_delimiter(const struct sample *sample, const char *candidates);

/* The most common number of fields in the numeric lines; of equals, the one that comes last. */
size_t sample_width(const struct sample *sample, char delimiter, struct row *row);

/* Whether a field is a number or stands where one should be, such as NA, (1.5), $3 or ****. */
bool resembles_value(const char *field);

#endif
