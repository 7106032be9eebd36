#include "locate.h"

#include "command.h"

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* `built` and `moved` are relative to this program's directory. */
static char *locate(const char *built, const char *moved, const char *installed)
{
    const char *const places[] = {built, moved};
    char self[PATH_MAX], path[2 * PATH_MAX], found[PATH_MAX];
    if (realpath("/proc/self/exe", self)) {
        char *directory = dirname(self);
        if (strcmp(strrchr(directory, '/'), "/.libs") == 0) /* behind a libtool wrapper */
            directory = dirname(directory);
        for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
            snprintf(path, sizeof path, "%s/%s", directory, places[i]);
            if (realpath(path, found))
                return copy_text(found);
        }
    }
    return copy_text(installed);
}

#define IN_LIBDIR(name) BINDIR_TO_LIBDIR "/" name, LIBDIR "/" name
#define IN_LIBEXEC(name) BINDIR_TO_PKGLIBEXECDIR "/" name, PKGLIBEXECDIR "/" name

char *locate_worker(void)
{
    return locate("samesum-worker", IN_LIBEXEC(INSTALLED_WORKER));
}

char *locate_simulator(void)
{
    return locate("simulation/samesum-simulate", IN_LIBEXEC(INSTALLED_SIMULATOR));
}

char *locate_simulated_worker(void)
{
    return locate("simulation/.libs/simulated-worker.so", IN_LIBEXEC("simulated-worker.so"));
}

char *locate_drop_in(void)
{
    return locate("../lib/.libs/libsamesum_pmpi.so", IN_LIBDIR("libsamesum_pmpi.so"));
}
