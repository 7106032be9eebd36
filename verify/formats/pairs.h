/* The numbers of two files, paired by position. */
#ifndef FORMATS_PAIRS_H
#define FORMATS_PAIRS_H

#include "reader.h"

struct pairs_side {
    struct reader reader;
    bool is_sorted; /* the file's order does not suit, so all its entries are held in memory */
    struct entry *sorted;
    size_t sorted_count, taken;
    bool has_head;
    struct entry head; /* the entry of lowest position that is not yet paired */
};

struct pairs {
    struct pairs_side sides[2];
};

/* Close the pairs even if opening fails. */
bool pairs_open(struct pairs *pairs, char *const paths[2], const struct reader_options options[2]);
void pairs_close(struct pairs *pairs);

/* The entries at the next position that either file stores and neither has as missing. False at the
 * end and after an error. */
bool pairs_next(struct pairs *pairs, struct entry *x, struct entry *y);

/* The first error, or NULL. Unequal lengths may show only once pairs_next has returned false. */
const char *pairs_error(const struct pairs *pairs);

#endif
