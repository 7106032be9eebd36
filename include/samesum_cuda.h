/* samesum on NVIDIA GPUs: the same bits as samesum.h gives, for arrays in device memory.
 *
 * x and y are device or managed memory, and may be NULL if n is 0. Results and accumulators are
 * host memory. A call runs on the given stream, waits for it, and allocates nothing. If it fails,
 * the result is NaN and an accumulator is as it was. */
#ifndef SAMESUM_CUDA_H
#define SAMESUM_CUDA_H

#include <samesum.h>

#if defined(__GNUC__)
#define SAMESUM_CUDA_API SAMESUM_API __attribute__((warn_unused_result))
#else
#define SAMESUM_CUDA_API SAMESUM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum samesum_cuda_status {
    SAMESUM_CUDA_SUCCESS,
    SAMESUM_CUDA_NO_DEVICE,    /* no driver, too old a driver, or no GPU */
    SAMESUM_CUDA_BAD_ARGUMENT, /* such as an array in host memory or on another device */
    SAMESUM_CUDA_FAILED,       /* CUDA reported an error, or memory ran out */
    SAMESUM_CUDA_UNTRUSTED     /* the GPU and the CPU differed in the check at opening */
} samesum_cuda_status;

/* The cause of this thread's latest failure. */
SAMESUM_API const char *samesum_cuda_last_error(void);

/* The same type as cudaStream_t and CUstream. */
typedef struct CUstream_st *samesum_cuda_stream;

/* A workspace on one device, which must be current in every call. Threads that share a handle take
 * turns. */
typedef struct samesum_cuda samesum_cuda;

/* Opens the current device, and checks it against the CPU on hard cases. *gpu is NULL on failure.
 */
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_open(samesum_cuda **gpu);

/* The same, with the most blocks to launch and the threads in each, up to 1024; 0 is the default.
 * They change only the speed. */
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_open_shaped(samesum_cuda **gpu, int blocks,
                                                              int threads);

/* Call it before any cudaDeviceReset. gpu may be NULL. */
SAMESUM_API void samesum_cuda_close(samesum_cuda *gpu);

/* As samesum_sum_f64 and its kin. */
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_sum_f64(samesum_cuda *gpu, const double *x,
                                                          size_t n, double *result,
                                                          samesum_cuda_stream stream);
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_sum_f32(samesum_cuda *gpu, const float *x,
                                                          size_t n, float *result,
                                                          samesum_cuda_stream stream);
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_dot_f64(samesum_cuda *gpu, const double *x,
                                                          const double *y, size_t n, double *result,
                                                          samesum_cuda_stream stream);
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_dot_f32(samesum_cuda *gpu, const float *x,
                                                          const float *y, size_t n, float *result,
                                                          samesum_cuda_stream stream);
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_norm2_f64(samesum_cuda *gpu, const double *x,
                                                            size_t n, double *result,
                                                            samesum_cuda_stream stream);
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_norm2_f32(samesum_cuda *gpu, const float *x,
                                                            size_t n, float *result,
                                                            samesum_cuda_stream stream);

/* As samesum_acc_add_sum_f64 and its kin. */
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_acc_add_sum_f64(samesum_cuda *gpu,
                                                                  samesum_acc *acc, const double *x,
                                                                  size_t n,
                                                                  samesum_cuda_stream stream);
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_acc_add_sum_f32(samesum_cuda *gpu,
                                                                  samesum_acc *acc, const float *x,
                                                                  size_t n,
                                                                  samesum_cuda_stream stream);
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_acc_add_dot_f64(samesum_cuda *gpu,
                                                                  samesum_acc *acc, const double *x,
                                                                  const double *y, size_t n,
                                                                  samesum_cuda_stream stream);
SAMESUM_CUDA_API samesum_cuda_status samesum_cuda_acc_add_dot_f32(samesum_cuda *gpu,
                                                                  samesum_acc *acc, const float *x,
                                                                  const float *y, size_t n,
                                                                  samesum_cuda_stream stream);

/* As samesum_global_sum_f64 and its kin, which other ranks may call in the same reduction. Include
 * mpi.h first. A rank whose GPU fails still takes part, and then raises MPI_ERR_OTHER; the other
 * ranks get NaN. */
#ifdef MPI_VERSION
SAMESUM_API int samesum_cuda_global_sum_f64(samesum_cuda *gpu, const double *x, size_t n,
                                            double *result, MPI_Comm comm,
                                            samesum_cuda_stream stream);
SAMESUM_API int samesum_cuda_global_sum_f32(samesum_cuda *gpu, const float *x, size_t n,
                                            float *result, MPI_Comm comm,
                                            samesum_cuda_stream stream);
SAMESUM_API int samesum_cuda_global_dot_f64(samesum_cuda *gpu, const double *x, const double *y,
                                            size_t n, double *result, MPI_Comm comm,
                                            samesum_cuda_stream stream);
SAMESUM_API int samesum_cuda_global_dot_f32(samesum_cuda *gpu, const float *x, const float *y,
                                            size_t n, float *result, MPI_Comm comm,
                                            samesum_cuda_stream stream);
SAMESUM_API int samesum_cuda_global_norm2_f64(samesum_cuda *gpu, const double *x, size_t n,
                                              double *result, MPI_Comm comm,
                                              samesum_cuda_stream stream);
SAMESUM_API int samesum_cuda_global_norm2_f32(samesum_cuda *gpu, const float *x, size_t n,
                                              float *result, MPI_Comm comm,
                                              samesum_cuda_stream stream);
#endif

#ifdef __cplusplus
}
#endif

#endif
