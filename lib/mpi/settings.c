#include "settings.h"
#include "core/setting.h"
#include "error.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { SETTINGS_INTS = sizeof(struct settings) / sizeof(int), DEFAULT_NONBLOCKING_MIB = 4096 };

/* This process's own, until job_agreed. Neither changes once threads may call MPI. */
static struct settings job_settings = {SAMESUM_MODE_EXACT, TRANSPORT_AUTO, DEFAULT_NONBLOCKING_MIB};
static bool job_agreed;

static pthread_once_t key_once = PTHREAD_ONCE_INIT;
static atomic_int settings_key = MPI_KEYVAL_INVALID;

static const char *transport_name(size_t index)
{
    static const char *const names[] = {"auto", "gather", "shard", "digits", NULL};
    return names[index];
}

static __attribute__((constructor)) void read_environment(void)
{
    if (job_agreed) /* another library's constructor started MPI */
        return;
    job_settings.transport =
        (int)samesum_private_setting_choice("SAMESUM_TRANSPORT", transport_name);
    job_settings.nonblocking_mib =
        samesum_private_setting_count("SAMESUM_NONBLOCKING_MIB", DEFAULT_NONBLOCKING_MIB);
}

int samesum_private_agree_job_settings(samesum_mode mode)
{
    read_environment();
    job_settings.mode = (int)mode;
    RETURN_IF_ERROR(MPI_Bcast(&job_settings, SETTINGS_INTS, MPI_INT, 0, MPI_COMM_WORLD));
    job_agreed = true;
    return MPI_SUCCESS;
}

static struct settings *copy_of(const struct settings *settings)
{
    struct settings *copy = malloc(sizeof *copy);
    if (copy)
        *copy = *settings;
    return copy;
}

static int copy_attribute(MPI_Comm comm, int key, void *extra, void *settings, void *copy,
                          int *copied)
{
    (void)comm, (void)key, (void)extra;
    *(void **)copy = copy_of(settings);
    *copied = *(void **)copy != NULL;
    return *copied ? MPI_SUCCESS : MPI_ERR_NO_MEM;
}

static int free_attribute(MPI_Comm comm, int key, void *settings, void *extra)
{
    (void)comm, (void)key, (void)extra;
    free(settings);
    return MPI_SUCCESS;
}

static void create_key(void)
{
    int key = MPI_KEYVAL_INVALID;
    MPI_Comm_create_keyval(copy_attribute, free_attribute, &key, NULL);
    settings_key = key;
}

static int attach(MPI_Comm comm, const struct settings *settings)
{
    pthread_once(&key_once, create_key);
    struct settings *copy = copy_of(settings);
    if (!copy)
        return ssum_raise(comm, MPI_ERR_NO_MEM, "settings", "out of memory");
    return MPI_Comm_set_attr(comm, settings_key, copy);
}

int ssum_comm_settings(MPI_Comm comm, bool may_block, struct settings *settings)
{
    const struct settings *attached = NULL;
    int found = 0, inter = 0;
    if (settings_key != MPI_KEYVAL_INVALID)
        RETURN_IF_ERROR(MPI_Comm_get_attr(comm, settings_key, &attached, &found));
    *settings = found ? *attached : job_settings;
    if (found || job_agreed)
        return MPI_SUCCESS;
    RETURN_IF_ERROR(MPI_Comm_test_inter(comm, &inter));
    if (inter || !may_block) {
        settings->transport = TRANSPORT_AUTO;
        return MPI_SUCCESS;
    }
    RETURN_IF_ERROR(MPI_Bcast(settings, SETTINGS_INTS, MPI_INT, 0, comm));
    return attach(comm, settings);
}

int samesum_comm_set_mode(MPI_Comm comm, samesum_mode mode)
{
    enum { INVALID = 1 << (SAMESUM_MODE_NATIVE + 1) };
    RETURN_IF_ERROR(check_comm(comm, __func__));
    struct settings settings;
    RETURN_IF_ERROR(ssum_comm_settings(comm, true, &settings));
    int mine = (unsigned)mode <= SAMESUM_MODE_NATIVE ? 1 << mode : INVALID, all = mine;
    /* On an intercommunicator, the second round brings back this group's own modes. */
    for (int round = 0; round < 2; round++) {
        int theirs = 0;
        RETURN_IF_ERROR(MPI_Allreduce(&all, &theirs, 1, MPI_INT, MPI_BOR, comm));
        all |= theirs;
    }
    if (all & INVALID)
        return ssum_raise(comm, MPI_ERR_ARG, __func__, "a rank's mode is not a samesum_mode");
    if (all != mine)
        return ssum_raise(comm, MPI_ERR_ARG, __func__, "the ranks passed different modes");
    settings.mode = (int)mode;
    return attach(comm, &settings);
}

int samesum_comm_get_mode(MPI_Comm comm, samesum_mode *mode)
{
    RETURN_IF_ERROR(check_comm(comm, __func__));
    if (!mode)
        return ssum_raise(comm, MPI_ERR_ARG, __func__, "mode is NULL");
    struct settings settings;
    RETURN_IF_ERROR(ssum_comm_settings(comm, false, &settings));
    *mode = (samesum_mode)settings.mode;
    return MPI_SUCCESS;
}
