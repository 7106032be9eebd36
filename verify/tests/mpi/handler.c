#include "handler.h"

static struct {
    int calls, code;
    MPI_Comm comm;
} recorded;

static void record(MPI_Comm *comm, int *code, ...)
{
    recorded.calls++;
    recorded.code = *code;
    recorded.comm = *comm;
}

void record_errors(MPI_Comm comm)
{
    MPI_Errhandler handler;
    MPI_Comm_create_errhandler(record, &handler);
    MPI_Comm_set_errhandler(comm, handler);
    MPI_Errhandler_free(&handler);
}

static int class_of(int code)
{
    int class;
    MPI_Error_class(code, &class);
    return class;
}

void assert_raised(int code, int expected_class, MPI_Comm comm)
{
    assert_int_equal(class_of(code), expected_class);
    assert_int_equal(recorded.calls, 1);
    assert_int_equal(class_of(recorded.code), expected_class);
    assert_true(recorded.comm == comm);
    recorded.calls = 0;
}
