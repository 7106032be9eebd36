/* The choice of transport. It uses only values that all ranks share, and never changes a bit. */
#include "transport.h"

#include <limits.h>

/* Gathering costs P n bytes and sharding P latencies, so they cross near the row length that takes
 * as long to send as a latency. */
enum { SMALLEST_SHARDED_ROW = 2048 };

/* The shard transport that can serve the plan, or NULL. */
static const struct transport *usable_shard(const struct plan *plan)
{
    if (plan->inter)
        return NULL;
    if (plan_scatters(plan)) /* its offsets are ints */
        return plan->columns <= INT_MAX ? &ssum_shard_by_need : NULL;
    /* A second stage would need progress from ranks that may be blocked elsewhere. */
    return plan->call.form == BLOCKING ? &ssum_shard : NULL;
}

const struct transport *ssum_choose_transport(const struct plan *plan, enum transport_name wanted)
{
    const struct transport *shard = usable_shard(plan);
    bool digits_usable =
        plan->call.form != BLOCKING && plan->operation == OP_SUM && plan->method == COLUMN_EXACT;
    if (wanted == TRANSPORT_DIGITS && digits_usable)
        return &ssum_digits;
    if (wanted == TRANSPORT_GATHER || wanted == TRANSPORT_SHARD)
        return wanted == TRANSPORT_SHARD && shard ? shard : &ssum_gather;

    bool long_rows = plan->columns * plan->size >= SMALLEST_SHARDED_ROW;
    const struct transport *best =
        shard && long_rows && (plan->rows > 2 || plan_scatters(plan)) ? shard : &ssum_gather;
    if (digits_usable &&
        scratch_for_one_step(&ssum_digits, plan) < scratch_for_one_step(best, plan))
        return &ssum_digits;
    return best;
}
