#include "input.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>

bool input_fail(struct input *input, const char *format, ...)
{
    if (input_failed(input))
        return false;
    char line[24] = "", cause[sizeof input->error - PATH_MAX - sizeof line];
    if (input->line_number > 0)
        snprintf(line, sizeof line, ":%" PRIu64, input->line_number);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    snprintf(input->error, sizeof input->error, "%.*s%s: %s", PATH_MAX - 1, input->name, line,
             cause);
    return false;
}

bool input_fail_field(struct input *input, const char *field, const char *cause)
{
    /* Escapes make a no-break space visible, and keep control codes off the terminal. */
    char shown[40 + sizeof "\\xff"] = "";
    size_t length = 0;
    for (; *field && length + sizeof "\\xff" <= sizeof shown; field++) {
        unsigned char byte = (unsigned char)*field;
        length += (size_t)sprintf(shown + length, isprint(byte) ? "%c" : "\\x%02x", byte);
    }
    return input_fail(input, "'%s%s' %s", shown, *field ? "..." : "", cause);
}

/* Moves the unread text to the front and fills the buffer behind it. */
static bool refill(struct input *input)
{
    size_t kept = (size_t)(input->end - input->next);
    memmove(input->buffer, input->next, kept);
    size_t added = fread(input->buffer + kept, 1, INPUT_BUFFER_SIZE - kept, input->stream);
    input->next = input->buffer;
    input->end = input->buffer + kept + added;
    *input->end = '\0';
    return !ferror(input->stream) || input_fail(input, "%s", strerror(errno));
}

bool input_starts_with(const struct input *input, const char *prefix)
{
    return strncasecmp(input->next + strspn(input->next, " \t\r\n"), prefix, strlen(prefix)) == 0;
}

bool input_open(struct input *input, const char *path)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    bool is_stdin = strcmp(path, "-") == 0;
    *input = (struct input){.name = is_stdin ? "standard input" : path};
    input->next = input->end = input->buffer;
    input->stream = is_stdin ? stdin : fopen(path, "rb");
    if (!input->stream)
        return input_fail(input, "%s", strerror(errno));
    if (!refill(input))
        return false;
    if (strncmp(input->next, byte_order_mark, strlen(byte_order_mark)) == 0)
        input->next += strlen(byte_order_mark);
    return true;
}

void input_close(struct input *input)
{
    if (input->stream && input->stream != stdin)
        fclose(input->stream);
    input->stream = NULL;
}

char *input_line(struct input *input)
{
    if (input_failed(input))
        return NULL;
    char *stop = input->next + strcspn(input->next, "\r\n");
    /* The byte after the terminator must be in view too, as it may be the LF of a CRLF. */
    if (input->end - stop < 2 && !feof(input->stream)) {
        if (!refill(input))
            return NULL;
        stop = input->next + strcspn(input->next, "\r\n");
    }
    if (input->next == input->end)
        return NULL;

    input->line_number++;
    if (stop < input->end && *stop == '\0') {
        input_fail(input, "a NUL byte: this is binary, compressed or UTF-16, not plain UTF-8 text");
        return NULL;
    }
    if (input->end - stop < 2 && !feof(input->stream)) {
        input_fail(input, "a line of %d KiB or more", INPUT_BUFFER_SIZE / 1024);
        return NULL;
    }
    char *line = input->next;
    input->next = stop == input->end ? stop : stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
    *stop = '\0';
    return line;
}

static size_t split(char *text, char comment, char **fields, size_t capacity)
{
    for (size_t count = 0;; count++) {
        while (*text == ' ' || *text == '\t')
            *text++ = '\0';
        if (*text == '\0' || *text == comment)
            return count;
        if (count < capacity)
            fields[count] = text;
        text += strcspn(text, " \t");
    }
}

size_t input_fields(struct input *input, char comment, char **fields, size_t capacity)
{
    for (char *line; (line = input_line(input));) {
        size_t count = split(line, comment, fields, capacity);
        if (count > 0)
            return count;
    }
    return 0;
}
