/* Pairs the reductions of two traces as they stream by, in bounded memory.
 *
 * A lane is the calls from one site on one group of ranks. The n-th call of a lane in one trace
 * goes with the n-th in the other, so a call that only one run makes disturbs no other site. */
#ifndef TRACES_PAIRING_H
#define TRACES_PAIRING_H

#include "window.h"

struct lane {
    struct window queue; /* first, for its key; the calls of whichever side is ahead */
    void *owner;
    uint64_t seen[2];
    bool abandoned; /* its sides drifted too far apart, and it pairs no more */
};

/* Starts zeroed. */
struct pairing {
    struct keyed_set by_key;
    struct lane **lanes;
    size_t lane_count, held_bytes;
    uint64_t backlog[2]; /* calls queued in lanes that both sides use */
    bool ended[2];
};

/* Makes the lane if it is new. */
struct lane *pairing_lane(struct pairing *pairing, uint64_t key, void *owner);

/* Takes over the reduction and returns NULL, or else returns its partner, and the caller frees
 * both. */
struct reduction *pairing_offer(struct pairing *pairing, struct lane *lane, int side,
                                struct reduction *reduction);

/* The side to read after `last`: the one that is behind. -1 once both have ended. */
int pairing_next_side(const struct pairing *pairing, int last);

void pairing_free(struct pairing *pairing);

#endif
