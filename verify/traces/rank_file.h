/* The entries of one rank's trace file, in order. Nothing in the file is trusted. */
#ifndef TRACES_RANK_FILE_H
#define TRACES_RANK_FILE_H

#include "trace/format.h"

#include <stdio.h>

/* Its strings and values last until the next call on the file. */
struct file_entry {
    enum trace_tag tag;
    union {
        struct trace_run run;
        struct trace_module module;
        struct trace_group group;
        struct trace_site site;
        struct trace_call call;
    };
};

struct rank_file {
    const char *problem; /* NULL while all is well; it follows the file's name in a sentence */
    FILE *stream;
    uint64_t checksum;
    unsigned char *block;
    size_t at, end, capacity;
    enum trace_tag last_tag;
    uint64_t unfinished, modules, groups, sites;
    unsigned char *element_bytes; /* of each site */
};

/* Takes over the stream, and reads the first entry. Close the file even if this fails. */
bool rank_file_open(struct rank_file *file, FILE *stream, struct trace_run *run);

/* False at the end, where `problem` is NULL only if the file was whole. Every number that refers to
 * a module, a group or a site has been checked. */
bool rank_file_next(struct rank_file *file, struct file_entry *entry);

/* Frees a large block whose last entry has been used. */
void rank_file_rest(struct rank_file *file);

void rank_file_close(struct rank_file *file);

#endif
