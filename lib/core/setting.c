#include "setting.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void refuse(const char *variable, const char *value, const char *valid)
{
    fprintf(stderr, "samesum: %s is '%s', but the valid values here are: %s\n", variable, value,
            valid);
    exit(EXIT_BAD_SETTING);
}

size_t samesum_private_setting_choice(const char *variable, const char *(*choice)(size_t index))
{
    const char *value = getenv(variable);
    if (!value || !*value)
        return 0;
    char valid[256] = "";
    for (size_t i = 0; choice(i); i++) {
        if (strcmp(value, choice(i)) == 0)
            return i;
        size_t used = strlen(valid);
        snprintf(valid + used, sizeof valid - used, "%s%s", i > 0 ? ", " : "", choice(i));
    }
    refuse(variable, value, valid);
}

int samesum_private_setting_count(const char *variable, int otherwise)
{
    const char *value = getenv(variable);
    if (!value || !*value)
        return otherwise;
    char *end;
    long long count = strtoll(value, &end, 10);
    if (*end || count < 1 || count > INT_MAX)
        refuse(variable, value, "whole numbers from 1 to 2147483647");
    return (int)count;
}
