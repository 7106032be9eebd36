/* Prefix sums and accumulators: functions whose C forms take dense arrays. */
#include "entries.h"

static int prefix_sum(bool f32, const struct dense *terms, void *sums, samesum_prefix kind,
                      descriptor handle)
{
    if (kind != SAMESUM_INCLUSIVE && kind != SAMESUM_EXCLUSIVE)
        return SAMESUM_ERR_OP;
    if (!handle && f32)
        samesum_prefix_sum_f32(terms->data, terms->count, sums, kind);
    else if (!handle)
        samesum_prefix_sum_f64(terms->data, terms->count, sums, kind);
    if (!handle)
        return SAMESUM_SUCCESS;
#ifdef HAVE_MPI
    MPI_Comm comm;
    int error = ssum_fortran_comm(handle, &comm);
    return error ? error
           : f32 ? -samesum_global_prefix_sum_f32(terms->data, terms->count, sums, kind, comm)
                 : -samesum_global_prefix_sum_f64(terms->data, terms->count, sums, kind, comm);
#else
    return SAMESUM_ERR_COMM;
#endif
}

static int open_pair(struct dense pair[2], descriptor input, descriptor output)
{
    if (output->type != CFI_type_float && output->type != CFI_type_double)
        return SAMESUM_ERR_TYPE;
    if (!ssum_fortran_same_shape(input, output))
        return SAMESUM_ERR_RESULT;
    int error = ssum_dense_open(&pair[0], input);
    return error ? error : ssum_dense_open(&pair[1], output);
}

static void close_pair(struct dense pair[2], const char *name, int error, int *stat)
{
    ssum_dense_close(&pair[0], false);
    ssum_dense_close(&pair[1], !error);
    ssum_fortran_report(name, error, stat);
}

/* The module counts the kinds down from -1. */
void samesum_fortran_prefix_sum(descriptor terms, descriptor sums, const int *kind, descriptor comm,
                                int *stat)
{
    struct dense pair[2] = {0};
    int error = terms->type == sums->type ? open_pair(pair, terms, sums) : SAMESUM_ERR_RESULT;
    if (!error)
        error =
            prefix_sum(sums->type == CFI_type_float, &pair[0], pair[1].data,
                       kind ? (samesum_prefix)(-1 - *kind) : SAMESUM_INCLUSIVE, if_present(comm));
    close_pair(pair, "samesum_prefix_sum", error, stat);
}

void samesum_fortran_acc_restore(samesum_acc *acc, descriptor bytes, int *stat)
{
    struct dense saved;
    int error = ssum_dense_open(&saved, bytes);
    error = error ? error : samesum_acc_restore(acc, saved.data, saved.count);
    ssum_dense_close(&saved, false);
    ssum_fortran_report("samesum_acc_restore", error, stat);
}

#ifdef HAVE_MPI
void samesum_fortran_global_acc(descriptor accs, descriptor results, descriptor handle, int *stat)
{
    struct dense pair[2] = {0};
    MPI_Comm comm;
    int error = ssum_fortran_comm(handle, &comm);
    error = error ? error : open_pair(pair, accs, results);
    if (!error && pair[0].count > INT32_MAX)
        error = SAMESUM_ERR_OVERFLOW;
    if (!error)
        error = results->type == CFI_type_float
                    ? -samesum_global_acc_f32(pair[0].data, pair[1].data, (int)pair[0].count, comm)
                    : -samesum_global_acc_f64(pair[0].data, pair[1].data, (int)pair[0].count, comm);
    close_pair(pair, "samesum_global_acc", error, stat);
}
#endif
