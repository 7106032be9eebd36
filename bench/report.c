#include "report.h"

#include "plain.h"
#include "ranks.h"

#include <inttypes.h>
#include <samesum.h>
#include <stdio.h>

static void report_cpu(void)
{
    char line[256], name[128] = "unknown";
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && fgets(line, sizeof line, file))
        if (sscanf(line, "model name : %127[^\n]", name) == 1)
            break;
    if (file)
        fclose(file);
    printf("CPU       %s; plain uses %d-bit vectors\n", name, plain_vector_bits);
}

void report_machine(uint64_t seed)
{
    typedef char *describer(void);
    void *blas = open_openblas();
    report_cpu();
    printf("samesum   %s, kernel set %s\n", samesum_version(), samesum_isa());
    printf("MPI       %s\n", mpi_description());
    printf("BLAS      %s\n",
           blas ? ((describer *)need_function(blas, "openblas_", "get_config"))() : "none");
    printf("seed      %" PRIu64 "\n", seed);
    printf("~ marks a result that was not correctly rounded\n");
}

static const struct score *fastest(const struct score *scores, enum role role)
{
    const struct score *best = NULL;
    for (const struct score *s = scores; s->who; s++) {
        bool in_role = s->who->role == role || (role == PEER && s->who->role == EXACT_PEER);
        if (in_role && (!best || s->seconds < best->seconds))
            best = s;
    }
    return best;
}

static void report_target(const struct target *target, const struct score *scores)
{
    const struct score *subject = fastest(scores, SUBJECT), *plain = fastest(scores, PLAIN);
    const struct score *rival = target ? fastest(scores, target->against) : NULL;
    const struct score *fixed_order = fastest(scores, FIXED_ORDER);
    bool against_peer = rival && (target->against == PEER || target->against == EXACT_PEER);
    if (against_peer && rival->seconds / target->speedup < plain->seconds) {
        target = &near_plain; /* nothing can be asked to beat the limit */
        rival = plain;
    }
    char text[64];
    snprintf(text, sizeof text, "%s", target ? "no rival loaded" : "none");
    const char *verdict = "-";
    if (rival) {
        if (target->speedup < 1)
            snprintf(text, sizeof text, "within %gx of %s", 1 / target->speedup, rival->who->name);
        else
            snprintf(text, sizeof text, "%gx %s", target->speedup, rival->who->name);
        verdict = subject->seconds * target->speedup <= rival->seconds ? "met" : "MISSED";
        /* A fixed order is no rival where the sum cancels, as it keeps none of the answer. */
        if (*verdict == 'm' && target->against != EXACT_PEER && fixed_order &&
            fixed_order->seconds < subject->seconds)
            verdict = "BEHIND";
    }
    printf("  %-22s %-6s", text, subject->correct ? verdict : "WRONG");
}

static void report_heading(const char *unit)
{
    static const char *last_unit;
    if (unit != last_unit)
        printf("\n%-31s %8s %8s %7s %7s  %-29s others\n", unit, "samesum", "plain", "/plain",
               "peer/", "target");
    last_unit = unit;
}

static void report_memory(const struct score *subject, const struct score *plain)
{
    enum { LIMIT_MEBIBYTES = 64 };
    double own = peak_mebibytes(subject->who), other = peak_mebibytes(plain->who);
    printf("%-31s %8.1f %8.1f %7.2f %7s  under %d %-13s %s\n", "  its peak memory, MiB", own, other,
           own / other, "-", LIMIT_MEBIBYTES, "MiB", own < LIMIT_MEBIBYTES ? "met" : "MISSED");
}

bool report_row(const char *label, const struct row *row, const struct score *scores)
{
    const struct score *subject = fastest(scores, SUBJECT), *plain = fastest(scores, PLAIN);
    const struct score *peer = fastest(scores, PEER);
    bool per_call = jobs[row->job].venue >= ON_RANKS || jobs[row->job].venue == ON_GPU;
    double scale = per_call ? 1e6 : 1e9 / (double)(row->rows * row->n);
    report_heading(per_call ? "us per call" : "ns per element");
    printf("%-31s %8.3f %8.3f %7.2f", label, scale * subject->seconds, scale * plain->seconds,
           subject->seconds / plain->seconds);
    if (peer)
        printf(" %7.2f", peer->seconds / subject->seconds);
    else
        printf(" %7s", "-");
    report_target(row->target, scores);
    for (const struct score *s = scores; s->who; s++)
        if (s != subject && s != plain) {
            double time = scale * s->seconds;
            printf(" %s=%.*f%s", s->who->name, time < 10 ? 3 : 1, time, s->correct ? "" : "~");
        }
    printf("\n");
    if (jobs[row->job].venue == AS_COMMAND)
        report_memory(subject, plain);
    fflush(stdout);
    return subject->correct;
}
