/* A division of a communicator into teams. Members hand each other rows as they are, and only what
 * a team has combined travels between teams. */
#ifndef SAMESUM_TEAM_H
#define SAMESUM_TEAM_H

#include "board.h"

enum team_kind {
    NODE_TEAM, /* ranks that share memory */
    BLOCK_TEAM /* consecutive ranks, which use messages */
};

struct team {
    bool tried;
    size_t rank, size;  /* the size is 0 if there are no teams */
    size_t owners;      /* the smallest team's size: so many members own a slice of the columns */
    MPI_Comm within;    /* MPI_COMM_NULL if there is a board */
    MPI_Comm across;    /* the owners of this rank's slice, if there are other teams */
    struct board board; /* a node team's */
};

/* Collective over the whole. If any rank cannot have what a team needs, none gets a team. A node
 * team has at most node_ranks members. */
void ssum_team_form(struct team *team, enum team_kind kind, const struct team *whole,
                    int node_ranks);
void ssum_team_disband(struct team *team);

#endif
