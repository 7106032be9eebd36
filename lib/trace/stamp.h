/* What stands in for the build identifier of a module that was linked without one. */
#ifndef SAMESUM_TRACE_STAMP_H
#define SAMESUM_TRACE_STAMP_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

enum { TRACE_STAMP_SIZE = 64 };

/* The file's size and time of change. False unless it is a regular file. */
static inline bool trace_stamp(const char *path, char *stamp)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    snprintf(stamp, TRACE_STAMP_SIZE, "%lld@%lld.%09ld", (long long)status.st_size,
             (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    return true;
}

#endif
