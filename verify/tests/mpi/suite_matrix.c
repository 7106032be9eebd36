/* Every collective, form, datatype, operation and mode against the model, on 13 ranks. */
#include "api.h"
#include "suites.h"

static void check_variants(const struct problem *problem, int items, uint64_t key)
{
    struct variant variant = {.items = items, .key = key};
    do
        reduce_and_check(problem, variant);
    while (variant_next(&variant, problem->comm));
}

/* MPI's own operations cover few types, and only sums depend on the other modes. */
static bool is_worth_checking(const struct datatype *type, enum operation operation,
                              samesum_mode mode)
{
    if (mode == SAMESUM_MODE_NATIVE)
        return type->handle == MPI_DOUBLE || type->handle == MPI_FLOAT_INT;
    return mode == SAMESUM_MODE_EXACT || operation == SUM || type->handle == MPI_DOUBLE;
}

/* The whole pattern once for each layout of an element, and a little of it under other names. */
static int items_of(const struct datatype *type)
{
    for (const struct datatype *other = datatypes; other < type; other++)
        if (other->shape == type->shape && other->members[0] == type->members[0] &&
            other->members[1] == type->members[1])
            return 3;
    return PATTERN_LENGTH;
}

static void check_types(MPI_Comm comm)
{
    uint64_t key = 0;
    for (samesum_mode mode = SAMESUM_MODE_EXACT; mode <= SAMESUM_MODE_NATIVE; mode++) {
        if (!api_use_mode(comm, mode))
            continue;
        for (const struct datatype *type = datatypes; type->name; type++)
            for (enum operation operation = SUM; operation < OPERATIONS; operation++) {
                if (!is_defined(operation, type) || !is_worth_checking(type, operation, mode))
                    continue;
                struct problem problem = problem_make(comm, type, operation, mode, ++key);
                check_variants(&problem, items_of(type), key << 8);
            }
    }
}

TEST(every_type_and_operation_matches_the_model)
{
    on_every_layout(check_types);
}

static void check_counts(MPI_Comm comm)
{
    static const int counts[] = {0, 1, 2, 300};
    api_use_mode(comm, default_mode);
    for (size_t i = 0; i < LENGTH(counts); i++) {
        struct problem problem = problem_of_doubles(comm, i);
        check_variants(&problem, counts[i], i << 8);
    }
}

TEST(counts_may_be_zero_or_fewer_than_the_ranks)
{
    on_every_layout(check_counts);
}

int run_matrix(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_and_operation_matches_the_model),
        cmocka_unit_test(counts_may_be_zero_or_fewer_than_the_ranks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
