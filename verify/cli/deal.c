#include "deal.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

const char *deal_name(enum deal deal)
{
    static const char *const names[DEAL_COUNT] = {"blocks", "cyclic", "shuffled", "uneven"};
    return names[deal];
}

static void share_evenly(int count, int ranks, int *shares)
{
    for (int rank = 0; rank < ranks; rank++)
        shares[rank] = count / ranks + (rank < count % ranks);
}

/* Ranks 0, 3, 6... get nothing, the others two thirds of what is left, and rank 1 the rest. */
static void share_unevenly(int count, int ranks, int *shares)
{
    for (int rank = 0; rank < ranks; rank++) {
        shares[rank] = rank % 3 == 0 ? 0 : count - count / 3;
        count -= shares[rank];
    }
    shares[ranks > 1] += count;
}

static void interleave(const double *terms, int count, int ranks, double *dealt)
{
    for (int rank = 0; rank < ranks; rank++)
        for (int64_t i = rank; i < count; i += ranks)
            *dealt++ = terms[i];
}

/* POSIX fixes the sequence of nrand48, so a seed gives one order everywhere. */
static void shuffle(double *terms, int count, int seed)
{
    unsigned short state[3] = {1, 1, (unsigned short)seed};
    for (; count > 1; count--) {
        long chosen = nrand48(state) % count;
        double term = terms[chosen];
        terms[chosen] = terms[count - 1];
        terms[count - 1] = term;
    }
}

void deal_terms(enum deal deal, const double *terms, int count, int ranks, double *dealt,
                int *shares)
{
    if (deal == DEAL_CYCLIC)
        interleave(terms, count, ranks, dealt);
    else
        memcpy(dealt, terms, (size_t)count * sizeof *terms);
    if (deal == DEAL_SHUFFLED)
        shuffle(dealt, count, ranks);
    if (deal == DEAL_UNEVEN)
        share_unevenly(count, ranks, shares);
    else
        share_evenly(count, ranks, shares);
}
