/* Launches the two passes and collects what they leave. */
#include "handle.h"

/* At least one term for each block. */
static unsigned blocks_for(const samesum_cuda *gpu, size_t n)
{
    size_t enough = (n + gpu->threads - 1) / gpu->threads;
    return enough < gpu->blocks ? (unsigned)enough : gpu->blocks;
}

static cudaError_t launch(const samesum_cuda *gpu, struct device_terms terms, enum pass pass,
                          void *output)
{
    struct launch parameter = {terms.x, terms.y, terms.n, output};
    return cudaLaunchKernel(ssum_cuda_kernel(terms.job, pass),
                            (dim3){blocks_for(gpu, terms.n), 1, 1}, (dim3){gpu->threads, 1, 1},
                            (void *[]){&parameter}, 0, terms.stream);
}

/* Waits even after a failure, so that nothing is left to write to the workspace. */
static samesum_cuda_status wait_for(cudaStream_t stream, cudaError_t queued)
{
    cudaError_t ran = cudaStreamSynchronize(stream);
    return queued != cudaSuccess ? ssum_cuda_status(queued, "queue work on the stream")
                                 : ssum_cuda_status(ran, "finish the work on the stream");
}

/* Blocks write straight to host memory, which spares a second kernel and a copy. */
samesum_cuda_status ssum_cuda_enclose(samesum_cuda *gpu, struct device_terms terms,
                                      struct enclosure *total)
{
    RETURN_UNLESS_OK(ssum_cuda_check_terms(gpu, terms));
    *total = (struct enclosure){0};
    if (terms.n == 0)
        return SAMESUM_CUDA_SUCCESS;
    struct matrix parts = {gpu->pinned->parts, blocks_for(gpu, terms.n), 1, 1};
    pthread_mutex_lock(&gpu->lock);
    samesum_cuda_status status =
        wait_for(terms.stream, launch(gpu, terms, PASS_ENCLOSE, gpu->pinned->parts));
    if (status == SAMESUM_CUDA_SUCCESS)
        samesum_private_partial_add(&parts, total);
    pthread_mutex_unlock(&gpu->lock);
    return status;
}

static samesum_cuda_status accumulate_launch(samesum_cuda *gpu, struct device_terms terms,
                                             samesum_acc *total)
{
    samesum_acc *part = &gpu->pinned->acc;
    cudaError_t code = cudaMemsetAsync(gpu->device_acc, 0, sizeof *part, terms.stream);
    if (code == cudaSuccess)
        code = launch(gpu, terms, PASS_ACCUMULATE, gpu->device_acc);
    if (code == cudaSuccess)
        code = cudaMemcpyAsync(part, gpu->device_acc, sizeof *part, cudaMemcpyDeviceToHost,
                               terms.stream);
    RETURN_UNLESS_OK(wait_for(terms.stream, code));
    part->private_words[WORD_TERMS] = (int64_t)terms.n;
    samesum_private_exact_carry(part->private_words, ACC_LAYOUT);
    samesum_acc_merge(total, part);
    return SAMESUM_CUDA_SUCCESS;
}

samesum_cuda_status ssum_cuda_accumulate(samesum_cuda *gpu, struct device_terms terms,
                                         samesum_acc *acc)
{
    RETURN_UNLESS_OK(ssum_cuda_check_terms(gpu, terms));
    samesum_acc total;
    samesum_acc_init(&total);
    samesum_cuda_status status = SAMESUM_CUDA_SUCCESS;
    pthread_mutex_lock(&gpu->lock);
    for (size_t left = terms.n; left > 0 && status == SAMESUM_CUDA_SUCCESS; left -= terms.n) {
        terms.n = left < gpu->exact_launch ? left : gpu->exact_launch;
        status = accumulate_launch(gpu, terms, &total);
        terms.x = (const char *)terms.x + terms.n * job_element_size(terms.job);
        terms.y = (const char *)terms.y + terms.n * job_element_size(terms.job);
    }
    pthread_mutex_unlock(&gpu->lock);
    if (status == SAMESUM_CUDA_SUCCESS)
        samesum_acc_merge(acc, &total);
    return status;
}
