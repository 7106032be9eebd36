/* A job's terms on several threads. Each share is the same job on a shorter array. */
#ifndef SAMESUM_SHARED_JOB_H
#define SAMESUM_SHARED_JOB_H

#include "kernel/kernel.h"
#include "threads.h"

void ssum_enclose_on_threads(enum job job, const void *x, const void *y, size_t n,
                             struct enclosure *total);
void ssum_accumulate_on_threads(samesum_acc *acc, enum job job, const void *x, const void *y,
                                size_t n);

#endif
