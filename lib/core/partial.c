#include "partial.h"
#include "dispatch.h"
#include "fpenv.h"

void samesum_private_partial_enclose(enum job job, const void *x, const void *y, size_t n,
                                     struct enclosure *part)
{
    *part = (struct enclosure){0};
    fpenv saved = fpenv_enter(x);
    if (n > 0)
        ssum_kernels->enclose[job](x, y, n, part);
    fpenv_leave(saved, part);
}

bool samesum_private_partial_certify(enum job job, const struct enclosure *parts, size_t count,
                                     void *result)
{
    fpenv saved = fpenv_enter(parts);
    struct enclosure total = parts[0];
    for (size_t i = 1; i < count; i++)
        total = enclosure_add(total, parts[i]);
    bool certified = certify(total, job_is_norm(job), job_is_f32(job), result);
    fpenv_barrier(result);
    fpenv_leave(saved, &certified);
    return certified;
}
