/* The printed table. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "measure.h"
#include "rows.h"

void report_machine(uint64_t seed);

/* Prints one line, under a heading if the unit is new. Returns whether samesum was correct. */
bool report_row(const char *label, const struct row *row, const struct score *scores);

#endif
