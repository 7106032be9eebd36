#include "reduction.h"

#include "trace/values.h"

struct piece {
    uint64_t rank, count, digest, kept;
    size_t first; /* of its values among the reduction's */
};

struct reduction *reduction_new(const struct trace_group *group)
{
    struct reduction *reduction = resize(NULL, 1, sizeof *reduction);
    *reduction = (struct reduction){.group = group->key,
                                    .group_size = group->size,
                                    .nonfinite_rank = -1,
                                    .dissenting_rank = -1};
    return reduction;
}

static size_t element_bytes(const struct reduction *reduction)
{
    return reduction->site ? trace_element_bytes(reduction->site->subject.type) : 0;
}

static uint64_t append_values(struct reduction *reduction, const struct part *part)
{
    size_t size = element_bytes(reduction), kept = part->keep_values ? part->call->kept : 0;
    if (kept > 0) {
        reduction->values = resize(reduction->values, reduction->kept + kept, size);
        memcpy(reduction->values + reduction->kept * size, part->call->values, kept * size);
        reduction->kept += kept;
    }
    return kept;
}

static int compare_pieces(const void *a, const void *b)
{
    return compare_keys(&((const struct piece *)a)->rank, &((const struct piece *)b)->rank);
}

/* Values are kept as far as no piece has a gap. */
static void join_pieces(struct reduction *reduction)
{
    size_t size = element_bytes(reduction);
    unsigned char *values = resize(NULL, reduction->kept, size);
    qsort(reduction->pieces, reduction->piece_count, sizeof *reduction->pieces, compare_pieces);
    reduction->kept = 0;
    for (size_t i = 0; i < reduction->piece_count; i++) {
        const struct piece *piece = &reduction->pieces[i];
        if (reduction->kept == reduction->count && piece->kept > 0) {
            memcpy(values + reduction->kept * size, reduction->values + piece->first * size,
                   piece->kept * size);
            reduction->kept += piece->kept;
        }
        reduction->digest = trace_digest_join(reduction->digest, piece->digest, piece->count);
        if (__builtin_add_overflow(reduction->count, piece->count, &reduction->count))
            reduction->count = UINT64_MAX;
    }
    free(reduction->values);
    free(reduction->pieces);
    reduction->values = resize(values, reduction->kept, size);
    reduction->pieces = NULL;
    reduction->piece_count = 0;
}

static void add_piece(struct reduction *reduction, const struct part *part)
{
    size_t first = reduction->kept;
    uint64_t kept = append_values(reduction, part);
    *APPEND(reduction->pieces, reduction->piece_count) =
        (struct piece){part->group->rank, part->call->count, part->call->digest, kept, first};
    reduction->inexact += part->call->inexact;
    if (reduction->heard == reduction->group_size)
        join_pieces(reduction);
}

static void add_whole(struct reduction *reduction, const struct part *part, bool leads)
{
    const struct trace_call *call = part->call;
    bool differs = call->count != reduction->count || call->digest != reduction->digest;
    if (part->site->subject.delivery == TRACE_TO_ALL && reduction->heard > 1 && differs &&
        reduction->dissenting_rank < 0)
        reduction->dissenting_rank = part->world_rank;
    if (call->inexact > reduction->inexact)
        reduction->inexact = call->inexact;
    if (leads) {
        reduction->count = call->count;
        reduction->digest = call->digest;
        reduction->kept = 0;
        append_values(reduction, part);
    }
}

static bool are_alike(const struct trace_subject *a, const struct trace_subject *b)
{
    return a->type.real == b->type.real && a->type.shape == b->type.shape &&
           a->operation == b->operation && a->delivery == b->delivery;
}

bool reduction_add(struct reduction *reduction, const struct part *part)
{
    const struct trace_subject *subject = &part->site->subject;
    const struct trace_call *call = part->call;
    bool is_root = subject->delivery == TRACE_TO_ROOT && call->count > 0;
    uint64_t precedence = is_root ? 0 : part->group->rank + 1;
    if (reduction->site &&
        (!are_alike(subject, &reduction->site->subject) || precedence == reduction->leader ||
         reduction->heard == reduction->group_size))
        return false;
    bool is_other_site = reduction->site && reduction->site != part->site;
    bool leads = !reduction->site || precedence < reduction->leader;
    if (leads) {
        reduction->site = part->site;
        reduction->leader = precedence;
    }
    reduction->heard++;
    reduction->flags |= call->flags;
    reduction->level = subject->level > reduction->level ? subject->level : reduction->level;
    reduction->input_count += call->input_count;
    reduction->input_hash += call->input_hash;
    if (call->worst_ulps > reduction->worst_ulps)
        reduction->worst_ulps = call->worst_ulps;
    if (call->flags & TRACE_NONFINITE_INPUT &&
        (reduction->nonfinite_rank < 0 || part->world_rank < reduction->nonfinite_rank))
        reduction->nonfinite_rank = part->world_rank;
    if (subject->delivery == TRACE_SPREAD)
        add_piece(reduction, part);
    else
        add_whole(reduction, part, leads);
    /* samesum gives every rank one result, so two results at two sites are two reductions. */
    return !is_other_site || reduction->dissenting_rank < 0 || reduction->flags & TRACE_NATIVE;
}

size_t reduction_bytes(const struct reduction *reduction)
{
    return sizeof *reduction + reduction->kept * element_bytes(reduction) +
           reduction->piece_count * sizeof *reduction->pieces;
}

void reduction_drop_values(struct reduction *reduction)
{
    free(reduction->values);
    reduction->values = NULL;
    reduction->kept = 0;
}

void reduction_free(struct reduction *reduction)
{
    if (!reduction)
        return;
    free(reduction->values);
    free(reduction->pieces);
    free(reduction);
}
