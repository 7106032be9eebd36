#include "partial.h"
#include "dispatch.h"
#include "fpenv.h"
#include "shared_job.h"

void samesum_private_partial_enclose(enum job job, const void *x, const void *y, size_t n,
                                     struct enclosure *part)
{
    if (worth_threads(n)) {
        ssum_enclose_on_threads(job, x, y, n, part);
        return;
    }
    *part = (struct enclosure){0};
    fpenv saved = fpenv_enter(x);
    if (n > 0)
        ssum_kernels->enclose[job](x, y, n, part);
    fpenv_leave(saved, part);
}

void samesum_private_partial_add(const struct matrix *parts, struct enclosure *totals)
{
    fpenv saved = fpenv_enter(parts);
    for (size_t column = 0; column < parts->columns; column++) {
        const struct enclosure *part = (const struct enclosure *)parts->values + column;
        struct enclosure total = *part;
        for (size_t row = 1; row < parts->rows; row++)
            total = enclosure_add(total, part[row * parts->stride]);
        totals[column] = total;
    }
    fpenv_leave(saved, totals);
}

bool samesum_private_partial_certify(enum job job, const struct enclosure *total, void *result)
{
    fpenv saved = fpenv_enter(total);
    bool certified = certify(*total, job_is_norm(job), job_is_f32(job), result);
    fpenv_barrier(result);
    fpenv_leave(saved, &certified);
    return certified;
}
