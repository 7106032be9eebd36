/* What the drop-in does when it is loaded, and when MPI starts. */
#include "startup.h"
#include "core/setting.h"
#include "linkage.h"
#include "mpi/error.h"
#include "mpi/settings.h"
#include "tally.h"
#include "trace/reduction.h"

#include <pthread.h>

const char *ssum_mode_name(size_t index)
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
    mode = (samesum_mode)samesum_private_setting_choice("SAMESUM_MODE", ssum_mode_name);
    summary = samesum_private_setting_choice("SAMESUM_SUMMARY", switch_name);
    measure_errors = samesum_private_setting_choice("SAMESUM_TRACE_ERRORS", switch_name);
}

static int begin(void)
{
    int rank;
    RETURN_IF_ERROR(MPI_Comm_rank(MPI_COMM_WORLD, &rank));
    if (rank == 0)
        ssum_warn_of_newer_mpi();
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

#ifdef HAS_SESSIONS
/* Sessions may come and go on any of the processes, so nothing here can communicate. */
static void begin_sessions(void)
{
    int has_world;
    prepare();
    MPI_Initialized(&has_world);
    if (!has_world) {
        samesum_private_propose_mode(mode);
        ssum_summary_wanted = summary;
    }
}

SAMESUM_API int MPI_Session_init(MPI_Info info, MPI_Errhandler errhandler, MPI_Session *session)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, begin_sessions);
    return NEXT(MPI_Session_init)(info, errhandler, session);
}
ALSO_AS_PMPI(MPI_Session_init)

SAMESUM_API int MPI_Session_finalize(MPI_Session *session)
{
    int code = NEXT(MPI_Session_finalize)(session);
    ssum_tally_report_alone();
    return code;
}
ALSO_AS_PMPI(MPI_Session_finalize)
#endif
