/* The solver's dot products on a GPU. Each function ends the program if it fails. */
#ifndef CG_GPU_H
#define CG_GPU_H

#ifdef WITH_GPU
/* For vectors of n elements. */
void gpu_open(int n);
void gpu_close(void);

/* Of vectors in host memory, over all ranks. */
double gpu_dot(const double *x, const double *y, int n);
#else
#define gpu_open(n) errx(EXIT_FAILURE, "--gpu needs a build configured --with-cuda")
#define gpu_close() abort()
#define gpu_dot(x, y, n) (abort(), 0.0)
#endif

#endif
