#include "problem.h"
#include "data.h"

/* A group's values follow from its size, so each group of an intercommunicator knows the other's.
 */
static void fill_column(const struct problem *problem, mpfr_ptr *const column[2], int rows,
                        int index, uint64_t key)
{
    uint64_t stream =
        random_stream((key * PATTERN_LENGTH + (uint64_t)index) * MOST_RANKS + (uint64_t)rows);
    for (int member = 0; member < member_count(problem->type); member++) {
        bool easy = problem->left_to_mpi || (member == 1 && problem->type->shape == LOCATED);
        /* Counting down puts hard kinds first, where short buffers reach them. */
        enum data_kind kind = (DATA_TIE + (DATA_KINDS - 1) * (unsigned)index) % DATA_KINDS;
        data_fill(column[member], rows, problem->type->members[member],
                  easy ? DATA_SMALL_INTEGERS : kind, &stream);
    }
}

struct problem problem_make(MPI_Comm comm, const struct datatype *type, enum operation operation,
                            samesum_mode mode, uint64_t key)
{
    struct problem problem = {.comm = comm, .type = type, .operation = operation, .mode = mode};
    problem.left_to_mpi = mode == SAMESUM_MODE_NATIVE || scalar_is_integer(type->members[0]);
    bool inter = is_inter(comm);
    int rank = rank_in(comm);
    int rows[RESULT_KINDS] = {senders_in(comm), inter ? 0 : rank + 1, inter ? 0 : rank};
    mpfr_ptr *values = values_new(2 * MOST_RANKS + 2);
    mpfr_ptr *column[2] = {values + 2, values + 2 + MOST_RANKS}, *result = values;
    for (int i = 0; i < PATTERN_LENGTH; i++) {
        fill_column(&problem, column, size_of(comm), i, key);
        for (int member = 0; member < member_count(type); member++)
            data_store(type->members[member], column[member][rank], problem.own[i][member]);
        if (inter)
            fill_column(&problem, column, senders_in(comm), i, key);
        for (int kind = 0; kind < RESULT_KINDS && rows[kind] > 0; kind++) {
            model_reduce(type, operation, mode, column, rows[kind], result);
            for (int member = 0; member < member_count(type); member++)
                scalar_store(type->members[member], result[member],
                             problem.results[kind][i][member]);
        }
    }
    values_free(values, 2 * MOST_RANKS + 2);
    return problem;
}

struct problem problem_of_doubles(MPI_Comm comm, uint64_t key)
{
    return problem_make(comm, datatype_of(MPI_DOUBLE), SUM, default_mode, key);
}
