#include "command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("samesum: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void *resize(void *array, size_t count, size_t size)
{
    array = reallocarray(array, count > 0 ? count : 1, size);
    if (!array) {
        complain("out of memory");
        exit(STATUS_TROUBLE);
    }
    return array;
}

char *copy_text(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(resize(NULL, size, 1), text, size);
}
