/* Writes one rank's trace file. A failure is reported once, on standard error, and ends the trace
 * but not the program. Not thread-safe. */
#ifndef SAMESUM_TRACE_WRITER_H
#define SAMESUM_TRACE_WRITER_H

#include "format.h"

struct trace_writer {
    char *path;
    int file; /* -1 once writing has stopped */
    uint64_t checksum, room;
    unsigned char *block;
    size_t used, capacity;
};

/* Makes the folder if need be, and never touches a file that exists. */
void ssum_trace_create(struct trace_writer *writer, const char *folder,
                       const struct trace_run *run);

void ssum_trace_put_module(struct trace_writer *writer, const struct trace_module *module);
void ssum_trace_put_group(struct trace_writer *writer, const struct trace_group *group);
void ssum_trace_put_site(struct trace_writer *writer, const struct trace_site *site);
void ssum_trace_put_call(struct trace_writer *writer, const struct trace_call *call,
                         size_t element_bytes);

/* A file is whole if this is its last entry. */
void ssum_trace_put_end(struct trace_writer *writer, uint64_t unfinished_calls);

/* Writes the entries so far as one block. */
void ssum_trace_flush(struct trace_writer *writer);

/* Stops writing, and reports the errno value unless it is 0. */
void ssum_trace_stop(struct trace_writer *writer, int error);

#endif
