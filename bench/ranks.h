/* The MPI job in which collectives are timed. Outside it, this process is the only rank. */
#ifndef BENCH_RANKS_H
#define BENCH_RANKS_H

#include <stddef.h>

enum { RANKS = 2 };

#ifdef HAVE_MPI

/* Runs this program again on RANKS ranks, with --on-ranks added; returns its exit code. */
int launch_ranks(int argc, char **argv);

void join_ranks(void);
void leave_ranks(void);
size_t this_rank(void);

/* Collective, so it serves as a barrier too. */
double max_over_ranks(double value);

/* One line. */
const char *mpi_description(void);

#else

#define max_over_ranks(value) (value)
#define mpi_description() "none"

#endif
#endif
