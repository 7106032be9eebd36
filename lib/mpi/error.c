#include "error.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

bool ssum_errors_are_fatal(MPI_Comm comm)
{
    MPI_Errhandler handler;
    if (MPI_Comm_get_errhandler(comm, &handler) != MPI_SUCCESS)
        return false;
    bool fatal = handler == MPI_ERRORS_ARE_FATAL;
    MPI_Errhandler_free(&handler);
    return fatal;
}

int ssum_raise(MPI_Comm comm, int code, const char *function, const char *cause, ...)
{
    if (code == MPI_ERR_NO_MEM || ssum_errors_are_fatal(comm)) {
        char message[MPI_MAX_ERROR_STRING];
        va_list arguments;
        va_start(arguments, cause);
        // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): only after another file in one run
        vsnprintf(message, sizeof message, cause, arguments);
        va_end(arguments);
        fprintf(stderr, "samesum: %s: %s\n", function, message);
    }
    MPI_Comm_call_errhandler(comm, code);
    return code;
}

int ssum_raise_no_memory(MPI_Comm comm, const char *function)
{
    int size = 0, inter = 0;
    MPI_Comm_size(comm, &size);
    MPI_Comm_test_inter(comm, &inter);
    bool others_wait = size > 1 || inter;
    ssum_raise(comm, MPI_ERR_NO_MEM, function, "out of memory%s",
               others_wait ? ", and the other ranks would wait for ever: ending the job" : "");
    if (others_wait)
        MPI_Abort(comm, EXIT_FAILURE);
    return MPI_ERR_NO_MEM;
}
