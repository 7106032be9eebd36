#include "groups.h"
#include "keyed.h"
#include "values.h"

static struct keyed_set groups;
static int group_key = MPI_KEYVAL_INVALID;

/* Members work this out alike, with no communication. */
static struct trace_group describe(MPI_Comm comm)
{
    MPI_Group members, world;
    int size, rank;
    MPI_Comm_group(comm, &members);
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_size(members, &size);
    MPI_Group_rank(members, &rank);
    uint64_t key = 0;
    for (int member = 0; member < size; member++) {
        int in_world = member;
        if (comm != MPI_COMM_WORLD)
            MPI_Group_translate_ranks(members, 1, &member, world, &in_world);
        key = trace_mix(key ^ (uint64_t)in_world);
    }
    MPI_Group_free(&members);
    MPI_Group_free(&world);
    return (struct trace_group){key, (uint64_t)size, (uint64_t)rank};
}

struct known_group *ssum_trace_group(struct trace_writer *writer, MPI_Comm comm)
{
    struct known_group *known = NULL;
    int found = 0;
    if (group_key == MPI_KEYVAL_INVALID)
        MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &group_key, NULL);
    MPI_Comm_get_attr(comm, group_key, &known, &found);
    if (found)
        return known;
    struct known_group fresh = {describe(comm), groups.count, 0};
    known = ssum_keyed_find(&groups, fresh.group.key);
    if (!known) {
        known = ssum_keyed_add(&groups, &fresh, sizeof fresh);
        ssum_trace_put_group(writer, &fresh.group);
    }
    MPI_Comm_set_attr(comm, group_key, known);
    return known;
}
