#include "project/config/config.h"
#include "unit.h"

static const char sample[] =
    "\xEF\xBB\xBF// a comment, with \"quotes\"\r\n"
    "{ \"build\": \"echo // not /* a comment, ]\",\r\n"
    "  /* two\r\n lines */ \"benchmarks\": [\r\n"
    "    { \"exe\": \"./build//b\", \"args\": [\"-x\",], },\r\n"
    "    { \"command\": \"true\", \"shell\": false, \"env\": { \"A\": \"b\" } },\r\n"
    "  ],\r\n"
    "  \"overrides\": { \"sort*\": { \"threshold\": \"5%\" }, \"*/8\": { \"threshold\": \"7%\" } "
    "},\r\n"
    "  \"threshold\": \"3%\", \"gate\": [\"time\", \"instructions=0.5%\"], \"seed\": 42,\r\n"
    "}\r\n";

static void a_config_as_people_write_it_is_read(void **state)
{
    struct pw_config config;
    struct pw_error err;
    assert_int_equal(pw_config_parse(*state, &config, "c", sample, strlen(sample), &err), PW_OK);
    assert_string_equal(config.build, "echo // not /* a comment, ]");
    assert_int_equal(config.entry_count, 2);
    assert_string_equal(config.entries[0].exe, "build/b");
    assert_string_equal(config.entries[1].shell, "none");
    assert_string_equal(config.entries[1].env.items[0], "A=b");

    struct pw_rules rules = pw_settings_resolve(*state, &config.settings, "other");
    assert_near(pw_rules_threshold(&rules, "time"), 0.03, 1e-15);
    assert_near(pw_rules_threshold(&rules, "instructions"), 0.005, 1e-15);
    assert_int_equal(rules.seed, 42);
    assert_near(pw_settings_resolve(*state, &config.settings, "sort/big/9").threshold, 0.05, 1e-15);
    assert_near(pw_settings_resolve(*state, &config.settings, "sort/big/8").threshold, 0.07, 1e-15);
}

static void the_nearest_word_on_interleaving_wins(void **state)
{
    static const char text[] =
        "{\"benchmarks\": [{\"exe\": \"a\"}, {\"exe\": \"b\", \"interleave\": \"auto\"}],"
        "\"interleave\": \"whole\", \"jobs\": 3, \"overrides\": {\"x*\": {\"interleave\": "
        "\"slices\"}}}";
    struct pw_config config;
    struct pw_error err;
    assert_int_equal(pw_config_parse(*state, &config, "c", text, strlen(text), &err), PW_OK);
    struct pw_settings *settings = &config.settings;
    const struct pw_entry *keyed = &config.entries[1];
    assert_int_equal(pw_settings_resolve(*state, settings, NULL).jobs, 3);
    assert_int_equal(pw_settings_interleave(*state, settings, config.entries, "y"),
                     PW_INTERLEAVE_WHOLE);
    assert_int_equal(pw_settings_interleave(*state, settings, keyed, "y"), PW_INTERLEAVE_AUTO);
    assert_int_equal(pw_settings_interleave(*state, settings, keyed, "x"), PW_INTERLEAVE_SLICES);
    struct pw_setting flag = {.name = "interleave", .value = "whole", .from_flag = true};
    assert_int_equal(pw_settings_set(*state, settings, flag, &err), PW_OK);
    assert_int_equal(pw_settings_interleave(*state, settings, keyed, "x"), PW_INTERLEAVE_WHOLE);
}

#define ENTRY "{\"benchmarks\": [{\"exe\": \"b\"}],\n"

static void a_mistake_gives_its_line_and_the_way_out(void **state)
{
    static const char *const cases[][2] = {
        {ENTRY "\n\"treshold\": \"2%\"}",
         "c:3: unknown key \"treshold\" in the config. Did you mean \"threshold\"?"},
        {"{\"benchmarks\": [\n{\"exe\": \"b\"},\n{\"comand\": \"c\"}]}",
         "c:3: unknown key \"comand\""},
        {ENTRY "\"overrides\": {\"*\": {\n\"budgit\": \"1s\"}}}",
         "c:3: unknown key \"budgit\" in an override. Did you mean \"budget\"?"},
        {"{\"benchmarks\": [{\"exe\": \"b\"}],\n\"overrides\": {\"a\": {\"alpha\": \"1%\"}}}",
         "c:2: \"alpha\" is for the whole suite"},
        {ENTRY "\"threshold\": 2}", "c:2: \"threshold\": expected a percentage such as 2%"},
        {ENTRY "\"threshold\": \"-1%\"}", "c:2: \"threshold\": expected"},
        {ENTRY "\"alpha\": \"0%\"}", "c:2: \"alpha\": expected"},
        {ENTRY "\"budget\": \"3\"}", "c:2: \"budget\": expected a duration"},
        {ENTRY "\"jobs\": 0}", "c:2: \"jobs\": expected a whole number from 1"},
        {"{\"benchmarks\": [{\"exe\": \"b\",\n\"interleave\": \"no\"}]}",
         "c:2: \"interleave\": expected auto, slices or whole"},
        {ENTRY "\"gate\": []}", "c:2: \"gate\": expected"},
        {ENTRY "\"build\": \"a\",\n\"build\": \"b\"}", "c:3: the key \"build\" appears twice"},
        {ENTRY "\"carry\": [\"../x\"]}", "c:2: \"carry\" must be inside the repository"},
        {ENTRY "\"build\": \"a\"\n\"seed\": 1}", "c:3: this is not valid JSON"},
        {ENTRY "\"build\": \"a}", "c:2: a string is not closed"},
        {ENTRY "/* open", "c:2: a comment is never closed"},
        {ENTRY "}\njunk", "c:3: this is not valid JSON"},
        {"{\"benchmarks\": [,]}", "c:1: this is not valid JSON"},
        {"{\"benchmarks\": [{\"exe\": \"b\",\n\"setup\": \"c\"}]}",
         "c:2: \"setup\" cannot go with \"exe\""},
        {"{\"benchmarks\": [{}]}", "needs \"exe\" or \"command\""},
        {"{}", "\"benchmarks\" must be a list"},
        {"[]", "must be an object"},
        {" // nothing", "c is empty"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested more than 32"},
    };
    for (size_t i = 0; i < PW_COUNT(cases); i++) {
        struct pw_config config;
        struct pw_error err;
        assert_int_equal(
            pw_config_parse(*state, &config, "c", cases[i][0], strlen(cases[i][0]), &err),
            PW_EINPUT);
        assert_contains(err.message, cases[i][1]);
    }
}

static void any_damage_is_read_or_refused_by_name(void **state)
{
    (void)state;
    static const char troublesome[] = "{}[],:\"\\/*\n0e-";
    struct pw_random random = {11};
    size_t accepted = 0;
    for (int trial = 0; trial < 20000; trial++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof text);
        for (int edits = trial % 3; edits >= 0; edits--)
            text[pw_random_next(&random) % sizeof text] =
                troublesome[pw_random_next(&random) % sizeof troublesome];
        struct pw_arena *arena = pw_arena_new();
        struct pw_config config;
        struct pw_error err;
        size_t length = trial % 7 ? sizeof text - 1 : pw_random_next(&random) % sizeof text;
        if (pw_config_parse(arena, &config, "name", text, length, &err) == PW_OK)
            accepted += pw_settings_resolve(arena, &config.settings, "x").gate_count > 0;
        else
            assert_memory_equal(err.message, "name", 4);
        pw_arena_free(arena);
    }
    assert_in_range(accepted, 100, 10000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_config_as_people_write_it_is_read),
        TEST(the_nearest_word_on_interleaving_wins),
        TEST(a_mistake_gives_its_line_and_the_way_out),
        TEST(any_damage_is_read_or_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
