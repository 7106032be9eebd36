/* Reductions over the ranks' device arrays. */
#include "mpi/source.h" /* first, so that samesum_cuda.h sees mpi.h */

#include "handle.h"

struct device_source {
    struct term_source source;
    samesum_cuda *gpu;
    struct device_terms terms;
};

/* Returns whether all has gone well so far. */
static bool note_status(struct term_source *source, samesum_cuda_status status)
{
    if (status != SAMESUM_CUDA_SUCCESS)
        source->failure = samesum_cuda_last_error();
    return !source->failure;
}

static void enclose(struct term_source *source, struct enclosure *own)
{
    const struct device_source *device = (const struct device_source *)source;
    if (source->failure || !note_status(source, ssum_cuda_enclose(device->gpu, device->terms, own)))
        *own = (struct enclosure){NAN, NAN, NAN};
}

static void accumulate(struct term_source *source, samesum_acc *acc)
{
    const struct device_source *device = (const struct device_source *)source;
    if (source->failure ||
        !note_status(source, ssum_cuda_accumulate(device->gpu, device->terms, acc)))
        samesum_acc_add_f64(acc, NAN);
}

static int reduce_globally(const char *name, samesum_cuda *gpu, struct device_terms terms,
                           void *result, MPI_Comm comm)
{
    struct device_source device = {{enclose, accumulate, NULL}, gpu, terms};
    union either_float discarded;
    if (!note_status(&device.source, ssum_cuda_check_output(result, "result")))
        result = &discarded;
    return samesum_private_global_reduce(name, terms.job, &device.source, result, comm);
}

int samesum_cuda_global_sum_f64(samesum_cuda *gpu, const double *x, size_t n, double *result,
                                MPI_Comm comm, samesum_cuda_stream stream)
{
    return reduce_globally(__func__, gpu, (struct device_terms){SUM_F64, x, x, n, stream}, result,
                           comm);
}

int samesum_cuda_global_sum_f32(samesum_cuda *gpu, const float *x, size_t n, float *result,
                                MPI_Comm comm, samesum_cuda_stream stream)
{
    return reduce_globally(__func__, gpu, (struct device_terms){SUM_F32, x, x, n, stream}, result,
                           comm);
}

int samesum_cuda_global_dot_f64(samesum_cuda *gpu, const double *x, const double *y, size_t n,
                                double *result, MPI_Comm comm, samesum_cuda_stream stream)
{
    return reduce_globally(__func__, gpu, (struct device_terms){DOT_F64, x, y, n, stream}, result,
                           comm);
}

int samesum_cuda_global_dot_f32(samesum_cuda *gpu, const float *x, const float *y, size_t n,
                                float *result, MPI_Comm comm, samesum_cuda_stream stream)
{
    return reduce_globally(__func__, gpu, (struct device_terms){DOT_F32, x, y, n, stream}, result,
                           comm);
}

int samesum_cuda_global_norm2_f64(samesum_cuda *gpu, const double *x, size_t n, double *result,
                                  MPI_Comm comm, samesum_cuda_stream stream)
{
    return reduce_globally(__func__, gpu, (struct device_terms){NORM_F64, x, x, n, stream}, result,
                           comm);
}

int samesum_cuda_global_norm2_f32(samesum_cuda *gpu, const float *x, size_t n, float *result,
                                  MPI_Comm comm, samesum_cuda_stream stream)
{
    return reduce_globally(__func__, gpu, (struct device_terms){NORM_F32, x, x, n, stream}, result,
                           comm);
}
