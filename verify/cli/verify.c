#include "oracle/oracle.h"
#include "table.h"
#include "verify_options.h"

#include <stdlib.h>

#ifdef HAVE_MPI
static const bool built_with_mpi = true;
#else
static const bool built_with_mpi = false;
#endif

static enum status sweep(const struct verify_options *options, const char *name,
                         const struct experiment *experiment)
{
    struct table table;
    table_begin(&table, name, experiment);
    for (size_t i = 0; i < options->rank_count_total; i++) {
        struct outcome outcomes[DEAL_COUNT];
        bool complete = trial_run(experiment, options->rank_counts[i], outcomes);
        for (enum deal deal = 0; deal < DEAL_COUNT; deal++)
            if (experiment->deals >> deal & 1)
                table_add_row(&table, options->rank_counts[i], deal, &outcomes[deal], complete);
    }
    return table_end(&table);
}

static enum status verify_file(const struct verify_options *options)
{
    struct experiment experiment = {
        .launcher = {options->launcher.we_wordv, options->time_limit, NULL},
        .deals = options->deals};
    experiment.terms = input_load(options->file, &options->input, &experiment.term_count);
    if (!experiment.terms)
        return STATUS_TROUBLE;
    experiment.exact = oracle_f64(ORACLE_SUM, experiment.terms, NULL, experiment.term_count);
    enum status status = sweep(options, input_name(options->file), &experiment);
    free(experiment.terms);
    return status;
}

enum status command_verify(int argc, char **argv)
{
    struct verify_options options;
    verify_options_parse(&options, argc, argv);
    enum status status = STATUS_TROUBLE;
    if (built_with_mpi)
        status = verify_file(&options);
    else
        complain("verify launches MPI jobs, and this samesum was configured --without-mpi");
    verify_options_free(&options);
    return status;
}
