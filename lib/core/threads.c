#include "threads.h"
#include "setting.h"

#include <signal.h>
#include <stdatomic.h>

static int environment_threads = 1;
static atomic_int chosen_threads;
static _Thread_local bool inside_share;

static __attribute__((constructor)) void read_environment(void)
{
    environment_threads = samesum_private_setting_count("SAMESUM_THREADS", 1);
}

void samesum_set_threads(int count)
{
    chosen_threads = count;
}

int samesum_get_threads(void)
{
    int chosen = chosen_threads;
    return chosen > 0 ? chosen : environment_threads;
}

size_t samesum_private_threads_for(size_t terms)
{
    size_t allowed = (size_t)samesum_get_threads(), useful = terms / TERMS_PER_THREAD;
    if (allowed == 1 || useful <= 1 || inside_share)
        return 1;
    return useful < allowed ? useful : allowed;
}

struct team {
    share_work *work;
    void *context;
    struct share share;
    size_t threads; /* no more than the share has items */
};

/* Halves the team until it is one thread, so T threads start in log T steps. */
static void *run_team(void *argument) // NOLINT(misc-no-recursion)
{
    struct team lower = *(struct team *)argument, upper = lower;
    if (lower.threads <= 1) {
        bool was_inside = inside_share;
        inside_share = true;
        lower.work(lower.context, lower.share);
        inside_share = was_inside;
        return NULL;
    }
    size_t items_each = (lower.share.end - lower.share.first) / lower.threads;
    size_t left_over = (lower.share.end - lower.share.first) % lower.threads;
    upper.threads = lower.threads / 2;
    lower.threads -= upper.threads;
    upper.share.first = upper.share.end - items_each * upper.threads - left_over / 2;
    lower.share.end = upper.share.first;

    /* Signals sent to the process are for the program's own threads; faults stay deliverable. */
    sigset_t blocked, saved;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &blocked, &saved);
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, run_team, &upper) == 0;
    pthread_sigmask(SIG_SETMASK, &saved, NULL);

    run_team(&lower);
    if (started)
        pthread_join(thread, NULL);
    else
        run_team(&upper);
    return NULL;
}

void samesum_private_share_out(size_t items, size_t terms, share_work *work, void *context)
{
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    size_t threads = samesum_private_threads_for(terms);
    /* A caller cancelled in a join would leave threads working on its stack. */
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    run_team(&(struct team){work, context, {0, items, &lock}, threads < items ? threads : items});
    pthread_setcancelstate(cancel_state, &cancel_state);
    pthread_mutex_destroy(&lock);
}
