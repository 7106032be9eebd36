/* A file read line by line in bounded memory, and the first thing that went wrong with it. */
#ifndef FORMATS_INPUT_H
#define FORMATS_INPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { INPUT_BUFFER_SIZE = 1 << 16 };

struct input {
    const char *name;
    FILE *stream;
    uint64_t line_number;     /* of the line last returned; 0 before the first */
    char *next, *end;         /* the unread part of buffer; *end is NUL */
    char error[2 * PATH_MAX]; /* "name:line: cause", or empty */
    char buffer[INPUT_BUFFER_SIZE + 1];
};

/* The path "-" is standard input. Close the input even if opening fails. */
bool input_open(struct input *input, const char *path);
void input_close(struct input *input);

/* Whether the unread text, past any white space, begins with prefix in either case. */
bool input_starts_with(const struct input *input, const char *prefix);

/* The next line without its LF, CRLF or CR, which the caller may modify until the next call.
 * NULL at the end and after an error. */
char *input_line(struct input *input);

/* Splits the next line that has any fields at its blanks. A field that begins with `comment` ends
 * the line. Stores at most `capacity` fields and returns how many there are: 0 at the end. */
size_t input_fields(struct input *input, char comment, char **fields, size_t capacity);

/* Records an error at the current line, unless there is one already. Returns false. */
__attribute__((format(printf, 2, 3))) bool input_fail(struct input *input, const char *format, ...);

/* The same, for an error in one field, which is quoted before the cause. */
bool input_fail_field(struct input *input, const char *field, const char *cause);

static inline bool input_failed(const struct input *input)
{
    return input->error[0] != '\0';
}

#endif
