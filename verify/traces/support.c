#include "support.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

static _Noreturn void run_out(void)
{
    complain("out of memory");
    exit(STATUS_TROUBLE);
}

char *text_printf(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        run_out();
    return text;
}

/* The length of the character at the start of the text, or 0 if it must be escaped. */
static size_t printable_length(const unsigned char *text)
{
    static const uint32_t lowest[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    if (text[0] < 0xc0 || text[0] >= 0xf8)
        return text[0] >= ' ' && text[0] < 0x7f;
    size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    uint32_t code = text[0] & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool is_character = code <= 0x10ffff && code >> 11 != 0xd800 >> 11 && code >> 1 != 0xfffe >> 1;
    return code >= lowest[length] && is_character ? length : 0;
}

char *text_printable(const char *text)
{
    char *copy = resize(NULL, strlen(text) + 1, 4), *out = copy;
    while (*text) {
        size_t length = printable_length((const unsigned char *)text);
        if (length > 0)
            out = mempcpy(out, text, length);
        else
            out += sprintf(out, "\\x%02x", (unsigned char)*text);
        text += length > 0 ? length : 1;
    }
    *out = '\0';
    return resize(copy, (size_t)(out - copy) + 1, 1);
}

void text_print_markup(FILE *out, const char *text)
{
    for (; *text; text++)
        if (strchr("<>&\"", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
}

const char *text_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void *keyed_insert(struct keyed_set *set, const void *item, size_t size)
{
    void *copy = ssum_keyed_add(set, item, size);
    if (!copy)
        run_out();
    return copy;
}

void *array_grow(void *array, size_t count, size_t size)
{
    if ((count & (count - 1)) == 0) /* the capacity is the next power of two */
        array = resize(array, 2 * count, size);
    memset((char *)array + count * size, 0, size);
    return array;
}
