/* The benchmarks in a program's output, from that output at two speeds of its clock. */
#include <stdlib.h>

#include "unit.h"

#include "import/printed/names.h"
#include "util/buffer.h"
#include "util/random.h"

/*
 * In `form`, <T9.5> is a time of 9.5, <R9.5> a rate, and <N> a number that is random. Times and
 * rates are printed with three decimals.
 */
static struct pw_printout print(struct pw_arena *arena, const char *form, double speed,
                                struct pw_random *random)
{
    struct pw_buffer text = pw_buffer_new(arena);
    for (char *at = pw_arena_copy(arena, form); *at; at++) {
        if (*at != '<') {
            pw_buffer_add(&text, at, 1);
            continue;
        }
        char kind = at[1];
        double value = strtod(at + 2, &at) * (random ? exp(0.2 * draw_normal(random)) : 1);
        if (kind == 'N')
            pw_buffer_printf(&text, "%.0f", 1000 + (random ? 500 * pw_random_unit(random) : 0));
        else
            pw_buffer_printf(&text, "%.3f", kind == 'T' ? value * speed : value / speed);
    }
    return (struct pw_printout){pw_screen_read(arena, text.data), speed};
}

/* Such as "sort: time 5e+03 ns, rate 2 x/s; ...", as read from a run by the true clock. */
static const char *read_back(struct pw_arena *arena, const char *form, double low, double high,
                             uint64_t seed)
{
    struct pw_random random = {seed};
    struct pw_printout *runs = pw_arena_alloc(arena, 4, sizeof *runs);
    for (size_t i = 0; i < 4; i++)
        runs[i] = print(arena, form, i % 2 ? low : high, &random);
    struct pw_timings timings = pw_timings_find(arena, runs, 4);
    pw_timings_name(arena, &timings, &runs->screen);
    const struct pw_printout plain = print(arena, form, 1, NULL);
    const struct pw_run run = pw_timings_read(arena, &timings, &plain.screen);
    struct pw_buffer text = pw_buffer_new(arena);
    PW_EACH(result, run.results, run.count) {
        pw_buffer_printf(&text, "%s%s:", text.length ? "; " : "", result->name);
        PW_EACH(series, result->series, result->series_count)
            pw_buffer_printf(&text, " %s%s %g", series->metric.name,
                             series->metric.higher_is_better ? "+" : "", series->summary.mean);
    }
    return text.data;
}

static void each_layout_gives_its_benchmarks(void **state)
{
    static const char *const cases[][2] = {
        {"seed <N>\nsorted 1000 items in <T5> ms\n", "sorted items in: time 5e+06"},
        {"parse: <T2>us/op; <R800> MB/s (<N> found)\n", "parse: time 2000 throughput+ 8e+08"},
        {"hash 64 -> <R9000> it/s (<R500> MiB/s)\n",
         "hash: items_per_second+ 9000 throughput+ 5.24288e+08"},
        {"<R700> calls per second\n", "timing: rate+ 700"},
        {"<T3> ns lookup\n<T4> ns insert\n", "lookup: time 3; insert: time 4"},
        {"a.txt encode <T5> ms, decode <T3> ms\n",
         "a.txt encode: time 5e+06; a.txt decode: time 3e+06"},
        /* A level tells lines apart. A size that the code decides must not. */
        {"1#text : 900 -> <N> (x2.5), <R300> MB/s, <R900> MB/s\n"
         "2#text : 900 -> <N> (x2.7), <R200> MB/s, <R800> MB/s\n",
         "1 text: throughput+ 3e+08; 1 text #2: throughput+ 9e+08; "
         "2 text: throughput+ 2e+08; 2 text #2: throughput+ 8e+08"},
        {"working...\r\033[32mdone\033[0m in <T7> s\033[K\n", "done in: time 7e+09"},
        {"Name  ,  Min(us) ,  Avg(us) ,  Max(us)\n\nsign  , <T8> , <T9> , <T20>\n"
         "verify, <T1> , <T2> , <T3>\n",
         "sign: time 9000 time_Min 8000 time_Max 20000; verify: time 2000 time_Min 1000 time_Max "
         "3000"},
        {"type    16 bytes    64 bytes\n-----\nsha256  <R400>k  <R900>k\n",
         "sha256 16 bytes: rate+ 400000; sha256 64 bytes: rate+ 900000"},
        {"File one\n\tread: <T5> ms\nFile two\n\tread: <T6> ms\n",
         "File one read: time 5e+06; File two read: time 6e+06"},
        {"Latency\n  min: <T1> ms\n  mean: <T2> ms\n  max: <T9> ms\n",
         "Latency: time 2e+06 time_min 1e+06 time_max 9e+06"},
        {" 100 - 500 rows sorted.......... <T2>s\n 110 - 500 rows summed.......... <T1>s\n",
         "rows sorted: time 2e+09; rows summed: time 1e+09"},
        {"9f3a77c1e0 time (ms): <T4>\n", "time: time 4e+06"},
        {"limit 5 s, 4 threads, id <N>\n", ""},
    };
    PW_EACH(each, cases, PW_COUNT(cases))
        for (uint64_t seed = 1; seed <= 20; seed++)
            assert_string_equal(read_back(*state, (*each)[0], 4, 32, seed), (*each)[1]);
}

static void without_a_clock_a_timing_has_a_unit_and_varies(void **state)
{
    assert_string_equal(
        read_back(*state, "limit 5 s\nid <N>\ncopy <T3> cycles/byte\nfill <R9> GB/s\n", 1, 1, 1),
        "copy: printed_cycles 3; fill: throughput+ 9e+09");
}

static void a_unit_may_change_from_run_to_run(void **state)
{
    const struct pw_printout runs[] = {{pw_screen_read(*state, "step 1,240.5 ms\n"), 32},
                                       {pw_screen_read(*state, "step 0.15 s\n"), 4}};
    struct pw_timings timings = pw_timings_find(*state, runs, 2);
    pw_timings_name(*state, &timings, &runs->screen);
    const struct pw_screen later = pw_screen_read(*state, "step 950 \xc2\xb5s\n");
    assert_near(pw_timings_read(*state, &timings, &later).results->series->summary.mean, 95e4,
                1e-6);
}

static void any_bytes_can_be_read(void **state)
{
    static const char *const pieces[] = {
        "1",  "0.5", "e+9", ",", ".", "..", " ", "  ", "\n",  "\r",  "\t", "\b",   "\033[", "K",
        "ms", "/",   "s",   "k", "x", "(",  "-", "+",  "per", "min", "a",  "\xff", "|",     "000"};
    struct pw_random random = {1};
    size_t found = 0;
    for (unsigned round = 0; round < 3000; round++) {
        struct pw_buffer form = pw_buffer_new(*state);
        for (unsigned i = 0; i < 30; i++) {
            size_t choice = pw_random_next(&random) % (PW_COUNT(pieces) + 3);
            pw_buffer_printf(&form, "%s", choice < PW_COUNT(pieces) ? pieces[choice] : " <T5> ");
        }
        found += *read_back(*state, form.data, 4, 32, round) != '\0';
    }
    assert_between((double)found, 1500, 3000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_layout_gives_its_benchmarks),
        TEST(without_a_clock_a_timing_has_a_unit_and_varies),
        TEST(a_unit_may_change_from_run_to_run),
        TEST(any_bytes_can_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
