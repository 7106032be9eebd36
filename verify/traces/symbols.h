/* Looks up addresses in a program's or a library's file. */
#ifndef TRACES_SYMBOLS_H
#define TRACES_SYMBOLS_H

#include <jansson.h>
#include <stdint.h>

struct symbols;

/* NULL unless the file is the very build that the identifier names. */
struct symbols *symbols_open(const char *path, const char *build_id);

/* A new array of {function, file, line} for a return address: the innermost inlined call first.
 * What is not known is "" or 0. It is empty for samesum's and MPI's own functions. */
json_t *symbols_look_up(struct symbols *symbols, uint64_t offset);

void symbols_close(struct symbols *symbols);

#endif
