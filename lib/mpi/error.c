#include "error.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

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
        vsnprintf(message, sizeof message, cause, arguments);
        va_end(arguments);
        fprintf(stderr, "samesum: %s: %s\n", function, message);
    }
    MPI_Comm_call_errhandler(comm, code);
    return code;
}
