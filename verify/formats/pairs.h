/* The numbers of two files, paired by position. */
#ifndef FORMATS_PAIRS_H
#define FORMATS_PAIRS_H

#include "reader.h"

/* Scattered entries are sorted in memory. Two files and qsort's copy of one come to 48 MiB. */
enum { PAIRS_MAX_SCATTERED = 1 << 20 };

struct pairs_side {
    struct reader reader;
    struct entry *sorted; /* all the entries, if they are scattered */
    size_t sorted_count;
    uint64_t taken;
    bool has_head;
    struct entry head; /* the entry of lowest position that is not yet paired */
};

struct pairs {
    struct pairs_side sides[2];
};

/* Close the pairs even if opening fails. */
bool pairs_open(struct pairs *pairs, const char *x_path, const char *y_path);
void pairs_close(struct pairs *pairs);

/* The values at the next position that either file stores. False at the end and after an error. */
bool pairs_next(struct pairs *pairs, double *x, double *y);

/* The first error, or NULL. Unequal lengths may show only once pairs_next has returned false. */
const char *pairs_error(const struct pairs *pairs);

#endif
