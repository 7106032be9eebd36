#include "setting.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_BAD_SETTING = 2 };

size_t ssum_setting_choice(const char *variable, const char *(*choice)(size_t index))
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
    fprintf(stderr, "samesum: %s is '%s', but the valid values here are: %s\n", variable, value,
            valid);
    exit(EXIT_BAD_SETTING);
}
