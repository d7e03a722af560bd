/* Seeded properties of the search for changes. bench/accuracy measures it beside asv. */
#include "unit.h"

#include "stats/history/chain.h"
#include "stats/history/setups.h"

typedef double shape(struct pw_random *random, size_t position);

static struct pw_track track_of(struct pw_arena *arena, struct pw_random *random, shape *value,
                                size_t count)
{
    struct pw_track track = {.points = pw_arena_alloc(arena, count, sizeof *track.points),
                             .count = count};
    *PW_APPEND(arena, track.setups, track.setup_count) = (struct pw_setup){.name = ""};
    for (size_t i = 0; i < count; i++) {
        const struct pw_level level = {value(random, i), NAN};
        track.points[i] = (struct pw_point){i, 0, level, level, NULL};
    }
    return track;
}

static double flat(struct pw_random *random, size_t position)
{
    (void)position;
    return 100 + draw_normal(random);
}

static double spiky(struct pw_random *random, size_t position)
{
    return flat(random, position) + (pw_random_unit(random) < 0.05 ? 50 : 0);
}

static double two_speeds(struct pw_random *random, size_t position)
{
    return flat(random, position) + (pw_random_unit(random) < 0.3 ? 20 : 0);
}

static double coarse(struct pw_random *random, size_t position)
{
    return round(flat(random, position) / 4);
}

static void flat_series_seldom_alarm(void **state)
{
    shape *const shapes[] = {flat, spiky, two_speeds, coarse};
    struct pw_random random = {1};
    for (size_t i = 0; i < PW_COUNT(shapes); i++) {
        double alarms = 0;
        for (size_t run = 0; run < 1000; run++) {
            struct pw_track track = track_of(*state, &random, shapes[i], 10 + run % 90);
            alarms += pw_changes_find(*state, &track, 0).count > 0;
        }
        assert_between(alarms, 0, 10);
    }
}

static double three_sigma(struct pw_random *random, size_t position)
{
    return flat(random, position) + (position >= 10 ? 3 : 0);
}

static void a_step_of_three_sigma_is_found_in_its_place(void **state)
{
    struct pw_random random = {2};
    double found = 0;
    for (int run = 0; run < 1000; run++) {
        struct pw_track track = track_of(*state, &random, three_sigma, 20);
        struct pw_changes changes = pw_changes_find(*state, &track, 0.02);
        found += changes.count == 1 && changes.items->worse &&
                 fabs((double)changes.items->first - 10) <= 2;
    }
    assert_between(found, 930, 1000);
}

static double there_and_back(struct pw_random *random, size_t position)
{
    (void)random;
    return position >= 500 && position < 503 ? 5 : 0;
}

static void steps_between_exact_levels_are_found_even_from_zero(void **state)
{
    struct pw_track track = track_of(*state, NULL, there_and_back, 1000);
    struct pw_changes changes = pw_changes_find(*state, &track, 0.02);
    assert_int_equal(changes.count, 2);
    assert_true(changes.items[0].first == 500 && changes.items[0].worse &&
                isnan(changes.items[0].change));
    assert_true(changes.items[1].first == 503 && changes.items[1].change == -1);
}

static double creep_and_step(struct pw_random *random, size_t position)
{
    return flat(random, position) + 0.1 * fmin((double)position, 100) + (position >= 150 ? 20 : 0);
}

static void creep_is_told_from_a_step(void **state)
{
    struct pw_random random = {3};
    double right = 0;
    for (int run = 0; run < 100; run++) {
        struct pw_track track = track_of(*state, &random, creep_and_step, 200);
        struct pw_changes changes = pw_changes_find(*state, &track, 0.02);
        right += changes.count == 2 && pw_change_is_creep(changes.items) &&
                 fabs(changes.items->change - 0.1) < 0.02 && changes.items[1].first == 150 &&
                 changes.items[1].last == 150;
    }
    assert_between(right, 90, 100);
}

static size_t count_steps(const struct pw_changes *changes)
{
    size_t steps = 0;
    PW_EACH(change, changes->items, changes->count)
        steps += !pw_change_is_creep(change);
    return steps;
}

static double ten_steps(struct pw_random *random, size_t position)
{
    static const size_t ends[] = {179, 255, 281, 311, 343, 402, 412, 422, 432, 462, SIZE_MAX};
    static const double levels[] = {112, 127, 135, 116, 129, 119, 136, 120, 129, 116, 110};
    size_t level = 0;
    while (position >= ends[level])
        level++;
    return levels[level] * (1 + 0.02 * draw_normal(random));
}

static void steps_that_lie_close_together_are_all_kept(void **state)
{
    struct pw_random random = {11};
    for (int run = 0; run < 30; run++) {
        struct pw_track track = track_of(*state, &random, ten_steps, 675);
        const struct pw_changes changes = pw_changes_find(*state, &track, 0.02);
        assert_between((double)count_steps(&changes), 9, 11);
    }
}

static double curve_and_step(struct pw_random *random, size_t position)
{
    return flat(random, position) + 0.002 * (double)(position * position) +
           (position >= 80 ? 15 : 0);
}

static void a_curve_and_a_random_walk_have_only_the_step_that_was_planted(void **state)
{
    struct pw_random random = {12};
    double right = 0;
    for (int run = 0; run < 100; run++) {
        struct pw_track track = track_of(*state, &random, run % 2 ? flat : curve_and_step, 200);
        double walk = 0;
        PW_EACH(point, track.points, run % 2 ? track.count : 0)
            point->measured.value += walk +=
                draw_normal(&random) + (point->position == 80 ? 20 : 0);
        const struct pw_changes changes = pw_changes_find(*state, &track, 0.02);
        PW_EACH(change, changes.items, changes.count)
            right += count_steps(&changes) == 1 && change->first == 80 && change->last == 80;
    }
    assert_between(right, 85, 100);
}

static void tiny_exact_steps_of_both_signs_add_up_to_creep(void **state)
{
    struct pw_track track = track_of(*state, NULL, there_and_back, 300);
    for (size_t i = 0; i < track.count; i++) {
        const size_t stair = i / 10;
        track.points[i].measured.value = 1000 + 2 * (double)stair + (stair % 2 ? 4 : 0);
    }
    const struct pw_changes changes = pw_changes_find(*state, &track, 0.02);
    assert_true(changes.count == 1 && pw_change_is_creep(changes.items));
    assert_near(changes.items->change, 0.062, 0.005);
}

/* The values say nothing: each commit's are from a machine of its own speed. */
static size_t paired_changes(struct pw_arena *arena, struct pw_random *random, double each)
{
    struct pw_track track = track_of(arena, random, two_speeds, 200);
    for (size_t i = 1; i < track.count; i++)
        *PW_APPEND(arena, track.links, track.link_count) = (struct pw_link){
            i - 1,
            i,
            0,
            {(i > 100 && i <= 110 ? each : 0) + 0.004 * draw_normal(random), 0.004, 15},
            0};
    pw_chain_make(arena, &track);
    return pw_changes_find(arena, &track, 0.02).count;
}

static void ratios_add_up_to_creep_and_their_noise_does_not(void **state)
{
    struct pw_random random = {4};
    double alarms = 0;
    double found = 0;
    for (int run = 0; run < 300; run++) {
        alarms += paired_changes(*state, &random, 0) > 0;
        found += paired_changes(*state, &random, 0.01) > 0;
    }
    assert_between(alarms, 0, 3);
    assert_between(found, 290, 300);
}

/* 60 commits whose ratios are all none, to within 0.6%, as eight pairs on a busy machine give. */
static struct pw_track noisy_chain(struct pw_arena *arena, struct pw_random *random)
{
    struct pw_track track = track_of(arena, random, flat, 60);
    for (size_t i = 1; i < track.count; i++)
        *PW_APPEND(arena, track.links, track.link_count) =
            (struct pw_link){i - 1, i, 0, {0, 0.006, 7}, 0.0025};
    return track;
}

static struct pw_changes changes_with(struct pw_arena *arena, struct pw_track track,
                                      const struct pw_link *more, size_t count)
{
    PW_EACH(link, more, count)
        *PW_APPEND(arena, track.links, track.link_count) = *link;
    pw_chain_make(arena, &track);
    return pw_changes_find(arena, &track, 0.02);
}

static void what_the_gate_called_a_change_is_a_step_until_a_repeat_says_otherwise(void **state)
{
    struct pw_random random = {7};
    for (size_t repeats = 0; repeats < 2; repeats++) {
        struct pw_track track = noisy_chain(*state, &random);
        track.links[19].contrast = (struct pw_contrast){0.12, 0.019, 7};
        const struct pw_link repeat = {19, 20, 0, {0, 0.005, 7}, 0.0025};
        const struct pw_changes found = changes_with(*state, track, &repeat, repeats);
        assert_int_equal(found.count, !repeats);
        if (found.count)
            assert_true(found.items->first == 20 && found.items->last == 20);
    }
}

static void a_span_shows_the_creep_that_its_steps_do_not_explain(void **state)
{
    struct pw_random random = {8};
    struct pw_track track = noisy_chain(*state, &random);
    track.links[9].contrast.effect = track.links[39].contrast.effect = 0.1;
    const struct pw_link spans[] = {{0, 16, 0, {0.1, 0.006, 7}, 0.0025},
                                    {16, 32, 0, {0, 0.006, 7}, 0.0025},
                                    {32, 48, 0, {0.15, 0.006, 7}, 0.0025},
                                    {20, 59, 0, {0.15, 0.006, 7}, 0.0025}};
    const struct pw_changes found = changes_with(*state, track, spans, PW_COUNT(spans));
    assert_int_equal(found.count, 3);
    assert_true(found.items[0].last == 10 && found.items[2].last == 40);
    assert_true(found.items[1].before == 32 && found.items[1].last == 48);
    assert_near(found.items[1].change, expm1(0.05), 1e-9);
}

/* As a backfill measures 160 commits on a busy machine. Each from the 33rd to the 96th adds some.
 */
static struct pw_changes backfilled_changes(struct pw_arena *arena, struct pw_random *random,
                                            double each)
{
    struct pw_track track = track_of(arena, random, two_speeds, 161);
    for (size_t i = 1; i < track.count; i++) {
        const double effect = i > 32 && i <= 96 ? each : 0;
        for (size_t length = 1; length <= (i % 16 ? 1 : 16); length += 15)
            *PW_APPEND(arena, track.links, track.link_count) =
                (struct pw_link){i - length,
                                 i,
                                 0,
                                 {(double)length * effect + 0.003 * draw_normal(random), 0.003, 15},
                                 0};
    }
    pw_chain_make(arena, &track);
    return pw_changes_find(arena, &track, 0.02);
}

static void spans_add_up_to_creep_that_is_too_slow_for_any_one(void **state)
{
    struct pw_random random = {9};
    double alarms = 0;
    double found = 0;
    for (int run = 0; run < 300; run++) {
        alarms += backfilled_changes(*state, &random, 0).count > 0;
        const struct pw_changes changes = backfilled_changes(*state, &random, 0.0008);
        found += changes.count && changes.items->worse && pw_change_is_creep(changes.items) &&
                 changes.items->before < 96 && changes.items->last > 32;
    }
    assert_between(alarms, 0, 3);
    assert_between(found, 290, 300);
}

static void creep_that_crosses_the_end_of_a_span_is_one_change(void **state)
{
    struct pw_random random = {10};
    const struct pw_link spans[] = {{0, 16, 0, {0.003, 0.002, 15}, 0.0025},
                                    {16, 32, 0, {0.018, 0.002, 15}, 0.0025},
                                    {32, 48, 0, {0.036, 0.002, 15}, 0.0025}};
    const struct pw_changes found =
        changes_with(*state, noisy_chain(*state, &random), spans, PW_COUNT(spans));
    assert_int_equal(found.count, 1);
    assert_true(found.items->before == 16 && found.items->last == 48);
    assert_near(found.items->change, expm1(0.054), 1e-9);
}

static double planted(size_t position)
{
    return (position >= 10 ? log(1.03) : 0) + (position >= 20 ? log(1.05) : 0) +
           (position >= 52 ? log(0.96) : 0) + 0.003 * fmin(fmax((double)position - 27, 0), 18);
}

/* Load changes about every eight commits, and adds up to a half to every value. */
static struct pw_track under_load(struct pw_arena *arena, struct pw_random *random, size_t count,
                                  double bias)
{
    struct pw_track track = track_of(arena, random, flat, count);
    double load = 0;
    for (size_t i = 0; i < count; i++) {
        load = pw_random_unit(random) < 0.125 ? 0.4 * pw_random_unit(random) : load;
        track.points[i].measured.value *= exp(planted(i) + load);
        double effect = planted(i) - planted(i ? i - 1 : 0) + bias + 0.0015 * draw_normal(random);
        if (i)
            *PW_APPEND(arena, track.links, track.link_count) =
                (struct pw_link){i - 1, i, 0, {effect, 0.0015, 15}, 0};
    }
    pw_chain_make(arena, &track);
    return track;
}

static void under_changing_load_the_chain_shows_what_was_planted_and_nothing_else(void **state)
{
    struct pw_random random = {5};
    double right = 0;
    double covered = 0;
    for (int run = 0; run < 200; run++) {
        const struct pw_track track = under_load(*state, &random, 60, 0);
        const struct pw_changes found = pw_changes_find(*state, &track, 0.02);
        right += found.count == 4 && found.items[0].last == 10 && found.items[1].last == 20 &&
                 pw_change_is_creep(&found.items[2]) && found.items[3].last == 52;
        double errors[60];
        double mean = 0;
        for (size_t i = 0; i < 60; i++)
            mean += (errors[i] = log(track.points[i].drawn.value) - planted(i)) / 60;
        for (size_t i = 0; i < 60; i++) {
            const struct pw_level *level = &track.points[i].drawn;
            covered += fabs(errors[i] - mean) <= level->margin / level->value;
            assert_between(errors[i] - errors[i ? i - 1 : 0], -0.008, 0.008);
        }
    }
    assert_between(right, 190, 200);
    assert_between(covered / (200 * 60), 0.92, 0.99);
}

/* Unanchored, these ratios would multiply to 2.7. */
static void a_long_chain_with_a_bias_stays_near_the_values(void **state)
{
    struct pw_random random = {6};
    const struct pw_track track = under_load(*state, &random, 10000, 1e-4);
    for (size_t i = 1000; i < track.count; i++)
        assert_between(log(track.points[i].drawn.value / 100) - planted(i), 0.2 - 0.1, 0.2 + 0.1);
}

static const struct pw_failed_runs no_failures;

static void a_gap_and_another_build_each_start_a_new_chain(void **state)
{
    struct pw_track track = track_of(*state, NULL, there_and_back, 6);
    *PW_APPEND(*state, track.setups, track.setup_count) =
        (struct pw_setup){.name = "-O0", .kin = 1};
    for (size_t i = 0; i < track.count; i++) {
        track.points[i].setup = i >= 4;
        track.points[i].measured.value = (double[]){100, 100, 130, 130, 900, 900}[i];
        if (i && i != 2)
            *PW_APPEND(*state, track.links, track.link_count) =
                (struct pw_link){i - 1, i, i >= 4, {0, 0.001, 15}, 0};
    }
    const struct pw_trend trend =
        pw_setups_judge(*state, &(struct pw_axis){.count = 6}, &track, &no_failures, 0.02);
    PW_EACH(point, track.points, track.count)
        assert_true(point->drawn.value == point->measured.value);
    assert_int_equal(pw_chain_spanned(&trend.setups[1].track, 0, 5), 2);
}

/* Two machines with one build, whose times rise at the fourth of eight commits. */
static struct pw_trend two_runners(struct pw_arena *arena, const double rises[2], bool take_turns)
{
    struct pw_track *track = pw_arena_alloc(arena, 1, sizeof *track);
    *PW_APPEND(arena, track->setups, track->setup_count) = (struct pw_setup){.name = "x86; gcc"};
    *PW_APPEND(arena, track->setups, track->setup_count) = (struct pw_setup){.name = "arm; gcc"};
    for (size_t i = 0; i < 16; i++) {
        const size_t at = i / 2;
        const size_t setup = i % 2;
        if (take_turns && setup != at % 2)
            continue;
        const struct pw_level level = {100 + (at >= 3 ? 100 * rises[setup] : 0), NAN};
        *PW_APPEND(arena, track->points, track->count) =
            (struct pw_point){at, setup, level, level, NULL};
        if (at)
            *PW_APPEND(arena, track->links, track->link_count) = (struct pw_link){
                at - 1, at, setup, {at == 3 ? log1p(rises[setup]) : 0, 0.001, 15}, 0};
    }
    return pw_setups_judge(arena, &(struct pw_axis){.count = 8}, track, &no_failures, 0.02);
}

static void the_ratios_of_two_machines_are_not_averaged_and_the_worst_leads(void **state)
{
    const struct pw_trend trend = two_runners(*state, (double[]){0.05, 0.8}, false);
    assert_int_equal(trend.changes.count, 2);
    assert_near(trend.changes.items[0].change, 0.05, 1e-9);
    assert_near(trend.changes.items[1].change, 0.8, 1e-9);
    assert_near(trend.setups->standing.change, 0.8, 1e-9);
    assert_string_equal(trend.track->setups[trend.setups->setup].label, "arm");
    PW_EACH(point, trend.track->points, trend.track->count)
        assert_near(point->drawn.value, point->measured.value, 1e-6);
}

static void runners_that_take_turns_share_a_step_which_is_listed_once(void **state)
{
    const struct pw_trend trend = two_runners(*state, (double[]){0.2, 0.2}, true);
    assert_true(trend.changes.count == 1 && trend.changes.items->setup == 1);
    PW_EACH(each, trend.setups, trend.count) {
        assert_int_equal(each->standing.cause.first, 3);
        assert_near(each->standing.change, 0.2, 1e-9);
    }
}

static struct pw_track_standing standing_of(struct pw_arena *arena, const double *levels,
                                            size_t each, size_t count, size_t failed_at)
{
    struct pw_track track = track_of(arena, NULL, there_and_back, count);
    for (size_t i = 0; i < count; i++)
        track.points[i].drawn.value = track.points[i].measured.value = levels[i / each];
    struct pw_failed_run failure = {&(struct pw_place){.position = failed_at}, "it crashed"};
    return pw_setups_judge(arena, &(struct pw_axis){.count = count + 1}, &track,
                           &(struct pw_failed_runs){&failure, 1}, 0.02)
        .setups->standing;
}

static void the_standing_is_what_all_changes_leave_and_is_steady_only_when_it_is(void **state)
{
    const double levels[] = {100, 110, 132, 128};
    struct pw_track_standing standing = standing_of(*state, levels, 10, 40, 0);
    assert_true(standing.health == PW_HEALTH_REGRESSED && standing.cause.first == 20);
    assert_between(standing.cause.change, 0.199, 0.201);
    assert_between(standing.change, 0.279, 0.281);
    assert_int_equal(standing_of(*state, levels, 60, 120, 0).health, PW_HEALTH_EARLIER);
    assert_int_equal(standing_of(*state, levels, 10, 10, 0).health, PW_HEALTH_STEADY);
    assert_int_equal(standing_of(*state, levels, 10, 10, 10).health, PW_HEALTH_FAILING);
    assert_int_equal(standing_of(*state, levels, 10, 10, 4).health, PW_HEALTH_STEADY);
    assert_int_equal(standing_of(*state, levels, 10, 1, 0).health, PW_HEALTH_NEW);
    standing = standing_of(*state, levels, 10, 12, 0);
    assert_true(standing.health == PW_HEALTH_SUSPECT && standing.cause.first == 10);
    standing = standing_of(*state, (double[]){0, 5}, 1, 2, 0);
    assert_true(standing.health == PW_HEALTH_SUSPECT && isnan(standing.change));
    assert_int_equal(standing_of(*state, (double[]){100, 120, 100}, 10, 30, 0).health,
                     PW_HEALTH_IMPROVED);
}

static enum pw_health health_after(struct pw_arena *arena, double slowdown, double fix,
                                   double threshold)
{
    const struct pw_track track = track_of(arena, NULL, there_and_back, 6);
    struct pw_change steps[] = {{1, 2, 2, slowdown, true, true, 0}, {4, 5, 5, fix, false, true, 0}};
    const struct pw_changes changes = {steps, PW_COUNT(steps)};
    return pw_track_standing_of(&(struct pw_axis){.count = 6}, &track, &changes, threshold,
                                &(struct pw_outage){0})
        .health;
}

static void a_regression_is_mended_once_what_is_left_would_pass_the_gate(void **state)
{
    assert_int_equal(health_after(*state, 0.103, -0.078, 0.02), PW_HEALTH_IMPROVED);
    assert_int_equal(health_after(*state, 0.103, -0.078, 0.01), PW_HEALTH_REGRESSED);
    assert_int_equal(health_after(*state, 0.1, 1.02 / 1.1 - 1, 0.02), PW_HEALTH_REGRESSED);
    for (int percent = 1; percent < 100; percent++)
        assert_int_equal(health_after(*state, percent / 100.0, 100.0 / (100 + percent) - 1, 0),
                         PW_HEALTH_IMPROVED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(flat_series_seldom_alarm),
        TEST(a_step_of_three_sigma_is_found_in_its_place),
        TEST(steps_between_exact_levels_are_found_even_from_zero),
        TEST(creep_is_told_from_a_step),
        TEST(steps_that_lie_close_together_are_all_kept),
        TEST(a_curve_and_a_random_walk_have_only_the_step_that_was_planted),
        TEST(tiny_exact_steps_of_both_signs_add_up_to_creep),
        TEST(ratios_add_up_to_creep_and_their_noise_does_not),
        TEST(what_the_gate_called_a_change_is_a_step_until_a_repeat_says_otherwise),
        TEST(a_span_shows_the_creep_that_its_steps_do_not_explain),
        TEST(spans_add_up_to_creep_that_is_too_slow_for_any_one),
        TEST(creep_that_crosses_the_end_of_a_span_is_one_change),
        TEST(under_changing_load_the_chain_shows_what_was_planted_and_nothing_else),
        TEST(a_long_chain_with_a_bias_stays_near_the_values),
        TEST(a_gap_and_another_build_each_start_a_new_chain),
        TEST(the_ratios_of_two_machines_are_not_averaged_and_the_worst_leads),
        TEST(runners_that_take_turns_share_a_step_which_is_listed_once),
        TEST(the_standing_is_what_all_changes_leave_and_is_steady_only_when_it_is),
        TEST(a_regression_is_mended_once_what_is_left_would_pass_the_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
