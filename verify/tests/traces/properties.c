/* What holds for any trace, and for any pair of traces. */
#include "model.h"
#include "trace/writer.h"

#include <dlfcn.h>
#include <sys/resource.h>

enum { ROUNDS = 200, MOST_RANKS = 5 };

/* Returns how many calls came back, each as the model has it. */
static size_t read_back(const struct model *model, const char *folder, bool is_whole)
{
    struct names names = {0};
    struct trace trace;
    size_t count = 0;
    trace_open(&trace, folder, &names);
    for (struct reduction *each; (each = trace_next(&trace)); reduction_free(each)) {
        assert_in_range(count, 0, MODEL_CALLS - 1);
        const struct model_call *call = &model->calls[count++];
        assert_string_equal(each->site->label, model_labels[call->site]);
        assert_int_equal(each->count, call->count);
        assert_int_equal(each->kept, call->count);
        assert_int_equal(each->dissenting_rank, -1);
        assert_memory_equal(each->values, call->values,
                            call->count * trace_element_bytes(model->subjects[call->site].type));
    }
    assert_int_equal(trace.problem == NULL, is_whole);
    trace_close(&trace);
    names_free(&names);
    return count;
}

static void what_is_written_reads_back(void **state)
{
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        struct model model;
        model_draw(&model);
        model_write(&model, "a", 1 + random_bits() % MOST_RANKS);
        assert_int_equal(read_back(&model, "a", true), MODEL_CALLS);
    }
}

static void every_cut_and_flipped_bit_is_noticed(void **state)
{
    (void)state;
    struct model model;
    model_draw(&model);
    model_write(&model, "a", 2);
    size_t size, most_read = 0;
    unsigned char *bytes = read_file("a/rank-1.trace", &size);
    for (size_t at = 0; at < size; at++) {
        write_file("a/rank-1.trace", bytes, at);
        size_t count = read_back(&model, "a", false);
        assert_true(count >= most_read);
        most_read = count;

        unsigned char bit = (unsigned char)(1 << random_bits() % 8);
        bytes[at] ^= bit;
        write_file("a/rank-1.trace", bytes, size);
        read_back(&model, "a", false);
        bytes[at] ^= bit;
    }
    free(bytes);
}

static void one_changed_bit_is_found(void **state)
{
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        struct model model;
        model_draw(&model);
        size_t number = random_bits() % MODEL_CALLS, occurrence = 0;
        struct model_call *call = &model.calls[number];
        call->count += call->count == 0;
        model_write(&model, "a", 1 + random_bits() % MOST_RANKS);
        model_write(&model, "b", 1 + random_bits() % MOST_RANKS);
        struct verdict verdict = verdict_on("a", "b");
        assert_int_equal(verdict.status, STATUS_OK);
        assert_int_equal(verdict.runs[1].compared, MODEL_CALLS);
        verdict_free(&verdict);

        size_t size = trace_element_bytes(model.subjects[call->site].type);
        size_t byte = random_bits() % (call->count * size);
        call->values[byte] ^= (unsigned char)(1 << random_bits() % 8);
        model_write(&model, "b", 1 + random_bits() % MOST_RANKS);
        for (size_t i = 0; i <= number; i++)
            occurrence += model.calls[i].site == call->site;
        verdict = verdict_on("a", "b");
        const struct finding *blamed = verdict.findings[0];
        assert_int_equal(verdict.status, STATUS_MISMATCH);
        assert_int_equal(verdict.runs[1].differing, 1);
        assert_string_equal(blamed->site.label, model_labels[call->site]);
        assert_int_equal(blamed->first.index, number + 1);
        assert_int_equal(blamed->first.occurrence, occurrence);
        assert_int_equal(blamed->first.element, byte / size);
        verdict_free(&verdict);
    }
}

static void four_steps_of_a_digest_make_one(void **state)
{
    (void)state;
    for (int round = 0; round < 100000; round++) {
        uint64_t start = round % 2 ? random_bits() % TRACE_PRIME : TRACE_PRIME - 1, hashes[4];
        uint128 digest = start;
        for (size_t i = 0; i < 4; i++) {
            hashes[i] = random_bits() % 4 ? random_bits() : -(random_bits() % 2);
            digest = (digest * TRACE_BASE + hashes[i]) % TRACE_PRIME;
        }
        assert_int_equal(trace_digest_four(start, hashes), digest);
    }
}

enum { MANY_CALLS = 400000 };

/* Each word of the plan is a list of sites, called in turn many times over. */
static void write_long_run(const char *folder, const char *plan, uint64_t last_value)
{
    struct trace_writer writer;
    remove_tree(folder);
    ssum_trace_create(&writer, folder, &(struct trace_run){0, 1, "", "", "", ""});
    ssum_trace_put_group(&writer, &(struct trace_group){0, 1, 0});
    for (size_t i = 0; i < MODEL_SITES; i++)
        ssum_trace_put_site(&writer,
                            &(struct trace_site){.subject = {.name = "", .type.real = TRACE_F64},
                                                 .label = model_labels[i],
                                                 .script_file = "",
                                                 .script_function = ""});
    uint64_t value;
    struct trace_call call = {.count = 1, .kept = 1, .values = (unsigned char *)&value};
    for (size_t length; (length = strcspn(plan, " ")) > 0; plan += length + (plan[length] != 0)) {
        for (size_t i = 0; i < MANY_CALLS * length; i++, call.sequence++) {
            call.site = (uint64_t)(plan[i % length] - 'a');
            value = i + 1 == MANY_CALLS * length ? last_value : i / length;
            ssum_trace_put_call(&writer, &call, sizeof value);
        }
    }
    ssum_trace_put_end(&writer, 0);
    ssum_trace_flush(&writer);
    ssum_trace_stop(&writer, 0);
}

static void runs_out_of_step_take_bounded_memory(void **state)
{
    (void)state;
    write_long_run("a", "ba", 0);
    write_long_run("b", "a", 1);
    struct verdict verdict = verdict_on("a", "b");
    assert_int_equal(verdict.findings[0]->first.occurrence, MANY_CALLS);
    assert_string_equal(verdict.findings[1]->doubt,
                        "it is called 400000 times in 'a' and 0 in 'b'");
    verdict_free(&verdict);

    write_long_run("a", "a b", 0);
    write_long_run("b", "b a", 0);
    verdict = verdict_on("a", "b");
    assert_int_equal(verdict.status, STATUS_TROUBLE);
    assert_non_null(strstr(verdict.findings[0]->doubt, "out of step"));
    verdict_free(&verdict);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    if (!dlsym(RTLD_DEFAULT, "__asan_init")) /* which holds on to freed memory */
        assert_in_range(usage.ru_maxrss, 1, 64 << 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_is_written_reads_back),
                                       cmocka_unit_test(every_cut_and_flipped_bit_is_noticed),
                                       cmocka_unit_test(one_changed_bit_is_found),
                                       cmocka_unit_test(four_steps_of_a_digest_make_one),
                                       cmocka_unit_test(runs_out_of_step_take_bounded_memory)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
