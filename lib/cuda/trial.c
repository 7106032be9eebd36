/* The check at opening: every kernel against the CPU, on cases that fused or reordered arithmetic,
 * flushed subnormals or a lost update would get wrong. */
#include "core/fpenv.h"
#include "handle.h"

#include <stdlib.h>

enum { SCALE_STEP = 37, SCALES = 120 };

/* The first, middle and last elements are given. Between them lies a series of many sizes, times
 * one factor in the first half and another in the second, where it runs backwards. */
static const struct hard_case {
    const char *name;
    double terms[3], factors[2];
} cases[] = {
    {"a long series", {1, 2, 3}, {1, -0.9}},
    {"a series that cancels", {0.1, 0x1p-130, -0.1}, {1, -1}},
    {"a near tie", {1, 0x1p-53, 0x1p-140}, {0, 0}},
    {"subnormals", {0x1p-149, 0x1p-1074, -0x1p-148}, {0, 0}},
    {"a passing overflow", {DBL_MAX, DBL_MAX, -DBL_MAX}, {0, 0}},
    {"negative zeros", {-0.0, -0.0, -0.0}, {-0.0, -0.0}},
};

#define JOB_ENTRY(job) {job, #job},
static const struct named_job {
    enum job job;
    const char *name;
} jobs[] = {EACH_GPU_JOB(JOB_ENTRY)};

/* x and then y, each of n elements, on both sides. */
struct trial {
    char *host, *device;
    size_t n;
    cudaStream_t stream;
};

static double element(const struct hard_case *hard, size_t i, size_t n)
{
    size_t middle = n / 2, from_end = i < middle ? i : n - 1 - i;
    if (from_end == 0 || i == middle)
        return hard->terms[(i > 0) + (i > middle)];
    return ldexp(hard->factors[i > middle] / (double)from_end,
                 -(int)(from_end * SCALE_STEP % SCALES));
}

static void fill(const struct trial *trial, const struct hard_case *hard, bool f32)
{
    fpenv saved = fpenv_enter(trial);
    for (size_t i = 0; i < 2 * trial->n; i++) {
        double value = i < trial->n ? element(hard, i, trial->n) : 0.7;
        if (f32)
            ((float *)trial->host)[i] = (float)value;
        else
            ((double *)trial->host)[i] = value;
    }
    fpenv_leave(saved, trial->host);
}

static samesum_cuda_status try_case(samesum_cuda *gpu, const struct trial *trial,
                                    const struct hard_case *hard, const struct named_job *named)
{
    enum job job = named->job;
    size_t size = job_element_size(job), y_offset = job_reads_y(job) ? trial->n * size : 0;
    fill(trial, hard, job_is_f32(job));
    RETURN_UNLESS_OK(
        ssum_cuda_status(cudaMemcpyAsync(trial->device, trial->host, 2 * trial->n * size,
                                         cudaMemcpyHostToDevice, trial->stream),
                         "copy to the device"));
    RETURN_UNLESS_OK(ssum_cuda_status(cudaStreamSynchronize(trial->stream), "copy to the device"));
    struct device_terms terms = {job, trial->device, trial->device + y_offset, trial->n,
                                 trial->stream};
    samesum_acc on_cpu, on_gpu;
    samesum_acc_init(&on_cpu);
    samesum_acc_init(&on_gpu);
    char expected[sizeof(double)], accumulated[sizeof(double)];
    union either_float reduced;
    RETURN_UNLESS_OK(ssum_cuda_reduce(gpu, terms, &reduced));
    RETURN_UNLESS_OK(ssum_cuda_accumulate(gpu, terms, &on_gpu));
    samesum_private_acc_add_job(&on_cpu, job, trial->host, trial->host + y_offset, trial->n);
    samesum_private_acc_result(&on_cpu, job, expected);
    samesum_private_acc_result(&on_gpu, job, accumulated);
    if (memcmp(&reduced, expected, size) == 0 && memcmp(accumulated, expected, size) == 0)
        return SAMESUM_CUDA_SUCCESS;
    return ssum_cuda_fail(SAMESUM_CUDA_UNTRUSTED,
                          "device %d and the CPU differ in %s on %s, so the device is refused",
                          gpu->device, named->name, hard->name);
}

static samesum_cuda_status run_trial(samesum_cuda *gpu, struct trial *trial)
{
    size_t bytes = 2 * trial->n * sizeof(double);
    trial->host = malloc(bytes);
    if (!trial->host)
        return ssum_cuda_fail(SAMESUM_CUDA_FAILED, "cannot allocate %zu bytes", bytes);
    void *memory;
    RETURN_UNLESS_OK(ssum_cuda_status(cudaMalloc(&memory, bytes), "allocate device memory"));
    trial->device = memory;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (size_t j = 0; j < sizeof jobs / sizeof *jobs; j++)
            RETURN_UNLESS_OK(try_case(gpu, trial, &cases[i], &jobs[j]));
    return SAMESUM_CUDA_SUCCESS;
}

samesum_cuda_status ssum_cuda_check_against_cpu(samesum_cuda *gpu)
{
    /* A whole tile of every job and some more, and odd so that it has a middle. */
    struct trial trial = {.n = gpu->threads * (BYTES_IN_FLIGHT / sizeof(float)) + 3,
                          .stream = cudaStreamPerThread};
    samesum_cuda_status status = run_trial(gpu, &trial);
    cudaFree(trial.device);
    free(trial.host);
    return status;
}
