/* The benchmarks in a program's output, from that output at two speeds of its clock. */
#include <stdlib.h>

#include "unit.h"

#include "import/printed/matching.h"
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
    return (struct pw_printout){pw_screen_read(arena, text.data, ""), speed};
}

/* Such as "sort: time 5e+03 ns, rate 2 x/s; ...", as read from a run by the true clock. */
static const char *read_back(struct pw_arena *arena, const char *form, double low, double high,
                             uint64_t seed)
{
    struct pw_random random = {seed};
    struct pw_printout *runs = pw_arena_alloc(arena, 4, sizeof *runs);
    for (size_t i = 0; i < 4; i++)
        runs[i] = print(arena, form, i % 2 ? high : low, &random);
    struct pw_timings timings = pw_timings_find(arena, runs, 4, false);
    pw_timings_name(arena, &timings);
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
        {"     |--- Min ---|--- Avg ---|\nName | A | B | A | B | xB\n-----+---\n"
         "add  | <T1>s | <T2>s | <T3>s | <T4>s | 1.3x\n",
         "add A: time 3e+09 time_Min 1e+09; add B: time 4e+09 time_Min 2e+09"},
        {"   Pack    Unpack\nName  S  L  S  L\nzip  <R1>  <R2>  <R3>  <R4>\n",
         "zip Pack S: rate+ 1; zip Pack L: rate+ 2; zip Unpack S: rate+ 3; zip Unpack L: rate+ 4"},
        {"File one\n\tread: <T5> ms\nFile two\n\tread: <T6> ms\n",
         "File one read: time 5e+06; File two read: time 6e+06"},
        {"Latency\n  min: <T1> ms\n  mean: <T2> ms\n  max: <T9> ms\n",
         "Latency: time 2e+06 time_min 1e+06 time_max 9e+06"},
        {" 100 - 500 rows sorted.......... <T2>s\n 110 - 500 rows summed.......... <T1>s\n",
         "rows sorted: time 2e+09; rows summed: time 1e+09"},
        {"9f3a77c1e0 time (ms): <T4>\n", "time: time 4e+06"},
        {"limit 5 s, 4 threads, id <N>\n", ""},
        {"[2026-03-01 09:14:<N>] v1.4.2-3-gf00 /tmp/x<N> sort 10: <T4> ms\n"
         "[2026-03-01 09:14:<N>] v1.4.2-3-gf00 /tmp/x<N> sort 20: <T9> ms\n",
         "sort 10: time 4e+06; sort 20: time 9e+06"},
        {"<N> iters copy 64: <T4> ns\n<N> iters copy 256: <T9> ns\n",
         "iters copy 64: time 4; iters copy 256: time 9"},
        {"Kernel  Best Rate MB/s  Avg time\nCopy:  <R400>  <T5>\n",
         "Copy: time 5 throughput_Best+ 4e+08"},
        {"Latency (ms):\n  avg: <T2>\n  95th percentile: <T9>\n",
         "Latency: time 2 time_percentile 9"},
        {"min heap: <T3> ms\nmax heap: <T2> ms\n", "min heap: time 3e+06; max heap: time 2e+06"},
        {"name,time_ms,MB/s\ncrc,<T5>,<R200>\n", "crc: time 5e+06 throughput+ 2e+08"},
        {"[{\"ms\":<T2>,\"id\":\"put\"}, {\"ms\":<T3>,\"id\":\"get\"}]\n",
         "id put: time 2e+06; id get: time 3e+06"},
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
    const struct pw_printout runs[] = {{pw_screen_read(*state, "step 0.15 s\n", ""), 4},
                                       {pw_screen_read(*state, "step 1,240.5 ms\n", ""), 32}};
    struct pw_timings timings = pw_timings_find(*state, runs, 2, false);
    pw_timings_name(*state, &timings);
    const struct pw_screen later = pw_screen_read(*state, "step 950 \xc2\xb5s\n", "");
    assert_near(pw_timings_read(*state, &timings, &later).results->series->summary.mean, 95e4,
                1e-6);
}

/* From its output by the true clock, and by one that is 32 times as quick. */
static struct pw_timings timings_in(struct pw_arena *arena, const char *plain, const char *quick)
{
    const struct pw_printout runs[] = {{pw_screen_read(arena, plain, ""), 1},
                                       {pw_screen_read(arena, quick, ""), 32}};
    struct pw_timings timings = pw_timings_find(arena, runs, 2, false);
    pw_timings_name(arena, &timings);
    return timings;
}

static const char *gates_of(struct pw_arena *arena, const struct pw_timings *timings)
{
    const struct pw_run run = pw_timings_read(arena, timings, &timings->screen);
    struct pw_buffer text = pw_buffer_new(arena);
    PW_EACH(result, run.results, run.count)
        pw_buffer_printf(&text, "%s %g; ", result->name, result->series->summary.mean);
    pw_buffer_printf(&text, "%s", timings->by_clock ? "quick" : "true");
    return text.data;
}

static void two_outputs_give_what_gates_and_the_clock_that_it_needs(void **state)
{
    static const char *const cases[][3] = {
        {"took 0 seconds, 13130 microseconds\n", "took 1 seconds, 2 microseconds\n",
         "took 1.313e+07; quick"},
        {"parse: 1m30.5s\n", "parse: 48m16.0s\n", "parse 9.05e+10; quick"},
        {"parse: 1ms 668us\n", "parse: 53ms 376us\n", "parse 1.668e+06; quick"},
        {"speed 44035.889\nscore 44035.889\n", "speed 1376.122\nscore 1376.122\n",
         "speed 44035.9; quick"},
        {"took 0.500 s MiB: 16 speed 32.00 MiB/s\n", "took 16.000 s MiB: 16 speed 1.00 MiB/s\n",
         "took 5e+08; quick"},
        {"wall 0:02.50\n", "wall 1:20.00\n", "wall 2.5; quick"},
        {"old 9.0 ms\nnew 6.5 ms\nsaved 2.5 ms\n", "old 288.0 ms\nnew 208.0 ms\nsaved 80.0 ms\n",
         "old 9e+06; new 6.5e+06; quick"},
        {"old 9.0 ms\nnew 6.5 ms\ndelta 4.0 ms\n", "old 288.0 ms\nnew 208.0 ms\ndelta 128.0 ms\n",
         "old 9e+06; new 6.5e+06; delta 4e+06; quick"},
        {"frame 6.0 ms\nspare 10.6 ms\n", "frame 192.0 ms\nspare -175.4 ms\n",
         "frame 6e+06; quick"},
        {"rounds 262144\ncall 5.0 ns\n", "rounds 8192\ncall 160.0 ns\n", "call 5; quick"},
        {"key 2.0 ms\nsign 800 cycles\n", "key 64.0 ms\nsign 1900 cycles\n",
         "key 2e+06; sign 800; true"},
        {"small 1.0 ms\nlarge 62.0 ms\n", "small 32.0 ms\nlarge timed out\n",
         "small 1e+06; large 6.2e+07; true"},
        {"n 1: 1.0 ms\nn 2: 8.0 ms\nn 3: 60.0 ms\n", "n 1: 32.0 ms\n",
         "n 1 1e+06; n 2 8e+06; n 3 6e+07; true"},
        {"n 1: 1.1 ms\nn 2: 1.0 ms\nn 3: 1.2 ms\n", "n 1: 32.0 ms\n", "n 1.2e+06; quick"},
        {"ran 1.01 s, 500 ops/s\n", "ran 1.02 s, 510 ops/s\n", "ran 500; true"},
    };
    PW_EACH(each, cases, PW_COUNT(cases)) {
        const struct pw_timings timings = timings_in(*state, (*each)[0], (*each)[1]);
        assert_string_equal(gates_of(*state, &timings), (*each)[2]);
    }
}

static void a_line_that_differs_in_a_word_is_the_same_benchmark(void **state)
{
    struct pw_timings base =
        timings_in(*state, "crc avx2 1.0 s\ncopy 64 2.0 s\ncopy 99 2.0 s\nold 3.0 s\nbig 4.0 s\n",
                   "crc avx2 32.0 s\ncopy 64 64.0 s\ncopy 99 64.0 s\nold 96.0 s\nbig 128.0 s\n");
    const struct pw_timings head =
        timings_in(*state, "crc plain 5.0 s\ncopy 64 2.0 s\nnew 3.0 s\nbig gave up\n",
                   "crc plain 160.0 s\ncopy 64 64.0 s\nnew 96.0 s\nbig gave up\n");
    assert_int_equal(pw_timings_match(*state, &base, &head).count, 1);
    assert_string_equal(gates_of(*state, &base),
                        "crc plain 1e+09; copy 2e+09; copy 99 2e+09; old 3e+09; big 4e+09; quick");
    assert_string_equal(pw_timings_withheld(&base, &head), "big gave up");
    assert_null(pw_timings_withheld(&head, &base));
}

static void a_timing_that_noise_hid_on_one_side_is_read_on_both(void **state)
{
    const struct pw_timings base =
        timings_in(*state, "a 1.0 s\nticks 51\n", "a 32.0 s\nticks 1633\n");
    struct pw_timings head = timings_in(*state, "a 1.0 s\nticks 907\n", "a 32.0 s\nticks 1633\n");
    pw_timings_share(*state, &head, &base);
    assert_string_equal(gates_of(*state, &head), "a 1e+09; ticks 907; quick");
    assert_null(pw_timings_withheld(&base, &head));

    const struct pw_timings all = timings_in(*state, "a 1.0 s, 2.0 s\n", "a 32.0 s, 64.0 s\n");
    struct pw_timings some = timings_in(*state, "a 30.0 s, 2.0 s\n", "a 32.0 s, 64.0 s\n");
    pw_timings_share(*state, &some, &all);
    assert_string_equal(gates_of(*state, &some), "a 3e+10; a #2 2e+09; quick");
}

static void any_bytes_can_be_read(void **state)
{
    static const char *const pieces[] = {"1",  "0.5",  "e+9", ",",   ".",     "..", " ",   "  ",
                                         "\n", "\r",   "\t",  "\b",  "\033[", "K",  "ms",  "/",
                                         "s",  "k",    "x",   "(",   "-",     "+",  "per", "min",
                                         "a",  "\xff", "|",   "000", ":",     "m",  "{\"", "v"};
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
        TEST(two_outputs_give_what_gates_and_the_clock_that_it_needs),
        TEST(a_line_that_differs_in_a_word_is_the_same_benchmark),
        TEST(a_timing_that_noise_hid_on_one_side_is_read_on_both),
        TEST(any_bytes_can_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
