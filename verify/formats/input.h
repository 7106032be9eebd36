/* A file read by lines or by bytes in bounded memory, and the first thing that went wrong with it.
 */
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
    char note[256];           /* what the user should know was passed over, or empty */
    char buffer[INPUT_BUFFER_SIZE + 1];
};

/* The path "-" is standard input. Close the input even if opening fails. */
bool input_open(struct input *input, const char *path);
void input_close(struct input *input);

/* How messages name the path. */
const char *input_name(const char *path);

/* Whether the unread text, past a byte-order mark and white space, begins with prefix in either
 * case. */
bool input_starts_with(const struct input *input, const char *prefix);

/* Whether the unread bytes in the buffer have these at the offset. */
bool input_holds(const struct input *input, size_t offset, const char *bytes);

/* Copies the next bytes, and returns how many. Fewer than size means the end or an error. */
size_t input_read(struct input *input, void *bytes, size_t size);

/* No more than this is unread: for a pipe, the size of the largest file. */
uint64_t input_bytes_left(const struct input *input);

/* Moves the unread bytes to the front of the buffer and fills it behind them. */
bool input_refill(struct input *input);

/* The next line without its LF, CRLF or CR, which the caller may modify until the next call.
 * NULL at the end and after an error. */
char *input_line(struct input *input);

/* The same, but NULL unless the buffer holds the whole line, and it is text. */
char *input_buffered_line(struct input *input);

/* Splits the next line that has any fields at its blanks. A field that begins with `comment` ends
 * the line. Stores at most `capacity` fields and returns how many there are: 0 at the end. */
size_t input_fields(struct input *input, char comment, char **fields, size_t capacity);

/* Records an error at the current line, unless there is one already. Returns false. */
__attribute__((format(printf, 2, 3))) bool input_fail(struct input *input, const char *format, ...);

/* The same, for an error that belongs to no one line. */
#define input_fail_file(input, ...) ((input)->line_number = 0, input_fail(input, __VA_ARGS__))

/* The same, for an error in one field, which is quoted before the cause. */
bool input_fail_field(struct input *input, const char *field, const char *cause);

struct excerpt {
    char text[40 + sizeof "\\xff..."];
};

/* The start of a file's text, fit for a message. */
struct excerpt excerpt_of(const char *text);

static inline bool input_failed(const struct input *input)
{
    return input->error[0] != '\0';
}

#endif
