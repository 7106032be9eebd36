/* Counts of what became of each call, reported by rank 0 when MPI is finalized. */
#ifndef SAMESUM_TALLY_H
#define SAMESUM_TALLY_H

#include "entries.h"
#include "mpi/fate.h"

/* Whether to count and time every call, and not only those that escape. */
extern __attribute__((visibility("hidden"))) bool ssum_summary_wanted;

/* Collective over MPI_COMM_WORLD. Rank 0 decides whether there is a summary. */
int ssum_tally_begin(bool summary);

/* Reports this process's own counts, unless MPI_Finalize is yet to report them. */
void ssum_tally_report_alone(void);

int64_t ssum_nanoseconds(void);
void ssum_tally_add(enum entry entry, enum fate fate, int64_t started, const void *caller);

static inline int64_t tally_clock(void)
{
    return ssum_summary_wanted ? ssum_nanoseconds() : 0;
}

/* Once inlined, the return address is that of the MPI function which calls this. */
static inline __attribute__((always_inline)) void tally(enum entry entry, enum fate fate,
                                                        int64_t started)
{
    if (ssum_summary_wanted || fate >= FATE_FIRST_ESCAPE)
        ssum_tally_add(entry, fate, started, __builtin_return_address(0));
}

#endif
