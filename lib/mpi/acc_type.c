/* Accumulators in a program's own messages and collectives. */
#include "error.h"
#include "types.h"

#include <samesum_mpi.h>
#include <stdio.h>
#include <stdlib.h>

int samesum_acc_type_create(MPI_Datatype *type)
{
    RETURN_IF_ERROR(MPI_Type_contiguous(sizeof(samesum_acc) / sizeof(int64_t), MPI_INT64_T, type));
    RETURN_IF_ERROR(MPI_Type_set_name(*type, ACC_TYPE_NAME));
    return MPI_Type_commit(type);
}

static void merge_accs(void *in, void *inout, int *count, MPI_Datatype *type)
{
    int size;
    MPI_Aint first, extent;
    MPI_Type_size(*type, &size);
    MPI_Type_get_extent(*type, &first, &extent);
    if ((size_t)size % sizeof(samesum_acc) != 0 || first != 0 || extent != size) {
        /* An operation has no way to return an error. */
        fputs("samesum: the accumulator operation was given a datatype that is not a run of "
              "accumulators\n",
              stderr);
        ssum_end_job(MPI_COMM_WORLD);
    }
    size_t accs = (size_t)*count * ((size_t)size / sizeof(samesum_acc));
    for (size_t i = 0; i < accs; i++)
        samesum_acc_merge((samesum_acc *)inout + i, (const samesum_acc *)in + i);
}

int samesum_acc_op_create(MPI_Op *op)
{
    return MPI_Op_create(merge_accs, 1, op);
}
