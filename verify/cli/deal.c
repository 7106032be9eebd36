#include "deal.h"

#include <string.h>

const char *deal_name(enum deal deal)
{
    static const char *const names[DEAL_COUNT] = {"blocks", "cyclic", "shuffled", "uneven"};
    return names[deal];
}

void deal_evenly(int count, int ranks, int *shares)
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

void deal_shuffle(double *terms, int count, struct random *random)
{
    for (; count > 1; count--) {
        int chosen = random_below(random, count);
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
    struct random random = random_start(1, (uint64_t)ranks);
    if (deal == DEAL_SHUFFLED)
        deal_shuffle(dealt, count, &random);
    if (deal == DEAL_UNEVEN)
        share_unevenly(count, ranks, shares);
    else
        deal_evenly(count, ranks, shares);
}
