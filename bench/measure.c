#include "measure.h"

#include "ranks.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 100, FEWEST_SAMPLES = 3 };

/* Long beside a reading of the clock, short beside a time slice of the scheduler. */
static const double batch_seconds = 200e-6;

/* For one contestant. A slow one skips rounds to stay within it. */
static const double budget_seconds = 0.25;

struct runner {
    const struct contestant *who;
    size_t batch, sample_count;
    double spent, samples[ROUNDS + 1];
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void stage(const struct contestant *who, struct input in)
{
    if (who->stage)
        who->stage(in.x, in.rows * in.n);
}

static void record(struct runner *runner, double seconds, size_t calls)
{
    runner->spent += seconds;
    runner->samples[runner->sample_count++] = seconds / (double)calls;
}

/* Runs every input once. That is a sample too, as the slowest contestants get few others. */
static void collect_results(struct runner *runner, const struct pool *pool, char *results,
                            size_t size)
{
    double seconds = 0;
    memset(results, 0xff, pool->count * size); /* a NaN, which no input gives */
    for (size_t i = 0; i < pool->count; i++) {
        struct input in = pool_input(pool, i);
        stage(runner->who, in);
        double start = now();
        runner->who->call(runner->who, &in, results + i * size);
        seconds += now() - start;
    }
    record(runner, max_over_ranks(seconds), pool->count);
}

/* Inputs come in random order, because a branch predictor learns a cycle of thousands. */
static double time_batch(const struct runner *runner, const struct pool *pool, uint64_t order,
                         void *result)
{
    const struct contestant *who = runner->who;
    stage(who, pool->first);
    if (runner->batch > 1)
        who->call(who, &pool->first, result); /* takes the caches back from the last contestant */
    (void)max_over_ranks(0);
    double start = now();
    for (size_t i = 0; i < runner->batch; i++) {
        struct input in = pool_input(pool, random_below(&order, pool->count));
        who->call(who, &in, result);
    }
    return max_over_ranks(now() - start);
}

static void choose_batch(struct runner *runner, const struct pool *pool, void *result)
{
    runner->batch = 1;
    if (runner->spent > budget_seconds)
        return;
    /* Two long batches in a row, since one may have been interrupted. */
    while (time_batch(runner, pool, 0, result) < batch_seconds ||
           time_batch(runner, pool, 1, result) < batch_seconds)
        runner->batch *= 2;
}

static bool runs_in_round(const struct runner *runner, unsigned round)
{
    if (runner->who->role != REFERENCE && runner->sample_count < FEWEST_SAMPLES)
        return true;
    return runner->spent < budget_seconds * round / ROUNDS;
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Noise only adds time, and the minimum would reward one lucky draw of inputs. */
static double lower_quartile(struct runner *runner)
{
    qsort(runner->samples, runner->sample_count, sizeof *runner->samples, ascending);
    return runner->samples[runner->sample_count / 4];
}

static void call_oracle(const struct contestant *self, const struct input *in, void *result)
{
    compute_reference(self->context, in, result);
}

struct score *measure(enum job_id job, const struct pool *pool)
{
    static struct contestant oracle = {"MPFR", REFERENCE, .call = call_oracle};
    oracle.context = &jobs[job];
    size_t count = 0;
    for (const struct contestant *who = contestants(job); who; who = who->next)
        count++;
    struct runner *runners = allocate((count + 1) * sizeof *runners);
    struct score *scores = allocate((count + 2) * sizeof *scores);
    size_t size = result_size(&jobs[job], &pool->first);
    char *expected = allocate(pool->count * size), *results = allocate(pool->count * size);

    runners[count] = (struct runner){.who = &oracle};
    scores[count] = (struct score){.who = &oracle, .correct = true};
    collect_results(&runners[count], pool, expected, size);
    const struct contestant *who = contestants(job);
    for (size_t i = 0; i < count; i++, who = who->next) {
        runners[i] = (struct runner){.who = who};
        collect_results(&runners[i], pool, results, size);
        bool wrong = memcmp(results, expected, pool->count * size) != 0;
        scores[i] = (struct score){.who = who, .correct = max_over_ranks(wrong) == 0};
    }
    if (jobs[job].venue == IN_PROCESS)
        count++;

    for (size_t i = 0; i < count; i++)
        choose_batch(&runners[i], pool, results);
    for (unsigned round = 1; round <= ROUNDS; round++)
        for (struct runner *runner = runners; runner < runners + count; runner++)
            if (runs_in_round(runner, round))
                record(runner, time_batch(runner, pool, round, results), runner->batch);
    for (size_t i = 0; i < count; i++)
        scores[i].seconds = lower_quartile(&runners[i]);
    scores[count].who = NULL;

    free(results);
    free(expected);
    free(runners);
    return scores;
}
