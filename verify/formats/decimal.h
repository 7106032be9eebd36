/* A quick conversion of ordinary decimal numbers, several times as fast as strtod. */
#ifndef FORMATS_DECIMAL_H
#define FORMATS_DECIMAL_H

/* Converts the number at the start of text to the nearest double, and returns its end. Returns NULL
 * when it cannot prove which double that is, and for anything but [+-]digits[.digits][e[+-]digits],
 * where Fortran's D may stand for e. */
const char *decimal_convert(const char *text, double *value);

#endif
