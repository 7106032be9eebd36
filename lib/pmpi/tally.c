#include "tally.h"
#include "linkage.h"
#include "mpi/error.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

bool ssum_summary_wanted;
static atomic_bool world_will_report;
static _Atomic int64_t calls[ENTRY_COUNT][FATE_COUNT], nanoseconds[ENTRY_COUNT];

struct totals {
    int64_t calls[ENTRY_COUNT][FATE_COUNT], nanoseconds[ENTRY_COUNT];
};

int64_t ssum_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void ssum_tally_add(enum entry entry, enum fate fate, int64_t started, const void *caller)
{
    /* samesum's own messages are reductions of integers, and no calls of the program's. */
    if (fate == FATE_ORDER_FREE && ssum_is_own_code(caller))
        return;
    calls[entry][fate]++;
    if (ssum_summary_wanted)
        nanoseconds[entry] += ssum_nanoseconds() - started;
}

static void print_escapes(FILE *out, const struct totals *totals, const char *scope)
{
    static const char *const causes[FATE_COUNT] = {[FATE_USER_OPERATION] = "with a user operation",
                                                   [FATE_OTHER_TYPE] =
                                                       "on a datatype that samesum does not reduce",
                                                   [FATE_ONE_SIDED] = "one-sided"};
    const char *heading = "samesum: these reductions of floating-point or untyped data went to MPI "
                          "unchanged, so their results may depend on the order:\n";
    for (int entry = 0; entry < ENTRY_COUNT; entry++)
        for (int fate = FATE_FIRST_ESCAPE; fate < FATE_COUNT; fate++) {
            int64_t count = totals->calls[entry][fate];
            if (count == 0)
                continue;
            fprintf(out, "%s  %s, %s: %" PRId64 " call%s %s\n", heading, ssum_entry_names[entry],
                    causes[fate], count, count == 1 ? "" : "s", scope);
            heading = "";
        }
}

static void print_summary(FILE *out, const struct totals *totals, const char *scope, int ranks)
{
    fprintf(out, "samesum: calls %s, and mean seconds for a rank\n", scope);
    fprintf(out, "  %-32s %10s %16s %14s %14s %10s\n", "call", "handled", "passed: integer",
            "passed: float", "passed: native", "seconds");
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        const int64_t *count = totals->calls[entry];
        int64_t escaped = 0;
        for (int fate = FATE_FIRST_ESCAPE; fate < FATE_COUNT; fate++)
            escaped += count[fate];
        if (count[FATE_HANDLED] + count[FATE_ORDER_FREE] + escaped + count[FATE_NATIVE_MODE] > 0)
            fprintf(out, "  %-32s %10" PRId64 " %16" PRId64 " %14" PRId64 " %14" PRId64 " %10.6f\n",
                    ssum_entry_names[entry], count[FATE_HANDLED], count[FATE_ORDER_FREE], escaped,
                    count[FATE_NATIVE_MODE], (double)totals->nanoseconds[entry] * 1e-9 / ranks);
    }
}

static void print_report(const struct totals *totals, const char *scope, int ranks)
{
    if (ssum_summary_wanted)
        print_summary(stderr, totals, scope, ranks);
    print_escapes(stderr, totals, scope);
}

/* Starts the counts again, so that no call is reported twice. */
static void take_totals(struct totals *own)
{
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        own->nanoseconds[entry] = atomic_exchange(&nanoseconds[entry], 0);
        for (int fate = 0; fate < FATE_COUNT; fate++)
            own->calls[entry][fate] = atomic_exchange(&calls[entry][fate], 0);
    }
}

void ssum_tally_report_alone(void)
{
    if (world_will_report)
        return;
    struct totals own;
    take_totals(&own);
    print_report(&own, "in this process", 1);
}

/* MPI_Finalize first deletes MPI_COMM_SELF's attributes, newest first, so this runs after the
 * program's own clean-up and while MPI still works. */
static int report(MPI_Comm self, int key, void *value, void *extra)
{
    (void)self, (void)key, (void)value, (void)extra;
    struct totals own, all;
    take_totals(&own);
    world_will_report = false;
    int rank, ranks;
    RETURN_IF_ERROR(MPI_Comm_rank(MPI_COMM_WORLD, &rank));
    RETURN_IF_ERROR(MPI_Comm_size(MPI_COMM_WORLD, &ranks));
    RETURN_IF_ERROR(NEXT(MPI_Reduce)(&own, &all, sizeof own / sizeof(int64_t), MPI_INT64_T, MPI_SUM,
                                     0, MPI_COMM_WORLD));
    if (rank == 0)
        print_report(&all, "over all ranks", ranks);
    return MPI_SUCCESS;
}

int ssum_tally_begin(bool summary)
{
    int key;
    RETURN_IF_ERROR(MPI_Bcast(&summary, 1, MPI_C_BOOL, 0, MPI_COMM_WORLD));
    ssum_summary_wanted = summary;
    RETURN_IF_ERROR(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, report, &key, NULL));
    RETURN_IF_ERROR(MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL));
    world_will_report = true;
    return MPI_Comm_free_keyval(&key);
}
