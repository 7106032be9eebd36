/* Invalid arguments reach the communicator's error handler, and change nothing. */
#include "api.h"
#include "handler.h"
#include "suites.h"

/* Makes an argument invalid and returns the class of error, or MPI_SUCCESS if this call has none
 * such. It must be invalid on every rank, or the others would wait. */
typedef int spoiler(struct reduction *reduction);

static int negative_count(struct reduction *reduction)
{
    reduction->count = reduction->counts[size_of(reduction->comm) - 1] = -1;
    return MPI_ERR_COUNT;
}

static int root_too_high(struct reduction *reduction)
{
    reduction->root = senders_in(reduction->comm);
    return reduction->variant.collective == REDUCE ? MPI_ERR_ROOT : MPI_SUCCESS;
}

static int root_of_an_intercommunicator(struct reduction *reduction)
{
    reduction->root = MPI_ROOT;
    return reduction->variant.collective == REDUCE && !is_inter(reduction->comm) ? MPI_ERR_ROOT
                                                                                 : MPI_SUCCESS;
}

static bool all_receive(const struct reduction *reduction)
{
    enum collective collective = reduction->variant.collective;
    return collective == ALLREDUCE || collective == REDUCE_SCATTER_BLOCK || collective == SCAN ||
           (collective != EXSCAN && size_of(reduction->comm) == 1 && !is_inter(reduction->comm));
}

static int null_send(struct reduction *reduction)
{
    reduction->send = NULL;
    return reduction->variant.collective == REDUCE && is_inter(reduction->comm) ? MPI_SUCCESS
                                                                                : MPI_ERR_BUFFER;
}

static int null_recv(struct reduction *reduction)
{
    reduction->recv = NULL;
    return all_receive(reduction) ? MPI_ERR_BUFFER : MPI_SUCCESS;
}

static int recv_in_place(struct reduction *reduction)
{
    reduction->recv = MPI_IN_PLACE;
    return all_receive(reduction) ? MPI_ERR_BUFFER : MPI_SUCCESS;
}

static int same_buffers(struct reduction *reduction)
{
    reduction->send = reduction->recv;
    return reduction->variant.collective == ALLREDUCE ? MPI_ERR_BUFFER : MPI_SUCCESS;
}

static int in_place_between_groups(struct reduction *reduction)
{
    reduction->send = MPI_IN_PLACE;
    return is_inter(reduction->comm) && all_receive(reduction) ? MPI_ERR_BUFFER : MPI_SUCCESS;
}

static int scan_between_groups(struct reduction *reduction)
{
    reduction->variant.collective = reduction->variant.collective == REDUCE ? EXSCAN : SCAN;
    return is_inter(reduction->comm) ? MPI_ERR_COMM : MPI_SUCCESS;
}

/* The MPI library refuses this one. */
static int null_operation(struct reduction *reduction)
{
    reduction->op = MPI_OP_NULL;
    return reduction->variant.form == BLOCKING && all_receive(reduction) ? MPI_ERR_OP : MPI_SUCCESS;
}

static void check_refused(struct reduction *reduction, int class, MPI_Comm comm)
{
    assert_raised(api_call(reduction), class, comm);
    assert_true(reduction->request == MPI_REQUEST_NULL);
    reduction_check_untouched(reduction);
}

static void check_spoilers(MPI_Comm comm)
{
    static spoiler *const spoilers[] = {negative_count,
                                        root_too_high,
                                        root_of_an_intercommunicator,
                                        null_send,
                                        null_recv,
                                        recv_in_place,
                                        same_buffers,
                                        in_place_between_groups,
                                        scan_between_groups,
                                        null_operation};
    struct problem problem = problem_of_doubles(comm, 0);
    struct variant variant = {.items = PATTERN_LENGTH};
    record_errors(comm);
    do {
        for (size_t i = 0; i < LENGTH(spoilers); i++) {
            struct reduction reduction = reduction_new(&problem, variant);
            int class = spoilers[i](&reduction);
            if (class != MPI_SUCCESS)
                check_refused(&reduction, class, comm);
            reduction_free(&reduction);
        }
        reduce_and_check(&problem, variant);
    } while (variant_next(&variant, comm));
}

TEST(a_bad_argument_is_refused_and_the_next_call_works)
{
    on_every_layout(check_spoilers);
}

TEST(an_operation_that_a_type_lacks_is_refused)
{
    MPI_Comm comm = fresh_comm();
    record_errors(comm);
    for (const struct datatype *type = datatypes; type->name; type++) {
        struct problem problem =
            problem_make(comm, type, type->shape == LOCATED ? MAXLOC : SUM, default_mode, 0);
        for (problem.operation = SUM; problem.operation < OPERATIONS; problem.operation++) {
            struct variant variant = {.items = 2};
            if (is_defined(problem.operation, type) || problem.left_to_mpi)
                continue;
            do {
                struct reduction reduction = reduction_new(&problem, variant);
                check_refused(&reduction, MPI_ERR_OP, comm);
                reduction_free(&reduction);
            } while (variant_next(&variant, comm));
        }
    }
    MPI_Comm_free(&comm);
}

TEST(a_null_communicator_is_reported_on_the_world)
{
    struct problem problem = problem_of_doubles(MPI_COMM_WORLD, 0);
    struct variant variant = {.items = 2};
    record_errors(MPI_COMM_WORLD);
    do {
        struct reduction reduction = reduction_new(&problem, variant);
        reduction.comm = MPI_COMM_NULL;
        check_refused(&reduction, MPI_ERR_COMM, MPI_COMM_WORLD);
        reduction_free(&reduction);
    } while (variant_next(&variant, MPI_COMM_WORLD));
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ARE_FATAL);
}

SUITE(errors, cmocka_unit_test(a_bad_argument_is_refused_and_the_next_call_works),
      cmocka_unit_test(an_operation_that_a_type_lacks_is_refused),
      cmocka_unit_test(a_null_communicator_is_reported_on_the_world))

/* Must end the job. */
int run_fatal_error(void)
{
    struct problem problem = problem_of_doubles(MPI_COMM_WORLD, 0);
    struct reduction reduction = reduction_new(&problem, (struct variant){.items = 1});
    reduction.op = MPI_MAXLOC;
    api_call(&reduction);
    reduction_free(&reduction);
    return 0;
}

/* Needs SAMESUM_NONBLOCKING_MIB=1 on rank 0, and two ranks or more. */
TEST(a_nonblocking_call_past_the_memory_cap_is_refused)
{
    MPI_Comm comm = fresh_comm();
    record_errors(comm);
    struct problem problem = problem_of_doubles(comm, 0);
    struct variant variant = {.items = 140000};
    do {
        struct variant within_cap = variant;
        if (variant.form != BLOCKING) {
            struct reduction reduction = reduction_new(&problem, variant);
            check_refused(&reduction, MPI_ERR_NO_MEM, comm);
            reduction_free(&reduction);
            within_cap.items = 10000;
        }
        reduce_and_check(&problem, within_cap);
    } while (variant_next(&variant, comm));
    MPI_Comm_free(&comm);
}

SUITE(cap, cmocka_unit_test(a_nonblocking_call_past_the_memory_cap_is_refused))
