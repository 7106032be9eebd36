#include "cli/deal.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { MAX_TERMS = 40, MAX_RANKS = 9 };

struct hand {
    double terms[MAX_TERMS];
    int shares[MAX_RANKS];
};

static struct hand deal_indices(enum deal deal, int count, int ranks)
{
    double indices[MAX_TERMS];
    for (int i = 0; i < MAX_TERMS; i++)
        indices[i] = i;
    struct hand hand = {0};
    deal_terms(deal, indices, count, ranks, hand.terms, hand.shares);
    return hand;
}

static void check_each_term_once(enum deal deal, int count, int ranks)
{
    struct hand hand = deal_indices(deal, count, ranks);
    int total = 0, times_dealt[MAX_TERMS] = {0};
    for (int rank = 0; rank < ranks; rank++) {
        assert_in_range(hand.shares[rank], 0, count);
        total += hand.shares[rank];
    }
    assert_int_equal(total, count);
    for (int i = 0; i < count; i++)
        times_dealt[(int)hand.terms[i]]++;
    for (int i = 0; i < count; i++)
        assert_int_equal(times_dealt[i], 1);
}

static void every_term_is_dealt_once(void **state)
{
    (void)state;
    for (enum deal deal = 0; deal < DEAL_COUNT; deal++)
        for (int count = 0; count <= MAX_TERMS; count++)
            for (int ranks = 1; ranks <= MAX_RANKS; ranks++)
                check_each_term_once(deal, count, ranks);
}

static void deals_match_their_names(void **state)
{
    (void)state;
    static const double in_order[] = {0, 1, 2, 3, 4, 5, 6}, in_turn[] = {0, 3, 6, 1, 4, 2, 5};
    static const int even[] = {3, 2, 2}, uneven[] = {0, 5, 2};
    struct hand blocks = deal_indices(DEAL_BLOCKS, 7, 3), cyclic = deal_indices(DEAL_CYCLIC, 7, 3);
    assert_memory_equal(blocks.terms, in_order, sizeof in_order);
    assert_memory_equal(blocks.shares, even, sizeof even);
    assert_memory_equal(cyclic.terms, in_turn, sizeof in_turn);
    assert_memory_equal(cyclic.shares, even, sizeof even);

    struct hand shuffled = deal_indices(DEAL_SHUFFLED, 7, 3);
    struct hand lopsided = deal_indices(DEAL_UNEVEN, 7, 3);
    assert_memory_not_equal(shuffled.terms, in_order, sizeof in_order);
    assert_memory_equal(lopsided.shares, uneven, sizeof uneven);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_term_is_dealt_once),
                                       cmocka_unit_test(deals_match_their_names)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
