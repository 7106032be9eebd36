#ifndef SAMESUM_STARTUP_H
#define SAMESUM_STARTUP_H

#include <stddef.h>

/* How SAMESUM_MODE spells a samesum_mode; NULL after the last. */
const char *ssum_mode_name(size_t index);

#endif
