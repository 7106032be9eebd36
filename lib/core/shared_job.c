#include "shared_job.h"
#include "acc.h"
#include "partial.h"

struct shared_job {
    enum job job;
    const char *x, *y;
    void *total;
};

static struct shared_job from_term(const struct shared_job *whole, size_t first)
{
    struct shared_job rest = *whole;
    rest.x += first * job_element_size(rest.job);
    rest.y = job_reads_y(rest.job) ? rest.y + first * job_element_size(rest.job) : rest.x;
    return rest;
}

/* The order of merging changes the enclosure, but not a result that it certifies. */
static void enclose_share(void *context, struct share share)
{
    struct shared_job own = from_term(context, share.first);
    struct enclosure parts[2], *total = own.total;
    samesum_private_partial_enclose(own.job, own.x, own.y, share.end - share.first, &parts[0]);
    pthread_mutex_lock(share.lock);
    parts[1] = *total;
    samesum_private_partial_add(&(struct matrix){parts, 2, 1, 1}, total);
    pthread_mutex_unlock(share.lock);
}

void ssum_enclose_on_threads(enum job job, const void *x, const void *y, size_t n,
                             struct enclosure *total)
{
    *total = (struct enclosure){0};
    samesum_private_share_out(n, n, enclose_share, &(struct shared_job){job, x, y, total});
}

static void accumulate_share(void *context, struct share share)
{
    struct shared_job own = from_term(context, share.first);
    samesum_acc acc;
    samesum_acc_init(&acc);
    samesum_private_acc_add_job(&acc, own.job, own.x, own.y, share.end - share.first);
    pthread_mutex_lock(share.lock);
    samesum_acc_merge(own.total, &acc);
    pthread_mutex_unlock(share.lock);
}

void ssum_accumulate_on_threads(samesum_acc *acc, enum job job, const void *x, const void *y,
                                size_t n)
{
    samesum_private_share_out(n, n, accumulate_share, &(struct shared_job){job, x, y, acc});
}
