/* An MPI error code for each samesum_error, made when first needed. */
#include "error.h"

#include <pthread.h>
#include <samesum.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ERRORS = 64 };

static int code_of(int error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static int error_class, codes[MOST_ERRORS];
    if (error < 0 || error >= MOST_ERRORS) /* a caller's own value in samesum_array.error */
        return MPI_ERR_ARG;
    pthread_mutex_lock(&lock);
    /* MPICH loses the string of a code in a predefined class. */
    if (!error_class && MPI_Add_error_class(&error_class) == MPI_SUCCESS)
        MPI_Add_error_string(error_class, "samesum refused an argument");
    if (!codes[error] && MPI_Add_error_code(error_class, &codes[error]) == MPI_SUCCESS)
        MPI_Add_error_string(codes[error], (char *)samesum_error_string(error)); /* for SimGrid */
    int code = codes[error] ? codes[error] : MPI_ERR_ARG;
    pthread_mutex_unlock(&lock);
    return code;
}

int ssum_raise_error(MPI_Comm comm, int error, const char *function)
{
    return ssum_raise(comm, code_of(error), function, "%s", samesum_error_string(error));
}

int ssum_raise_late_error(bool fatal, int error, const char *function)
{
    if (fatal) {
        fprintf(stderr, "samesum: %s: %s\n", function, samesum_error_string(error));
        ssum_end_job(MPI_COMM_WORLD);
    }
    return code_of(error);
}
