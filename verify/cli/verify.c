#include "formats/reader.h"
#include "oracle/oracle.h"
#include "table.h"
#include "verify_options.h"

#include <stdlib.h>

#ifdef HAVE_MPI
static const bool built_with_mpi = true;
#else
static const bool built_with_mpi = false;
#endif

static bool load_terms(struct reader *reader, struct experiment *experiment)
{
    size_t count = 0;
    for (size_t capacity = 4096; count <= INT_MAX; capacity *= 2) {
        experiment->terms = resize(experiment->terms, capacity, sizeof *experiment->terms);
        count += reader_values(reader, experiment->terms + count, capacity - count);
        if (count < capacity) {
            experiment->term_count = count;
            return !reader_error(reader);
        }
    }
    return input_fail(&reader->input, "more terms than the %d that MPI can count", INT_MAX);
}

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
    struct experiment experiment = {.launcher = {options->launcher.we_wordv, options->time_limit},
                                    .deals = options->deals};
    struct reader reader;
    bool loaded = reader_open(&reader, options->file) && load_terms(&reader, &experiment);
    reader_close(&reader);

    enum status status = STATUS_TROUBLE;
    if (loaded) {
        experiment.exact = oracle_f64(ORACLE_SUM, experiment.terms, NULL, experiment.term_count);
        status = sweep(options, reader.input.name, &experiment);
    } else {
        complain("%s", reader_error(&reader));
    }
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
