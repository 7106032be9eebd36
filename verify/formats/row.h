/* One row of a text table, split into fields. */
#ifndef FORMATS_ROW_H
#define FORMATS_ROW_H

#include "input.h"

struct row {
    size_t count;
    size_t filled; /* the count without the empty fields at the end */
    char *fields[INPUT_BUFFER_SIZE + 1];
    char text[INPUT_BUFFER_SIZE + 1];
    size_t used; /* of text */
};

/* Splits a line at a delimiter, where ' ' stands for any run of blanks and lets # begin a comment.
 * A quoted field may go on in further lines of `more`, if that is not NULL. Returns NULL, or why
 * the line is refused. */
const char *row_split(struct row *row, const char *line, char delimiter, struct input *more);

/* Whether text begins with a # that is not that of a spreadsheet's #N/A or #DIV/0!. */
bool row_is_comment(const char *text);

#endif
