/* Conjugate gradients with a Jacobi preconditioner, the same to the bit on any number of ranks and
 * threads. It solves A x = A 1. Define WITHOUT_MPI to build it for one process. */
#include "cg_gpu.h"
#include "cg_matrix.h"

#include <err.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef WITHOUT_MPI
#include <samesum.h>
#else
#include <samesum_mpi.h>
#endif

enum { ELEMENTS_WORTH_THREADS = 20000, LONGEST_SIDE = 1000 };
static const double tolerance = 1e-10;

static int rank, ranks = 1;
static bool plain, on_gpu;
static double allreduce_seconds;

static double now(void)
{
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double cpu_dot(const double *x, const double *y, int n)
{
    double result = 0;
    for (int i = 0; plain && i < n; i++)
        result += x[i] * y[i]; /* rounds this rank's part, which depends on the partition */
#ifdef WITHOUT_MPI
    if (!plain)
        result = samesum_dot_f64(x, y, (size_t)n);
#else
    if (plain)
        MPI_Allreduce(MPI_IN_PLACE, &result, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    else
        samesum_global_dot_f64(x, y, (size_t)n, &result, MPI_COMM_WORLD);
#endif
    return result;
}

static double dot(const double *x, const double *y, int n)
{
    double start = now(), result = on_gpu ? gpu_dot(x, y, n) : cpu_dot(x, y, n);
    allreduce_seconds += now() - start;
    return result;
}

/* Gives every rank the whole vector. A large code would exchange only halos. */
static void gather(const struct matrix *a, const double *own, double *whole)
{
#ifdef WITHOUT_MPI
    memcpy(whole, own, (size_t)a->rows * sizeof *own);
#else
    int *counts = allocate(2 * (size_t)ranks, sizeof *counts), *firsts = counts + ranks;
    for (int r = 0; r < ranks; r++) {
        firsts[r] = first_row(a->order, r, ranks);
        counts[r] = first_row(a->order, r + 1, ranks) - firsts[r];
    }
    MPI_Allgatherv(own, a->rows, MPI_DOUBLE, whole, counts, firsts, MPI_DOUBLE, MPI_COMM_WORLD);
    free(counts);
#endif
}

/* Each row is added in the order of its global columns. Adding the local columns first and the halo
 * afterwards, as many codes do, would make the result depend on the partition. */
static void multiply(const struct matrix *a, const double *whole, double *product)
{
#ifdef _OPENMP
#pragma omp parallel for num_threads(samesum_get_threads()) if (a->count > ELEMENTS_WORTH_THREADS)
#endif
    for (int i = 0; i < a->rows; i++) {
        double sum = 0;
        for (size_t k = a->starts[i]; k < a->starts[i + 1]; k++)
            sum += a->elements[k].value * whole[a->elements[k].column];
        product[i] = sum;
    }
}

/* Leaves the whole solution in `whole`, and returns how the iteration ended. */
static const char *solve(const struct matrix *a, int most_iterations, double *whole)
{
    int n = a->rows;
    double *x = allocate(5 * (size_t)n, sizeof *x), *r = x + n, *z = r + n, *p = z + n, *q = p + n;
    for (int i = 0; i < a->order; i++)
        whole[i] = 1;
    multiply(a, whole, r);
    const char *outcome = NULL;
    double first_residual = 0, previous_rz = 0;
    for (int iteration = 0;; iteration++) {
        double residual = sqrt(dot(r, r, n));
        if (rank == 0)
            printf("iteration %4d  residual %.16e\n", iteration, residual);
        first_residual = iteration == 0 ? residual : first_residual;
        bool converged = isfinite(residual) && residual <= tolerance * first_residual;
        if (converged || iteration == most_iterations) {
            outcome = converged ? "converged" : "not converged";
            break;
        }
        for (int i = 0; i < n; i++)
            z[i] = r[i] / a->diagonal[a->first + i];
        double rz = dot(r, z, n), beta = iteration == 0 ? 0 : rz / previous_rz;
        previous_rz = rz;
        for (int i = 0; i < n; i++)
            p[i] = z[i] + beta * p[i];
        gather(a, p, whole);
        multiply(a, whole, q);
        double curvature = dot(p, q, n), alpha = rz / curvature;
        if (!(curvature > 0))
            break;
        for (int i = 0; i < n; i++) {
            x[i] += alpha * p[i];
            r[i] -= alpha * q[i];
        }
    }
    gather(a, x, whole);
    free(x);
    return outcome;
}

/* FNV-1a over the bytes of each value, lowest first. */
static uint64_t digest(const double *x, int n)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325), bits;
    for (int i = 0; i < n; i++) {
        memcpy(&bits, &x[i], sizeof bits);
        for (int shift = 0; shift < 64; shift += 8)
            hash = (hash ^ (bits >> shift & 0xff)) * UINT64_C(0x100000001b3);
    }
    return hash;
}

static int whole_number(const char *text, int most)
{
    char *end;
    long number = strtol(text, &end, 10);
    if (*end || number < 1 || number > most)
        errx(EXIT_FAILURE, "'%s' is not a whole number from 1 to %d", text, most);
    return (int)number;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {{"plain", no_argument, NULL, 'p'},
                                            {"gpu", no_argument, NULL, 'g'},
                                            {"side", required_argument, NULL, 's'},
                                            {"iterations", required_argument, NULL, 'i'},
                                            {0}};
    int side = 32, most_iterations = 5000, key;
    while ((key = getopt_long(argc, argv, "", options, NULL)) != -1 && key != '?') {
        plain |= key == 'p';
        on_gpu |= key == 'g';
        side = key == 's' ? whole_number(optarg, LONGEST_SIDE) : side;
        most_iterations = key == 'i' ? whole_number(optarg, INT32_MAX) : most_iterations;
    }
    if (key == '?' || argc - optind > 1 || (plain && on_gpu))
        errx(EXIT_FAILURE, "usage: cg [--plain | --gpu] [--side N] [--iterations N] [MATRIX.mtx]");
    const char *path = argv[optind];
#ifndef WITHOUT_MPI
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &(int){0});
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
#endif
    struct matrix a = path ? read_matrix(path, rank, ranks) : stencil_matrix(side, rank, ranks);
    if (on_gpu)
        gpu_open(a.rows);
    double *solution = allocate((size_t)a.order, sizeof *solution), start = now();
    const char *outcome = solve(&a, most_iterations, solution);
    if (rank == 0 && !outcome) {
        warnx("the iteration broke down: the matrix is not positive definite, or not finite");
    } else if (rank == 0) {
        printf("%s, solution digest %016" PRIx64 "\n", outcome, digest(solution, a.order));
        /* Times vary, so they stay out of the output that is compared. */
        fprintf(stderr, "all-reduce time, with the local dots: %.3g s of %.3g s\n",
                allreduce_seconds, now() - start);
    }
    if (on_gpu)
        gpu_close();
    free(solution);
    free_matrix(&a);
#ifndef WITHOUT_MPI
    MPI_Finalize();
#endif
    return outcome && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
