/* Every collective, form, datatype, operation and mode against the model. */
#include "api.h"
#include "hostile.h"
#include "suites.h"

/* Every collective, in one form at random or, in a sweep, in each form in place and not. */
static void check_variants(const struct problem *problem, int items, uint64_t key)
{
    uint64_t stream = random_stream(key);
    struct variant variant = {.items = items, .key = key}, chosen = {0};
    do {
        if (variant.form == BLOCKING && !variant.in_place && !variant.large_count) {
            chosen = variant_random(problem->comm, &stream, items);
            /* Most transports serve only blocking calls. */
            chosen.form = random_next(&stream) & 1 ? BLOCKING : chosen.form;
        }
        if (variant.large_count == chosen.large_count &&
            (sweeping || (variant.form == chosen.form && variant.in_place == chosen.in_place)))
            reduce_and_check(problem, variant);
    } while (variant_next(&variant, problem->comm));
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

static void for_each_problem(MPI_Comm comm, void (*check)(const struct problem *, uint64_t key))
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
                check(&problem, key << 8);
            }
    }
}

static void check_problem(const struct problem *problem, uint64_t key)
{
    check_variants(problem, items_of(problem->type), key);
}

static void check_types(MPI_Comm comm)
{
    for_each_problem(comm, check_problem);
}

TEST(every_type_and_operation_matches_the_model)
{
    on_every_layout(check_types);
}

static void check_counts(MPI_Comm comm)
{
    static const int counts[] = {0, 1, 2, 72, 300, 1100};
    for (size_t i = 0; i < LENGTH(counts); i++) {
        struct problem problem = problem_of_doubles(comm, i);
        check_variants(&problem, counts[i], i << 8);
    }
    /* MPICH 4.0 garbles padded elements that it forwards in more than one fragment. */
    struct problem padded =
        problem_make(comm, datatype_of(MPI_DOUBLE_INT), MINLOC, default_mode, 0);
    check_variants(&padded, 700, 0);
}

TEST(counts_range_from_zero_to_several_fragments)
{
    on_every_layout(check_counts);
}

static void check_restarts(MPI_Comm comm)
{
    struct problem problems[] = {problem_of_doubles(comm, 0), problem_of_doubles(comm, 1),
                                 problem_of_doubles(comm, 2)};
    struct variant variant = {0};
    reduce_and_check(problems, variant); /* settles the transport */
    do {
        if (variant.form != PERSISTENT)
            continue;
        /* MPI libraries choose a schedule by the length. */
        variant.items = variant.large_count ? 1500 : variant.in_place ? 300 : 3;
        struct reduction reduction = reduction_new(problems, variant);
        assert_success(api_call(&reduction));
        for (size_t i = 1; i <= LENGTH(problems); i++) {
            reduction_load(&reduction, &problems[i % LENGTH(problems)]);
            /* It is inactive, so this returns at once; in MPICH 4.0, only after a first start. */
            if (i > 1 || !UNDER_MPICH)
                reduction_wait(&reduction);
            reduction_check_untouched(&reduction);
            assert_success(i % 2 ? api.start(&reduction.request)
                                 : api.startall(1, &reduction.request));
            reduction_wait(&reduction);
            reduction_check(&reduction);
        }
        reduction_free(&reduction);
    } while (variant_next(&variant, comm));
}

TEST(a_persistent_call_reads_new_values_at_each_start)
{
    on_every_layout(check_restarts);
}

/* On 4 ranks, the usual size takes three steps by any transport, and is over twice a board's row.
 */
static void check_chunks(MPI_Comm comm)
{
    int bytes = (int)size_or(1200000);
    const struct {
        MPI_Datatype type;
        enum operation operation;
    } kinds[] = {{MPI_DOUBLE, SUM}, {MPI_C_FLOAT_COMPLEX, SUM}, {MPI_DOUBLE_INT, MAXLOC}};
    uint64_t stream = random_stream(0);
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        const struct datatype *type = datatype_of(kinds[i].type);
        struct problem problem = problem_make(comm, type, kinds[i].operation, default_mode, i);
        struct variant variant = {.items = bytes / (int)element_size(type) + 1};
        do
            if (variant.form == BLOCKING && !variant.large_count &&
                (i == 0 || sweeping || random_between(&stream, 0, 3) == 0))
                reduce_and_check(&problem, variant);
        while (variant_next(&variant, comm));
    }
}

TEST(long_buffers_go_in_several_steps)
{
    on_every_layout(check_chunks);
}

/* Each rank has settings of its own. */
static void check_under_hostile_settings(const struct problem *problem, uint64_t key)
{
    uint64_t common = random_stream(key),
             own = random_stream(~key * MOST_RANKS + (uint64_t)world_rank);
    for (int i = 0; i < 4 && !problem->left_to_mpi; i++) {
        struct reduction reduction =
            reduction_new(problem, variant_random(problem->comm, &common, 2 * PATTERN_LENGTH));
        uint64_t entered = hostile_enter(&own);
        reduction_start(&reduction);
        reduction_wait(&reduction);
        hostile_leave(entered);
        reduction_check(&reduction);
        reduction_free(&reduction);
    }
}

static void check_settings(MPI_Comm comm)
{
    for_each_problem(comm, check_under_hostile_settings);
}

TEST(floating_point_settings_change_nothing)
{
    on_every_layout(check_settings);
}

SUITE(matrix, cmocka_unit_test(every_type_and_operation_matches_the_model))
SUITE(counts, cmocka_unit_test(counts_range_from_zero_to_several_fragments))
SUITE(restarts, cmocka_unit_test(a_persistent_call_reads_new_values_at_each_start))
SUITE(chunks, cmocka_unit_test(long_buffers_go_in_several_steps))
SUITE(environment, cmocka_unit_test(floating_point_settings_change_nothing))
