/* What the drop-in does when it is loaded, and when MPI starts. */
#include "core/setting.h"
#include "linkage.h"
#include "mpi/error.h"
#include "mpi/settings.h"
#include "tally.h"
#include "trace/reduction.h"

static const char *mode_name(size_t index)
{
    static const char *const names[] = {[SAMESUM_MODE_EXACT] = "exact",
                                        [SAMESUM_MODE_EXTENDED] = "extended",
                                        [SAMESUM_MODE_ORDERED] = "ordered",
                                        [SAMESUM_MODE_NATIVE] = "native",
                                        NULL};
    return names[index];
}

static const char *switch_name(size_t index)
{
    static const char *const names[] = {"0", "1", NULL};
    return names[index];
}

static samesum_mode mode;
static bool summary, measure_errors;

/* Runs again as MPI starts: a library's constructor may get there first, and an interpreter loads
 * its MPI late. */
static __attribute__((constructor)) void prepare(void)
{
    ssum_check_linkage();
    ssum_find_next();
    mode = (samesum_mode)samesum_private_setting_choice("SAMESUM_MODE", mode_name);
    summary = samesum_private_setting_choice("SAMESUM_SUMMARY", switch_name);
    measure_errors = samesum_private_setting_choice("SAMESUM_TRACE_ERRORS", switch_name);
}

static int begin(void)
{
    samesum_private_trace_open();
    RETURN_IF_ERROR(samesum_private_agree_job_settings(mode));
    RETURN_IF_ERROR(samesum_private_trace_agree(measure_errors));
    return ssum_tally_begin(summary);
}

#define DEFINE_INIT(name, parameters, arguments)                                                   \
    SAMESUM_API int name parameters                                                                \
    {                                                                                              \
        prepare();                                                                                 \
        int code = NEXT(name) arguments;                                                           \
        return code == MPI_SUCCESS ? begin() : code;                                               \
    }                                                                                              \
    ALSO_AS_PMPI(name)

EACH_INIT(DEFINE_INIT)
