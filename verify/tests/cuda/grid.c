/* Each thread is a coroutine that runs from one barrier to the next. Threads go first to last in
 * one block and last to first in the next, so a missing barrier shows as a stale value. */
#undef _FORTIFY_SOURCE /* which forbids a jump to another stack */
#include "grid.h"

#include <err.h>
#include <setjmp.h>
#include <stdlib.h>
#include <ucontext.h>

enum { STACK_BYTES = 16 << 10 };

static struct {
    unsigned x;
} threadIdx, blockIdx, blockDim, gridDim;

/* Jumps switch far faster than swapcontext, which calls the operating system. */
static struct thread {
    jmp_buf resume;
    bool started, finished;
    char stack[STACK_BYTES];
} threads_of_block[MOST_THREADS];

static jmp_buf scheduler;
static void (*running_kernel)(struct launch launch);
static struct launch running_launch;

static void yield(void)
{
    if (_setjmp(threads_of_block[threadIdx.x].resume) == 0)
        _longjmp(scheduler, 1);
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): CUDA's own names */
#define __global__
#define __device__
#define __shared__ static
#define __launch_bounds__(...)
#define __syncthreads yield
#define atomicAdd(word, amount) (*(word) += (amount))
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
#include "cuda/kernels.cu"

static void run_thread(void)
{
    for (;;) {
        running_kernel(running_launch);
        threads_of_block[threadIdx.x].finished = true;
        yield();
    }
}

static void run_to_barrier(struct thread *thread)
{
    thread->finished = false;
    if (_setjmp(scheduler) != 0)
        return;
    if (thread->started)
        _longjmp(thread->resume, 1);
    thread->started = true;
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = thread->stack, .ss_size = sizeof thread->stack};
    context.uc_link = NULL;
    makecontext(&context, run_thread, 0);
    setcontext(&context);
}

static void run_block(bool backwards)
{
    for (unsigned finished = 0; finished == 0;) {
        for (unsigned turn = 0; turn < blockDim.x; turn++) {
            threadIdx.x = backwards ? blockDim.x - 1 - turn : turn;
            run_to_barrier(&threads_of_block[threadIdx.x]);
            finished += threads_of_block[threadIdx.x].finished;
        }
        if (finished != 0 && finished != blockDim.x)
            errx(EXIT_FAILURE, "some threads wait at a barrier that others never reach");
    }
}

void run_grid(const void *kernel, unsigned blocks, unsigned threads, struct launch launch)
{
    static bool backwards;
    running_kernel = __extension__(void (*)(struct launch)) kernel;
    running_launch = launch;
    gridDim.x = blocks;
    blockDim.x = threads;
    for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++) {
        backwards = !backwards;
        run_block(backwards);
    }
}
