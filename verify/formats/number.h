/* Numbers as programs write them. Each function takes a whole field, and returns NULL or else why
 * the field is refused, worded to follow it in a sentence. */
#ifndef FORMATS_NUMBER_H
#define FORMATS_NUMBER_H

#include <stdint.h>

/* The double nearest to a decimal or hexadecimal number, or an infinity or NaN. A finite, nonzero
 * number that would become infinite or zero is refused. */
const char *number_parse_real(const char *field, double *value);

/* The same, with the decimal mark named: '.' or ','. The other of the two, a space of any width or
 * an apostrophe may then part the digits before it into threes. */
const char *number_parse_grouped(const char *field, char mark, double *value);

/* Decimal digits alone. */
const char *number_parse_count(const char *field, uint64_t *value);

#endif
