/* Works out, from the start of a text file, how its table is laid out and where the data begins. */
#ifndef FORMATS_LAYOUT_H
#define FORMATS_LAYOUT_H

#include "reader.h"
#include "row.h"

struct layout {
    char delimiter;                 /* ' ' is any run of blanks */
    char decimal_mark;              /* 0 unless the user named it */
    size_t width;                   /* fields in each row */
    size_t column;                  /* from 0 */
    bool all_columns;               /* every field is a term, and rows may differ in width */
    uint64_t first_line, last_line; /* the last is UINT64_MAX unless the user named it */
};

/* Leaves the input at or before first_line. The row is scratch. */
bool layout_find(struct reader *reader, struct layout *layout, struct row *row);

/* As row_is_comment, but not for a line such as "#ff0000,2" that may be a row. The row is scratch.
 */
bool layout_is_comment(const struct layout *layout, const char *line, struct row *row);

/* Whether the line would be a row if its leading ### were a cell, as a spreadsheet shows a number
 * that is too wide. If so, the row holds the other cells. */
bool layout_begins_with_hashes(const struct layout *layout, const char *line, struct row *row);

/* As number_parse_real, with the layout's decimal mark. */
const char *layout_parse(const struct layout *layout, const char *field, double *value);

#endif
