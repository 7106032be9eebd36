/* What every suite shares. All ranks run every test, and a failure on any rank ends the job. */
#ifndef HARNESS_H
#define HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <samesum_mpi.h>

#define LENGTH(array) (sizeof(array) / sizeof(array)[0])
#define TEST(name) static void name(__attribute__((unused)) void **state)
#define assert_success(code) assert_int_equal(code, MPI_SUCCESS)

enum { MOST_RANKS = 24 };

/* For stepping round faults that an MPI library has with or without samesum. */
#ifdef MPICH
enum { UNDER_MPICH = true };
#else
enum { UNDER_MPICH = false };
#endif

extern int world_rank, world_size;

/* The mode that new communicators are expected to have. */
extern samesum_mode default_mode;

/* The size given on the command line, or 0. */
extern long given_size;

static inline long size_or(long usual)
{
    return given_size > 0 ? given_size : usual;
}

/* Whether SAMESUM_TEST_SWEEP asks for every case where there would be a sample. */
extern bool sweeping;

/* Collective over MPI_COMM_WORLD. Sets the job's seed. */
void harness_begin(void);

/* A random stream that is the same on every rank that passes the same key. */
uint64_t random_stream(uint64_t key);
uint64_t random_next(uint64_t *stream);
int random_between(uint64_t *stream, int least, int most);

int rank_in(MPI_Comm comm);
int size_of(MPI_Comm comm);
bool is_inter(MPI_Comm comm);

/* The size of the group whose values this rank's results combine. */
int senders_in(MPI_Comm comm);

/* A communicator of all ranks that no reduction has used. */
MPI_Comm fresh_comm(void);

/* What lies between these runs on one rank at a time, in the order of MPI_COMM_WORLD. */
void await_turn(void);
void pass_turn(void);

/* Runs the check on communicators in shuffled order, and on intercommunicators of unequal groups.
 * A job of 13 ranks has sizes 1, 2, 3, 4, 5, 8 and 13. One of 4 is cheaper, with 1, 3 and 4. One
 * of 24 reaches the choices that the library makes for many ranks. */
void on_every_layout(void (*check)(MPI_Comm comm));

/* Never NULL, even for no bytes. */
void *allocate(size_t bytes);

#endif
