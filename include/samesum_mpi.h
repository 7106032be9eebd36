/* samesum over MPI. There is no initialisation call. Every function is collective, returns an MPI
 * error code, and reports errors through the communicator's error handler. */
#ifndef SAMESUM_MPI_H
#define SAMESUM_MPI_H

#include <mpi.h>
#include <samesum.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Same terms, same bits.
 *
 * Each rank passes its own terms, n of them, where n may be 0. Every rank gets the correctly
 * rounded result over all ranks' terms, however many ranks there are and however the terms are
 * dealt out. On an intercommunicator each group gets the result of the other's terms. */
SAMESUM_API int samesum_global_sum_f64(const double *x, size_t n, double *result, MPI_Comm comm);
SAMESUM_API int samesum_global_sum_f32(const float *x, size_t n, float *result, MPI_Comm comm);
SAMESUM_API int samesum_global_abs_sum_f64(const double *x, size_t n, double *result,
                                           MPI_Comm comm);
SAMESUM_API int samesum_global_abs_sum_f32(const float *x, size_t n, float *result, MPI_Comm comm);
SAMESUM_API int samesum_global_dot_f64(const double *x, const double *y, size_t n, double *result,
                                       MPI_Comm comm);
SAMESUM_API int samesum_global_dot_f32(const float *x, const float *y, size_t n, float *result,
                                       MPI_Comm comm);
SAMESUM_API int samesum_global_norm2_f64(const double *x, size_t n, double *result, MPI_Comm comm);
SAMESUM_API int samesum_global_norm2_f32(const float *x, size_t n, float *result, MPI_Comm comm);

/* results[i] is the rounded sum of every rank's accs[i]. All ranks pass the same count. */
SAMESUM_API int samesum_global_acc_f64(const samesum_acc *accs, double *results, int count,
                                       MPI_Comm comm);
SAMESUM_API int samesum_global_acc_f32(const samesum_acc *accs, float *results, int count,
                                       MPI_Comm comm);

/* Same partials, same bits.
 *
 * MPI_Allreduce, with a floating-point result that depends only on the values passed. It cannot
 * restore what a rank rounded away before the call; the functions above avoid that rounding. */
SAMESUM_API int samesum_allreduce(const void *send, void *recv, int count, MPI_Datatype type,
                                  MPI_Op op, MPI_Comm comm);

/* How partials are summed. The samesum_global functions are always exact. */
typedef enum samesum_mode {
    SAMESUM_MODE_EXACT,    /* the exact sum, rounded once; the default */
    SAMESUM_MODE_EXTENDED, /* in rank order, in a high and a low double */
    SAMESUM_MODE_ORDERED,  /* in rank order, in double */
    SAMESUM_MODE_NATIVE    /* the MPI library's own result */
} samesum_mode;

/* All ranks pass the same mode. MPI_Comm_dup copies it; other new communicators do not inherit. */
SAMESUM_API int samesum_comm_set_mode(MPI_Comm comm, samesum_mode mode);

/* Not collective. */
SAMESUM_API int samesum_comm_get_mode(MPI_Comm comm, samesum_mode *mode);

#ifdef __cplusplus
}
#endif

#endif
