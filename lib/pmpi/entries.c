#include "entries.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#define ENTRY(name) #name,
const char *const ssum_entry_names[ENTRY_COUNT] = {EACH_ENTRY};

any_function *ssum_next[ENTRY_COUNT];

void ssum_find_next(void)
{
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        char name[64];
        snprintf(name, sizeof name, "P%s", ssum_entry_names[entry]);
        void *function = dlsym(RTLD_NEXT, name);
        memcpy(&ssum_next[entry], &function, sizeof function);
    }
}
