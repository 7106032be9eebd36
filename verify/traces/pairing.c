#include "pairing.h"

/* Values are left out before any lane is abandoned. */
enum { MOST_HELD_VALUES = 9 << 20, MOST_HELD_BYTES = 14 << 20 };

struct lane *pairing_lane(struct pairing *pairing, uint64_t key, void *owner)
{
    struct lane *lane = ssum_keyed_find(&pairing->by_key, key);
    if (lane)
        return lane;
    lane = keyed_insert(&pairing->by_key, &(struct lane){.queue.key = key, .owner = owner},
                        sizeof *lane);
    return *APPEND(pairing->lanes, pairing->lane_count) = lane;
}

static struct reduction *dequeue(struct pairing *pairing, struct lane *lane)
{
    struct reduction *reduction = window_pop(&lane->queue);
    pairing->held_bytes -= reduction_bytes(reduction);
    return reduction;
}

static uint64_t gap(const struct lane *lane)
{
    int ahead = lane->seen[1] > lane->seen[0];
    return lane->abandoned ? 0 : lane->seen[ahead] - lane->seen[!ahead];
}

static void abandon_longest(struct pairing *pairing)
{
    uint64_t longest = 0;
    for (size_t i = 0; i < pairing->lane_count; i++)
        longest = gap(pairing->lanes[i]) > longest ? gap(pairing->lanes[i]) : longest;
    for (size_t i = 0; i < pairing->lane_count; i++) {
        struct lane *lane = pairing->lanes[i];
        if (gap(lane) <= longest / 2)
            continue;
        if (lane->seen[0] > 0 && lane->seen[1] > 0)
            pairing->backlog[lane->seen[1] > lane->seen[0]] -= gap(lane);
        while (window_front(&lane->queue))
            reduction_free(dequeue(pairing, lane));
        window_clear(&lane->queue);
        lane->abandoned = true;
    }
}

struct reduction *pairing_offer(struct pairing *pairing, struct lane *lane, int side,
                                struct reduction *reduction)
{
    uint64_t number = lane->seen[side]++, others = lane->seen[!side];
    if (!lane->abandoned && number < others) {
        pairing->backlog[!side] += (number == 0 ? others : 0) - 1;
        return dequeue(pairing, lane);
    }
    if (lane->abandoned || pairing->ended[!side]) {
        reduction_free(reduction);
        return NULL;
    }
    if (pairing->held_bytes + reduction_bytes(reduction) > MOST_HELD_VALUES)
        reduction_drop_values(reduction);
    *window_slot(&lane->queue, number) = reduction;
    pairing->held_bytes += reduction_bytes(reduction);
    pairing->backlog[side] += others > 0;
    if (pairing->held_bytes > MOST_HELD_BYTES)
        abandon_longest(pairing);
    return NULL;
}

int pairing_next_side(const struct pairing *pairing, int last)
{
    if (pairing->ended[0] || pairing->ended[1])
        return !pairing->ended[0] ? 0 : !pairing->ended[1] ? 1 : -1;
    return pairing->backlog[0] == pairing->backlog[1] ? !last
                                                      : pairing->backlog[0] > pairing->backlog[1];
}

void pairing_free(struct pairing *pairing)
{
    ssum_keyed_free(&pairing->by_key, window_free);
    free(pairing->lanes);
}
