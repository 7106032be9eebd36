/* Small tools for reading and comparing traces. They end the program when memory runs out. */
#ifndef TRACES_SUPPORT_H
#define TRACES_SUPPORT_H

#include "cli/command.h"
#include "trace/keyed.h"

#include <stdio.h>

/* The caller frees these. */
__attribute__((format(printf, 1, 2), returns_nonnull)) char *text_printf(const char *format, ...);

/* Valid UTF-8 with no control character: any other byte becomes \xNN. So the text is safe on a
 * terminal, and legal in JSON and XML. */
__attribute__((returns_nonnull)) char *text_printable(const char *text);

/* Writes printable text so that XML and HTML take it as text. */
void text_print_markup(FILE *out, const char *text);

/* What follows the last slash. */
const char *text_file_name(const char *path);

__attribute__((returns_nonnull)) void *keyed_insert(struct keyed_set *set, const void *item,
                                                    size_t size);

/* Adds one zeroed item to the end of an array, and returns its address. */
#define APPEND(array, count)                                                                       \
    ((array) = array_grow(array, count, sizeof(__typeof__(*(array)))), &(array)[(count)++])
__attribute__((returns_nonnull)) void *array_grow(void *array, size_t count, size_t size);

#endif
