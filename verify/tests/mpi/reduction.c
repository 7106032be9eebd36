#include "reduction.h"
#include "api.h"

#include <stdlib.h>
#include <string.h>

enum { GUARD = 64 };

bool variant_next(struct variant *variant, MPI_Comm comm)
{
    bool inter = is_inter(comm);
    variant->key++;
    if ((variant->in_place = !variant->in_place && !inter))
        return true;
    if ((variant->large_count = !variant->large_count && COUNT_WIDTHS > 1))
        return true;
    if ((variant->form = (variant->form + 1) % FORMS) != BLOCKING)
        return true;
    return ++variant->collective < (inter ? SCAN : COLLECTIVES);
}

struct variant variant_random(MPI_Comm comm, uint64_t *stream, int items)
{
    bool inter = is_inter(comm);
    struct variant variant = {.items = items, .key = random_next(stream)};
    variant.collective =
        (enum collective)random_between(stream, 0, (inter ? SCAN : COLLECTIVES) - 1);
    variant.form = (enum form)random_between(stream, 0, FORMS - 1);
    variant.in_place = random_between(stream, 0, !inter);
    variant.large_count = random_between(stream, 0, COUNT_WIDTHS - 1);
    return variant;
}

/* Returns whether this rank sends, and sets *receives. */
static bool choose_root(struct reduction *reduction, uint64_t *stream, bool *receives)
{
    int rank = reduction->rank, size = size_of(reduction->comm);
    int senders = senders_in(reduction->comm);
    bool in_root_group = size == senders || (size < senders) == (random_next(stream) & 1);
    reduction->root = random_between(stream, 0, (in_root_group ? size : senders) - 1);
    /* MPICH 4.0's own reduce crashes in place at any other root. */
    if (UNDER_MPICH && reduction->problem->left_to_mpi && reduction->variant.in_place)
        reduction->root = 0;
    *receives = in_root_group && reduction->root == rank;
    if (!is_inter(reduction->comm) || !in_root_group)
        return true;
    reduction->root = *receives ? MPI_ROOT : MPI_PROC_NULL;
    return false;
}

/* About a third of the uneven blocks are empty. Returns where this rank's starts. */
static int choose_blocks(struct reduction *reduction, int items, uint64_t *stream)
{
    int rank = reduction->rank, size = size_of(reduction->comm), first = 0;
    int *counts = reduction->counts, left = items;
    for (int i = 0; i < size; i++) {
        if (reduction->variant.collective == REDUCE_SCATTER_BLOCK)
            counts[i] = items / size;
        else if (random_between(stream, 0, 2) > 0)
            counts[i] = random_between(stream, 0, (items + size - 1) / size);
        left -= counts[i] = counts[i] < left ? counts[i] : left;
    }
    counts[random_between(stream, 0, size - 1)] += left;
    for (int i = 0; i < rank; i++)
        first += counts[i];
    reduction->count = counts[rank];
    return first;
}

static unsigned char *send_buffer(const struct reduction *reduction)
{
    return reduction->memory + GUARD;
}

static unsigned char *recv_buffer(const struct reduction *reduction)
{
    return send_buffer(reduction) + reduction->sent * element_size(reduction->problem->type) +
           GUARD;
}

struct reduction reduction_new(const struct problem *problem, struct variant variant)
{
    const MPI_Op ops[OPERATIONS] = {MPI_SUM, MPI_PROD, MPI_MAX, MPI_MIN, MPI_MAXLOC, MPI_MINLOC};
    MPI_Comm comm = problem->comm;
    struct reduction reduction = {.problem = problem,
                                  .variant = variant,
                                  .rank = rank_in(comm),
                                  .count = variant.items,
                                  .type = problem->type->handle,
                                  .op = ops[problem->operation],
                                  .comm = comm,
                                  .request = MPI_REQUEST_NULL};
    uint64_t stream = random_stream(variant.key);
    int items = variant.items, first = 0;
    bool sends = true, receives = true;
    if (variant.collective == REDUCE_SCATTER_BLOCK) {
        int multiple = size_of(comm) * (is_inter(comm) ? senders_in(comm) : 1);
        items = (items + multiple - 1) / multiple * multiple;
    }
    if (variant.collective == REDUCE)
        sends = choose_root(&reduction, &stream, &receives);
    else if (variant.collective == REDUCE_SCATTER || variant.collective == REDUCE_SCATTER_BLOCK)
        first = choose_blocks(&reduction, items, &stream);

    size_t repeat = (size_t)problem->type->repeat;
    reduction.sent = (size_t)items * repeat;
    reduction.first = (size_t)first * repeat;
    reduction.received = receives ? (size_t)reduction.count * repeat : 0;
    reduction.bytes = 2 * (GUARD + reduction.sent * element_size(problem->type)) + GUARD;
    reduction.memory = allocate(reduction.bytes);
    reduction.expected = allocate(reduction.bytes);
    /* Buffers that are not significant are NULL, except for MPICH, which checks some of them. */
    reduction.send = sends || problem->left_to_mpi ? send_buffer(&reduction) : NULL;
    reduction.recv = receives || problem->left_to_mpi ? recv_buffer(&reduction) : NULL;
    if (variant.in_place && receives)
        reduction.send = MPI_IN_PLACE;
    reduction_load(&reduction, problem);
    return reduction;
}

void reduction_free(struct reduction *reduction)
{
    if (reduction->variant.form == PERSISTENT && reduction->request != MPI_REQUEST_NULL)
        assert_success(api.request_free(&reduction->request));
    free(reduction->memory);
    free(reduction->expected);
}

/* Writes the members, and leaves the padding. */
static void write_pattern(const struct datatype *type, const pattern values, size_t first,
                          size_t count, unsigned char *buffer)
{
    for (int member = 0; member < member_count(type); member++)
        for (size_t i = 0; i < count; i++)
            memcpy(buffer + i * element_size(type) + member_offset(type, member),
                   values[(first + i) % PATTERN_LENGTH][member],
                   type->members[member]->value_bytes);
}

void reduction_load(struct reduction *reduction, const struct problem *problem)
{
    reduction->problem = problem;
    /* The filling differs between buffers and between ranks, to show padding that was copied. */
    memset(reduction->memory, 0x80 + world_rank, reduction->bytes);
    memset(reduction->memory, 0x40, (size_t)(recv_buffer(reduction) - reduction->memory));
    write_pattern(problem->type, problem->own, 0, reduction->sent,
                  reduction->send == MPI_IN_PLACE ? recv_buffer(reduction)
                                                  : send_buffer(reduction));
    memcpy(reduction->expected, reduction->memory, reduction->bytes);
}

void reduction_start(struct reduction *reduction)
{
    assert_success(api_call(reduction));
    if (reduction->variant.form == PERSISTENT)
        assert_success(api.start(&reduction->request));
}

void reduction_start_in_turn(struct reduction *reduction)
{
    await_turn();
    reduction_start(reduction);
    pass_turn();
}

void reduction_wait(struct reduction *reduction)
{
    if (reduction->variant.form != BLOCKING)
        assert_success(api.wait(&reduction->request, MPI_STATUS_IGNORE));
}

void reduction_check_untouched(const struct reduction *reduction)
{
    static const char *const collectives[] = {
        "allreduce", "reduce", "reduce_scatter", "reduce_scatter_block", "scan", "exscan"};
    static const char *const forms[] = {"blocking", "nonblocking", "persistent"};
    static const char *const operations[] = {"SUM", "PROD", "MAX", "MIN", "MAXLOC", "MINLOC"};
    if (memcmp(reduction->memory, reduction->expected, reduction->bytes) == 0)
        return;
    size_t at = 0;
    while (reduction->memory[at] == reduction->expected[at])
        at++;
    const struct problem *problem = reduction->problem;
    struct variant variant = reduction->variant;
    fail_msg(
        "wrong bits: %s %s%s%s, %s of %d x %s, mode %d, rank %d of %d%s: byte %td of the receive "
        "buffer is %#x and should be %#x",
        forms[variant.form], collectives[variant.collective], variant.large_count ? "_c" : "",
        variant.in_place ? " in place" : "", operations[problem->operation], variant.items,
        problem->type->name, problem->mode, reduction->rank, size_of(problem->comm),
        is_inter(problem->comm) ? " in an intercommunicator" : "",
        reduction->memory + at - recv_buffer(reduction), reduction->memory[at],
        reduction->expected[at]);
}

void reduction_check(struct reduction *reduction)
{
    const struct problem *problem = reduction->problem;
    const struct datatype *type = problem->type;
    enum collective collective = reduction->variant.collective;
    const unsigned char *actual = recv_buffer(reduction);
    unsigned char *expected = reduction->expected + (actual - reduction->memory);
    size_t size = element_size(type), count = reduction->received;
    /* MPI may write padding, and anything that the standard leaves undefined. */
    if (problem->left_to_mpi)
        memcpy(expected, actual,
               (reduction->send == MPI_IN_PLACE ? reduction->sent : count) * size);
    if (collective == EXSCAN && reduction->rank == 0)
        count = 0;
    /* The unused bytes of an x87 number belong to it. */
    for (int member = 0; member < member_count(type); member++)
        for (size_t i = 0, at = member_offset(type, member); i < count; i++, at += size)
            memcpy(expected + at, actual + at, type->members[member]->size);
    enum result_kind kind = collective == SCAN     ? UP_TO_THIS_RANK
                            : collective == EXSCAN ? BEFORE_THIS_RANK
                                                   : OVER_ALL_RANKS;
    write_pattern(type, problem->results[kind], reduction->first, count, expected);
    reduction_check_untouched(reduction);
}

void reduction_finish(struct reduction *reduction)
{
    reduction_wait(reduction);
    reduction_check(reduction);
    reduction_free(reduction);
}

void reduce_and_check(const struct problem *problem, struct variant variant)
{
    struct reduction reduction = reduction_new(problem, variant);
    reduction_start(&reduction);
    reduction_finish(&reduction);
}

void warm_up(const struct problem *problem)
{
    for (int i = 0; i < WARM_UP_CALLS; i++)
        reduce_and_check(problem, (struct variant){.items = 1});
}
