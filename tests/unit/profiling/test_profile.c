#include <stdio.h>

#include "model/functions.h"
#include "profiling/profile/recording.h"
#include "profiling/symbols/demangle.h"
#include "reports/profile/frame_words.h"
#include "reports/profile/profile_json.h"
#include "unit.h"

static void a_full_recording_keeps_its_sums(void **state)
{
    enum {
        ROOM = 20000,
        SPELLS = 2000000
    };
    struct pw_recording recording = {
        .spells = pw_arena_alloc(*state, ROOM, sizeof(struct pw_spell)), .capacity = ROOM};
    const float weights[] = {1e6F, 3e6F, 1e5F};
    pw_recording_add(&recording, (struct pw_spell){.weight_ns = 6e10F, .stack = 3});
    for (uint32_t i = 0; i < 3 * SPELLS; i++)
        pw_recording_add(&recording,
                         (struct pw_spell){.weight_ns = weights[i % 3], .stack = i % 3});
    assert_between((double)recording.count, ROOM / 4.0, ROOM);
    double sums[4] = {0};
    PW_EACH(spell, recording.spells, recording.count)
        sums[spell->stack] += spell->weight_ns;
    assert_near(sums[0] / SPELLS, 1e6, 5e4);
    assert_near(sums[1] / SPELLS, 3e6, 1e5);
    assert_near(sums[2] / SPELLS, 1e5, 2e4);
    assert_near(sums[3], 6e10, 1e4);
}

static void a_stored_profile_is_small_and_keeps_its_totals(void **state)
{
    struct pw_profile *profile = pw_profile_new(*state, "large");
    struct pw_random random = {1};
    profile->event = "cpu-clock";
    profile->rate_hz = 1000;
    for (uint32_t i = 0; i < 20000; i++) {
        struct pw_cost cost = {.slot = i % 200, .amount = 1e6};
        for (int depth = 0; depth < 6; depth++) {
            char name[32];
            snprintf(name, sizeof name, "function_%d",
                     (int)(pow(pw_random_unit(&random), 3) * 300));
            const struct pw_frame frame = {name, "program", "source.c", i % 7 + 1, .first_line = 1};
            cost.call = pw_profile_call(profile, cost.call, pw_profile_frame(profile, &frame));
        }
        pw_profile_add(profile, cost);
    }
    const char *text = pw_profile_save(*state, pw_profile_condense(*state, profile));
    assert_between((double)strlen(text), 1000, 50000);
    struct pw_profile *loaded[2];
    size_t count = 0;
    struct pw_error err;
    assert_int_equal(pw_profile_load(*state, loaded, &count, text, "it", &err), PW_OK);
    assert_near(pw_profile_total(loaded[0], PW_DOING_CPU), 2e10, 1);
}

static void a_stored_function_keeps_its_dearest_line(void **state)
{
    struct pw_profile *profile = pw_profile_new(*state, "lines");
    const double amounts[] = {2, 5, 1};
    for (unsigned i = 0; i < PW_COUNT(amounts); i++) {
        const struct pw_frame frame = {"solve", "program", "a.c", 20 + i, .first_line = 10};
        const uint32_t call = pw_profile_call(profile, 0, pw_profile_frame(profile, &frame));
        pw_profile_add(profile, (struct pw_cost){.call = call, .amount = amounts[i]});
    }
    const struct pw_profile *small = pw_profile_condense(*state, profile);
    assert_int_equal(small->frame_count, 1);
    assert_int_equal(small->frames[0].line, 21);
}

/* Stored profiles of the first version must be read for ever. */
static void the_first_format_is_read(void **state)
{
    const char *text =
        "{\"schema\":\"perfward.profile/1\",\"title\":\"t\",\"unit\":\"ns\",\"event\":\"cycles\","
        "\"rate_hz\":999,\"iterations\":4,\"contexts\":[{\"tags\":[],\"regions\":[]}],"
        "\"names\":[\"main\",\"prog\",\"a.c\",\"read\"],"
        "\"frames\":[[0,1,2,7,0],[3,null,null,0,2]],\"calls\":[[0,0],[1,1]],"
        "\"costs\":[[1,0,0,0,30],[2,0,0,0,10],[2,0,0,1,5]]}";
    struct pw_profile *loaded[2];
    size_t count = 0;
    struct pw_error err;
    assert_int_equal(pw_profile_load(*state, loaded, &count, text, "it", &err), PW_OK);
    const struct pw_function *running = pw_functions_running(*state, loaded[0]).items;
    const struct pw_function *waiting = pw_functions_waiting(*state, loaded[0]).items;
    assert_string_equal(running->frame->file, "a.c");
    assert_true(running->frame->line == 7 && running->self == 30 && running->total == 40);
    assert_string_equal(waiting->frame->function, "main");
    assert_true(waiting->doing == PW_DOING_IO && waiting->self == 5);
}

static void names_agree_between_builds(void **state)
{
    static const char *const cases[][2] = {
        {"parse.constprop.0.isra.0", "parse"},
        {"parse.cold", "parse"},
        {"memcpy@@GLIBC_2.14", "memcpy"},
        {"main._omp_fn.0", "main._omp_fn.0"},
        {"_ZN1a1bEi.part.0", "a::b"},
        {"_ZN1a1bEv._omp_fn.1", "a::b._omp_fn.1"},
        {"_ZNK1a1bclEPFviE", "a::b::operator()"},
        {"_ZN1altIiEEbT_S1_", "a::operator< <int>"},
        {"_Z1fIjEmT_", "f<unsigned int>"},
        {"_ZN12_GLOBAL__N_11fIiEEvv", "(anonymous namespace)::f<int>"},
        {"_Znonsense", "_Znonsense"},
        {"__solver_MOD_step._omp_fn.0", "solver::step._omp_fn.0"},
        {"_QMsolverPstep", "solver::step"},
        {"solver_mp_step_", "solver::step"},
        {"read_mp_header", "read_mp_header"},
    };
    for (size_t i = 0; i < PW_COUNT(cases); i++)
        assert_string_equal(pw_demangle(*state, cases[i][0]), cases[i][1]);
}

static void short_names_keep_the_function(void **state)
{
    static const char *const cases[][2] = {
        {"std::map<int, std::less<int> >::find<char>", "std::map<>::find<char>"},
        {"kernel<4>", "kernel<4>"},
        {"a::(anonymous namespace)::name[abi:cxx11]", "a::name"},
        {"run(int, Box<int>)::{lambda(int)#1}::operator()", "run()::{lambda()#1}::operator()"},
        {"Box<int>::operator<", "Box<int>::operator<"},
        {"Box<int>::operator->", "Box<int>::operator->"},
        {"std::operator>><char, std::char_traits<char> >", "std::operator>><>"},
        {"std::operator<< <std::char_traits<char> >", "std::operator<< <>"},
        {"If<(1>2), unsigned long>::run", "If<>::run"},
        {"cooperator<unsigned long long>::run", "cooperator<>::run"},
        {"<T as core::Drop>::drop", "<T as core::Drop>::drop"},
        {"main.(*Server).serve", "main.(*Server).serve"},
        {"load (app.py:12)", "load (app.py:12)"},
        {"cut<int, Box<", "cut<int, Box<"},
    };
    for (size_t i = 0; i < PW_COUNT(cases); i++)
        assert_string_equal(pw_frame_short_name(*state, cases[i][0]), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_full_recording_keeps_its_sums), TEST(a_stored_profile_is_small_and_keeps_its_totals),
        TEST(the_first_format_is_read),        TEST(a_stored_function_keeps_its_dearest_line),
        TEST(short_names_keep_the_function),   TEST(names_agree_between_builds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
