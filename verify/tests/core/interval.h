/* A total that MPFR keeps exactly, as the least and the greatest value that it may have. */
#ifndef CORE_INTERVAL_H
#define CORE_INTERVAL_H

#include "kernel/enclosure.h"
#include "support.h"

#include <mpfr.h>

extern mpfr_t ends[2];

void clear_total(void);
void add_product(double a, double b);
void add_enclosure(struct enclosure part);

/* Returns whether the centre is off, so that the radius was needed. */
bool assert_encloses(struct enclosure total);
void assert_all_rounds_to(bool f32, double result);

/* An exponent near underflow, near overflow or, mostly, near zero. */
int random_top(bool f32);

/* Its words may overlap, cancel or come in either order. Often they lie next to a tie. */
struct enclosure random_enclosure(int precision, int top);

#endif
