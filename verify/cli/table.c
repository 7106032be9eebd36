#include "table.h"

#include "bits.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COLUMNS "  %-8s  %-24s  %-24s  %13s  %s\n"

void table_begin(struct table *table, const char *name, const struct experiment *experiment)
{
    *table = (struct table){.exact = experiment->exact};
    printf("%s: %zu term%s\n", name, experiment->term_count, plural(experiment->term_count));
    if (experiment->is_simulated)
        puts("The ranks are nodes simulated by SimGrid, and plain MPI is SimGrid's.");
    printf("Correctly rounded sum, from MPFR: %a (%s)\n\n", table->exact,
           decimal_of(table->exact).text);
    printf("ranks" COLUMNS, "deal", "samesum", "plain MPI", "plain's ulps", "samesum vs MPFR");
    fflush(stdout);
}

static void count_plain_answer(struct table *table, double plain)
{
    for (size_t i = 0; i < table->plain_answer_count; i++)
        if (table->plain_answers[i] == bits_of(plain))
            return;
    table->plain_answers =
        resize(table->plain_answers, table->plain_answer_count + 1, sizeof *table->plain_answers);
    table->plain_answers[table->plain_answer_count++] = bits_of(plain);
}

void table_add_row(struct table *table, int ranks, enum deal deal, const struct outcome *outcome,
                   bool complete)
{
    char sum[32] = "-", plain[32] = "-", error[32] = "-", mismatch[80];
    if (outcome->ranks_heard > 0) {
        snprintf(sum, sizeof sum, "%a", outcome->sum);
        snprintf(plain, sizeof plain, "%a", outcome->plain);
        count_plain_answer(table, outcome->plain);
    }
    if (outcome->ranks_heard > 0 && isfinite(outcome->plain) && isfinite(table->exact)) {
        uint64_t ulps = ulps_between(outcome->plain, table->exact);
        const char *sign = ulps == 0 ? "" : outcome->plain < table->exact ? "-" : "+";
        snprintf(error, sizeof error, "%s%" PRIu64, sign, ulps);
        if (ulps > table->worst_plain_ulps)
            table->worst_plain_ulps = ulps;
    }

    const char *verdict;
    if (outcome->ranks_wrong > 0) {
        table->mismatches++;
        snprintf(mismatch, sizeof mismatch, "MISMATCH on %d rank%s, first on rank %d",
                 outcome->ranks_wrong, plural((uint64_t)outcome->ranks_wrong),
                 outcome->first_wrong_rank);
        verdict = mismatch;
    } else if (complete) {
        table->matches++;
        verdict = "match";
    } else {
        table->unknowns++;
        verdict = "could not tell";
    }
    printf("%5d" COLUMNS, ranks, deal_name(deal), sum, plain, error, verdict);
    fflush(stdout);
}

enum status table_end(struct table *table)
{
    size_t runs = table->matches + table->mismatches + table->unknowns;
    size_t answers = table->plain_answer_count;
    free(table->plain_answers);
    putchar('\n');
    if (answers > 0) {
        printf("plain MPI: %zu %s", answers, answers == 1 ? "answer" : "different answers");
        if (table->worst_plain_ulps > 0)
            printf(", up to %" PRIu64 " ulp%s from the correct sum", table->worst_plain_ulps,
                   plural(table->worst_plain_ulps));
        putchar('\n');
    }
    if (table->mismatches > 0) {
        printf("samesum:   MISMATCH with MPFR in %zu of %zu run%s\n", table->mismatches, runs,
               plural(runs));
        return STATUS_MISMATCH;
    }
    if (table->unknowns > 0) {
        printf("samesum:   could not tell: %zu of %zu run%s did not complete\n", table->unknowns,
               runs, plural(runs));
        return STATUS_TROUBLE;
    }
    printf("samesum:   1 answer, equal to MPFR's on every rank in %zu run%s\n", runs, plural(runs));
    return STATUS_OK;
}
