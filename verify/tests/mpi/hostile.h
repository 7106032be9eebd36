/* Floating-point settings that a caller may have. */
#ifndef HOSTILE_H
#define HOSTILE_H

#include <stdint.h>

/* Picks a rounding mode, and perhaps flush-to-zero, traps and a short x87 significand. Returns what
 * hostile_leave needs. */
uint64_t hostile_enter(uint64_t *stream);

/* The settings must be as they were, and no flag but inexact raised. Restores the default. */
void hostile_leave(uint64_t entered);

#endif
