/* Prefix sums: the certified kernel on each block, and an accumulator for the sums that it leaves
 * in doubt. The accumulator lags behind until it is needed. */
#include "prefix.h"
#include "dispatch.h"
#include "fpenv.h"

struct exact_prefix {
    enum job job;
    const char *x;
    size_t added; /* how many terms of x are in acc */
    samesum_acc acc;
};

static void catch_up(struct exact_prefix *exact, size_t end)
{
    const char *next = exact->x + exact->added * job_element_size(exact->job);
    samesum_private_acc_add_job(&exact->acc, exact->job, next, NULL, end - exact->added);
    exact->added = end;
}

/* The terms are multiples of 2^-1074, so the radius is zero only if nothing is left. */
static struct enclosure enclose_acc(samesum_acc rest)
{
    double words[3] = {0};
    for (int i = 0; i < 3 && (i == 0 || words[i - 1] != 0); i++) {
        words[i] = samesum_acc_round_f64(&rest);
        samesum_acc_subtract_f64(&rest, words[i]);
    }
    return (struct enclosure){words[0], words[1], fabs(words[2])};
}

static void settle_block(struct exact_prefix *exact, size_t first, size_t n, bool all, char *sums)
{
    for (size_t i = 0; i < n; i++) {
        if (!all && !isnan(job_is_f32(exact->job) ? ((float *)(void *)sums)[i]
                                                  : ((double *)(void *)sums)[i]))
            continue;
        catch_up(exact, first + i + 1);
        samesum_private_acc_result(&exact->acc, exact->job,
                                   sums + i * job_element_size(exact->job));
    }
}

/* The kernel makes every exact zero +0, so it starts after the sums that are -0. */
static size_t copy_negative_zeros(const struct exact_prefix *exact, size_t n, char *sums)
{
    const int64_t *words = exact->acc.private_words;
    size_t size = job_element_size(exact->job), i = 0;
    const void *zero = job_is_f32(exact->job) ? (const void *)&(float){-0.0F} : &(double){-0.0};
    if (words[WORD_TERMS] == words[WORD_NEGATIVE_ZEROS])
        for (; i < n && memcmp(exact->x + i * size, zero, size) == 0; i++)
            memcpy(sums + i * size, zero, size);
    return i;
}

static void inclusive_sums(struct exact_prefix *exact, size_t n, char *sums)
{
    size_t size = job_element_size(exact->job);
    bool in_place = sums == exact->x;
    struct enclosure running = {0};
    if (exact->acc.private_words[WORD_TERMS] != 0)
        running = enclose_acc(exact->acc);
    for (size_t first = copy_negative_zeros(exact, n, sums); first < n; first += PREFIX_BLOCK) {
        size_t count = n - first < PREFIX_BLOCK ? n - first : PREFIX_BLOCK;
        union {
            double f64[PREFIX_BLOCK];
            float f32[PREFIX_BLOCK];
        } staged;
        char *block = in_place ? (char *)&staged : sums + first * size;
        enum prefix_outcome outcome = ssum_kernels->prefix(
            job_is_f32(exact->job), exact->x + first * size, count, &running, block);
        if (outcome != PREFIX_ALL)
            settle_block(exact, first, count, outcome == PREFIX_NONE, block);
        if ((outcome != PREFIX_ALL || in_place) && first + count < n) {
            catch_up(exact, first + count);
            if (outcome != PREFIX_ALL) /* sheds the radius that earlier, larger sums left */
                running = enclose_acc(exact->acc);
        }
        if (in_place)
            memcpy(sums + first * size, block, count * size);
    }
}

void samesum_private_prefix_sum(enum job job, const samesum_acc *earlier, const void *x, size_t n,
                                void *sums, samesum_prefix kind)
{
    if (n == 0)
        return;
    struct exact_prefix exact;
    exact.job = job;
    exact.x = x;
    exact.added = 0;
    if (earlier)
        exact.acc = *earlier;
    else
        samesum_acc_init(&exact.acc);

    size_t size = job_element_size(job), shift = kind == SAMESUM_EXCLUSIVE;
    char *shifted = (char *)sums + shift * size;
    fpenv saved = fpenv_enter(&exact);
    inclusive_sums(&exact, n - shift, sums == x ? sums : shifted);
    fpenv_leave(saved, sums);
    if (shift && sums == x)
        memmove(shifted, sums, (n - 1) * size);
    if (shift && earlier)
        samesum_private_acc_result(earlier, job, sums);
    else if (shift)
        memset(sums, 0, size);
}

void samesum_prefix_sum_f64(const double *x, size_t n, double *sums, samesum_prefix kind)
{
    samesum_private_prefix_sum(SUM_F64, NULL, x, n, sums, kind);
}

void samesum_prefix_sum_f32(const float *x, size_t n, float *sums, samesum_prefix kind)
{
    samesum_private_prefix_sum(SUM_F32, NULL, x, n, sums, kind);
}
