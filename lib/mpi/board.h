/* A gather buffer in the memory that the ranks of one node share. In each round every rank writes
 * its own row in place, and may then read all the rows. */
#ifndef SAMESUM_BOARD_H
#define SAMESUM_BOARD_H

#include "kernel/kernel.h"

#include <mpi.h>
#include <stdatomic.h>

/* The stride is an odd number of cache lines, so that a column does not fall in one cache set. */
enum { BOARD_LINE = 64, BOARD_ROW_BYTES = 512 << 10, BOARD_STRIDE = BOARD_ROW_BYTES + BOARD_LINE };

struct board {
    char *memory; /* NULL if there is none */
    size_t rank, size;
    uint64_t round;      /* the last that this rank posted */
    uint64_t all_posted; /* the last that it has seen every rank post */
    MPI_Comm comm;       /* where to drive MPI's progress and to raise errors */
};

/* Collective over `node`, which need not outlive the board. Leaves memory NULL on a rank that
 * cannot share it. The memory has no name, so nothing outlasts the processes. */
int ssum_board_open(struct board *board, MPI_Comm node, MPI_Comm comm);
void ssum_board_close(struct board *board);

/* The head of a row. A short row shares its cache line, and so arrives in one transfer. */
struct notice {
    _Atomic uint64_t round;
    uint64_t call_bytes; /* the same on every rank of a correct program */
};

/* Rounds alternate between two sets of rows. */
static inline struct notice *board_notice(const struct board *board, uint64_t round, size_t rank)
{
    return (void *)(board->memory + (round % 2 * board->size + rank) * BOARD_STRIDE);
}

static inline char *board_row(const struct board *board, uint64_t round, size_t rank, size_t bytes)
{
    size_t offset =
        bytes <= BOARD_LINE - sizeof(struct notice) ? sizeof(struct notice) : BOARD_LINE;
    return (char *)board_notice(board, round, rank) + offset;
}

/* Waits until every rank has posted this round. `name` is the function to blame if their calls
 * differ, or NULL if this rank's call has already returned. */
int ssum_board_wait(struct board *board, const char *name);

/* Where to write the next round's row, of `bytes` bytes on the widest rank. A rank that posted the
 * last round has read the one before, so that one's rows are free once all have. `name` is for the
 * last round, so a call's first passes NULL. */
static inline int board_next_row(struct board *board, size_t bytes, const char *name, char **row)
{
    *row = board_row(board, board->round + 1, board->rank, bytes);
    return board->all_posted == board->round ? MPI_SUCCESS : ssum_board_wait(board, name);
}

static inline void board_post(struct board *board, size_t call_bytes)
{
    struct notice *notice = board_notice(board, ++board->round, board->rank);
    notice->call_bytes = call_bytes;
    atomic_store_explicit(&notice->round, board->round, memory_order_release);
}

#endif
