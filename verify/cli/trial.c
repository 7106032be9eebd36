#include "trial.h"

#include "command.h"
#include "protocol.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Searches the whole line, as a launcher may put a label in front. */
static bool record_result(const char *line, double exact, struct outcome *outcomes)
{
    enum { DEAL, RANK, SUM, PLAIN, FIELD_COUNT };
    const char *text = strstr(line, PROTOCOL_RESULT_TAG);
    if (!text)
        return false;
    text += strlen(PROTOCOL_RESULT_TAG);
    uint64_t fields[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        char *end;
        fields[i] = strtoumax(text, &end, 16);
        if (end == text)
            return false;
        text = end;
    }
    if (fields[DEAL] >= DEAL_COUNT || fields[RANK] != (uint64_t)outcomes[fields[DEAL]].ranks_heard)
        return false;

    struct outcome *outcome = &outcomes[fields[DEAL]];
    if (fields[RANK] == 0) {
        outcome->sum = double_of(fields[SUM]);
        outcome->plain = double_of(fields[PLAIN]);
    }
    if (fields[SUM] != bits_of(exact) && outcome->ranks_wrong++ == 0) {
        outcome->sum = double_of(fields[SUM]);
        outcome->first_wrong_rank = outcome->ranks_heard;
    }
    outcome->ranks_heard++;
    return true;
}

static void converse(struct launch *launch, const struct experiment *experiment,
                     struct outcome *outcomes)
{
    const struct request request = {
        .ranks = (uint64_t)launch->ranks,
        .term_count = experiment->term_count,
        .checksum = protocol_checksum(experiment->terms, experiment->term_count),
        .deals = experiment->deals};
    bool requested = false;
    size_t sent = 0;
    for (const char *line; (line = launch_read_line(launch));) {
        if (!strstr(line, PROTOCOL_ASK_TAG)) {
            if (!record_result(line, experiment->exact, outcomes))
                fprintf(stderr, "%s\n", line);
        } else if (!requested) {
            launch_write(launch, &request, sizeof request);
            requested = true;
        } else {
            size_t count = protocol_piece(experiment->term_count - sent);
            launch_write(launch, experiment->terms + sent, count * sizeof *experiment->terms);
            sent += count;
        }
    }
}

bool trial_run(const struct experiment *experiment, int ranks, struct outcome outcomes[DEAL_COUNT])
{
    memset(outcomes, 0, DEAL_COUNT * sizeof *outcomes);
    char *program[] = {experiment->worker, NULL};
    struct launch launch;
    if (!launch_start(&launch, &experiment->launcher, ranks, program))
        return false;
    converse(&launch, experiment, outcomes);
    if (!launch_finish(&launch))
        return false;
    for (enum deal deal = 0; deal < DEAL_COUNT; deal++) {
        if (experiment->deals >> deal & 1 && outcomes[deal].ranks_heard != ranks) {
            complain("-n %d: %d of %d results came back for the %s deal", ranks,
                     outcomes[deal].ranks_heard, ranks, deal_name(deal));
            return false;
        }
    }
    return true;
}
