#include "usage.h"
#include "harness.h"

#include <glob.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/* A line starts "first-end rwxs". */
static void add_shared_mappings(struct usage *usage)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    assert_non_null(maps);
    char *line = NULL, *rest;
    for (size_t capacity = 0; getline(&line, &capacity, maps) > 0;) {
        uint64_t first = strtoull(line, &rest, 16), end = strtoull(rest + 1, &rest, 16);
        int64_t bytes = rest[4] == 's' ? (int64_t)(end - first) : 0;
        usage->shared += bytes;
        usage->boards += strstr(rest, "memfd:samesum") != NULL;
        usage->named_shared += strstr(rest, "(deleted)") ? 0 : bytes;
    }
    free(line);
    fclose(maps);
}

struct usage usage_now(void)
{
    struct mallinfo2 heap = mallinfo2();
    struct rusage resources;
    glob_t descriptors;
    assert_int_equal(getrusage(RUSAGE_SELF, &resources), 0);
    assert_int_equal(glob("/proc/self/fd/*", GLOB_NOSORT, NULL, &descriptors), 0);
    struct usage usage = {.heap = (int64_t)(heap.uordblks + heap.hblkhd),
                          .peak = resources.ru_maxrss * KIB,
                          .descriptors = (int64_t)descriptors.gl_pathc};
    globfree(&descriptors);
    add_shared_mappings(&usage);
    return usage;
}

void assert_growth(const char *what, int64_t before, int64_t after, int64_t limit)
{
    int64_t growth = after - before;
    MPI_Allreduce(MPI_IN_PLACE, &growth, 1, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD);
    print_message("%s grew by %" PRId64 "\n", what, growth);
    if (growth > limit)
        fail_msg("%s grew by %" PRId64 ", and the limit is %" PRId64, what, growth, limit);
}
