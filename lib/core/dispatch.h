#ifndef SAMESUM_DISPATCH_H
#define SAMESUM_DISPATCH_H

#include "kernel/kernel.h"

/* The kernel set in use. Chosen when the library is loaded; the scalar set until then. */
extern __attribute__((visibility("hidden"))) const struct kernel_set *ssum_kernels;

/* The sets that this CPU runs, fastest first; NULL past the last. */
const struct kernel_set *ssum_available_kernels(size_t index);

#endif
