#include "input.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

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

/* Escapes make a no-break space visible, and keep control codes off the terminal. */
struct excerpt excerpt_of(const char *text)
{
    struct excerpt shown;
    size_t length = 0;
    for (; *text && length + sizeof "\\xff..." <= sizeof shown.text; text++) {
        unsigned char byte = (unsigned char)*text;
        length += (size_t)sprintf(shown.text + length, isprint(byte) ? "%c" : "\\x%02x", byte);
    }
    sprintf(shown.text + length, "%s", *text ? "..." : "");
    return shown;
}

bool input_fail_field(struct input *input, const char *field, const char *cause)
{
    return input_fail(input, "'%s' %s", excerpt_of(field).text, cause);
}

bool input_refill(struct input *input)
{
    size_t kept = (size_t)(input->end - input->next);
    memmove(input->buffer, input->next, kept);
    size_t added = fread(input->buffer + kept, 1, INPUT_BUFFER_SIZE - kept, input->stream);
    input->next = input->buffer;
    input->end = input->buffer + kept + added;
    *input->end = '\0';
    return !ferror(input->stream) || input_fail(input, "%s", strerror(errno));
}

bool input_holds(const struct input *input, size_t offset, const char *bytes)
{
    return offset + strlen(bytes) <= (size_t)(input->end - input->next) &&
           memcmp(input->next + offset, bytes, strlen(bytes)) == 0;
}

/* Joined files have one at the start of each part. */
static char *past_byte_order_mark(char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

bool input_starts_with(const struct input *input, const char *prefix)
{
    const char *text = past_byte_order_mark(input->next);
    return strncasecmp(text + strspn(text, " \t\r\n"), prefix, strlen(prefix)) == 0;
}

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool input_open(struct input *input, const char *path)
{
    *input = (struct input){.name = input_name(path)};
    input->next = input->end = input->buffer;
    input->stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!input->stream)
        return input_fail(input, "%s", strerror(errno));
    return input_refill(input);
}

size_t input_read(struct input *input, void *bytes, size_t size)
{
    size_t buffered = (size_t)(input->end - input->next), count = buffered < size ? buffered : size;
    memcpy(bytes, input->next, count);
    input->next += count;
    if (count < size)
        count += fread((char *)bytes + count, 1, size - count, input->stream);
    if (count < size && ferror(input->stream))
        input_fail(input, "%s", strerror(errno));
    return count;
}

uint64_t input_bytes_left(const struct input *input)
{
    struct stat file;
    off_t offset = ftello(input->stream);
    if (fstat(fileno(input->stream), &file) != 0 || !S_ISREG(file.st_mode) || offset < 0 ||
        offset > file.st_size)
        return INT64_MAX;
    return (uint64_t)(file.st_size - offset + (input->end - input->next));
}

void input_close(struct input *input)
{
    if (input->stream && input->stream != stdin)
        fclose(input->stream);
    input->stream = NULL;
}

char *input_buffered_line(struct input *input)
{
    char *line = input->next, *stop = line + strcspn(line, "\r\n");
    /* The byte after the terminator must be in view too, as it may be the LF of a CRLF. */
    if (line == input->end || (stop < input->end && *stop == '\0') ||
        (input->end - stop < 2 && !feof(input->stream)))
        return NULL;
    input->line_number++;
    input->next = stop == input->end ? stop : stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
    *stop = '\0';
    return past_byte_order_mark(line);
}

char *input_line(struct input *input)
{
    if (input_failed(input))
        return NULL;
    char *line = input_buffered_line(input);
    if (line || !input_refill(input) || input->next == input->end)
        return line;
    line = input_buffered_line(input);
    if (line)
        return line;
    input->line_number++;
    if (input->next + strlen(input->next) < input->end)
        input_fail(input, "a NUL byte: this is not UTF-8 text. Unpack a compressed file, convert "
                          "UTF-16 with iconv, or give the --type of raw binary");
    else
        input_fail(input, "a line of %d KiB or more", INPUT_BUFFER_SIZE / 1024);
    return NULL;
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
