#include "cli/common/flagtable.h"

#include "reports/comparison/formats.h"

/* clang-format off */
static const struct pw_flag_type flags[] = {
    {"stored", NULL, "judge from the database alone", .command = "compare"},
    {"last", NULL, "the base is the working tree as it was last measured", .command = "compare"},
    {"files", NULL, "the arguments are result files of other tools", .command = "compare"},
    {"exe", NULL, "the arguments are built benchmark programs", .group = PW_FLAGS_PROGRAM},
    {"cmd", NULL, "the arguments are commands", .group = PW_FLAGS_PROGRAM},
    {"name", "NAME", "with --cmd: the benchmark's name", .group = PW_FLAGS_COMMAND},
    {"setup", "COMMAND", "with --cmd: run once, first", .group = PW_FLAGS_COMMAND},
    {"prepare", "COMMAND", "with --cmd: run before each run, untimed", .group = PW_FLAGS_COMMAND},
    {"cleanup", "COMMAND", "with --cmd: run once, last", .group = PW_FLAGS_COMMAND},
    {"shell", "SHELL", "with --cmd: a shell, or none (default: sh where needed)", .group = PW_FLAGS_COMMAND},
    {"input", "FILE", "with --cmd: its standard input (default: none)", .group = PW_FLAGS_COMMAND},
    {"output", "WHERE", "with --cmd: where its standard output goes: pipe (default), null or a file", .group = PW_FLAGS_COMMAND},
    {"expect-status", "N", "with --cmd: its right exit status (default 0)", .group = PW_FLAGS_COMMAND},
    {"results", "FILE", "with --cmd: judge the results that it writes there; - is its output", .group = PW_FLAGS_COMMAND},
    {"load", "COMMAND", "with --cmd: they start servers on {port}, and this runs wrk or vegeta", .group = PW_FLAGS_COMMAND},
    {"ready", "COMMAND", "with --load: tried until it succeeds (default: the port answers)", .group = PW_FLAGS_COMMAND},
    {"reset", "COMMAND", "with --load: run before each load", .group = PW_FLAGS_COMMAND},
    {"stop", "COMMAND", "with --load: run to stop each server (default: SIGTERM)", .group = PW_FLAGS_COMMAND},
    {"force", NULL, "replace an existing perfward.json; or with --ci, an existing job", .command = "init"},
    {"ci", "SYSTEM", "write the job for github, gitlab or slurm; or none (default: a guess)", .command = "init"},
    {"source", "URL", "the git address that the job gets perfward from (default: where this one came from)", .command = "init"},
    {"force", NULL, "with a range: measure commits that are stored already, too", .command = "run"},
    {"id", "N", "the comparison with this id, as its JSON report gives it", .command = "report"},
    {"runs", "N", "how often to run the suite (default 5)", .command = "calibrate"},
    {"variant", "SETTINGS", "build with these, such as CC=clang, CFLAGS=-O3 or -DFAST=ON; give one for each build", .command = "rank", .may_be_empty = true},
    {"sweep", "NAME=LIST", "run with each value, in the environment and in place of {NAME}", .command = "rank"},
    {"threshold", "PCT", "entries that are closer than this are tied (default 2%)", .command = "rank", .setting = "threshold"},
    {"alpha", "PCT", "how often equal entries may be put in an order (default 0.5%)", .command = "rank", .setting = "alpha"},
    {"markdown", "FILE", "write Markdown too", .command = "rank", .is_output = true},
    {"html", "FILE", "write a web page too, with a plot of each sweep", .command = "rank", .is_output = true},
    {"explain", NULL, "profile the culprit against its parent, and name the functions", .command = "bisect", .setting = "explain", .fixed = "true"},
    {"time-limit", "TIME", "start no measurement after this long, and give the range left (default 1h)", .command = "bisect"},
    {"branch", "REV", "the branch whose history it is (default HEAD)", .group = PW_FLAGS_HISTORY},
    {"metrics", "LIST", "these metrics, as globs (default: gated, imported and your own)", .group = PW_FLAGS_HISTORY},
    {"raw", NULL, "go by the values as they were measured, not by the side-by-side ratios", .group = PW_FLAGS_HISTORY},
    {"older-than", "TIME", "drop the raw samples of runs that are older (default: keep all)", .command = "compact"},
    {"last", "N", "how many commits to list (default 30)", .command = "history"},
    {"confirm", NULL, "measure the two commits around each change again", .command = "changes"},
    {"commit-url", "URL", "what comes before an id in a commit's address (default: from the remote)", .command = "dashboard"},
    {"force", NULL, "replace an index.html that perfward did not write", .command = "dashboard"},
    {"threshold", "PCT", "the smallest change that matters (default 2%)", .command = "dashboard", .setting = "threshold"},
    {"threshold", "PCT", "the smallest change that matters (default 2%)", .command = "history", .setting = "threshold"},
    {"config", "FILE", "in place of the project's perfward.json", .command = "dashboard"},
    {"config", "FILE", "in place of the project's perfward.json", .command = "history"},
    {"commit", "REV", "the commit that the results are of", .command = "import"},
    {"name", "NAME", "the name of a file's one benchmark", .command = "import"},
    {"machine", "NAME", "the machine that they were measured on", .command = "import"},
    {"pattern", "REGEX", "where the timings are in the text, as the groups name, value and unit", .group = PW_FLAGS_PATTERN},
    {"better", "WAY", "higher or lower, where a file does not say", .group = PW_FLAGS_FILES},
    {"decimal", "MARK", "point or comma, where a CSV file could have either", .group = PW_FLAGS_FILES},
    {"dates", "ORDER", "dmy or mdy, where a CSV file could have either", .group = PW_FLAGS_FILES},
    {"csv", "FILE", "write CSV, with a row for each mean; - is standard output", .command = "export"},
    {"json", "FILE", "write JSON, with every sample; - is standard output", .command = "export"},
    {"older-than", "TIME", "keep the samples of runs that are newer (default 90d)", .command = "prune"},
    {"pid", "N", "a process that is running, until it ends or until Ctrl-C", .command = "profile"},
    {"exe", "PROGRAM", "the benchmark is in this built program, not in the project", .command = "profile"},
    {"stored", "REV", "the benchmark's profile that was stored with a commit; a second is compared with it", .command = "profile"},
    {"duration", "TIME", "stop after this long (default: at the end; 3s for a benchmark)", .command = "profile"},
    {"rate", "HZ", "samples for each second on a CPU (default 999)", .command = "profile"},
    {"stack-size", "BYTES", "how much of the stack a sample holds (default 16384, at most 64000)", .command = "profile"},
    {"tag", "KEY=GLOB", "only time under this tag; can be repeated, and all must match", .command = "profile"},
    {"regions", "LIST", "only time in these regions, as globs", .command = "profile", .setting = "regions"},
    {"rank", "N", "only time of this MPI rank; can be repeated", .command = "profile"},
    {"thread", "GLOB", "only time of these threads; can be repeated", .command = "profile"},
    {"from", "TIME", "only time from this long after the start", .command = "profile"},
    {"to", "TIME", "only time up to this long after the start", .command = "profile"},
    {"top", "N", "how many functions to list (default 15)", .command = "profile"},
    {"folded", "FILE", "write the stacks on the CPU too, as Pyroscope and speedscope read them", .command = "profile", .is_output = true},
    {"folded-off-cpu", "FILE", "write the stacks off the CPU too, in the same way", .command = "profile", .is_output = true},
    {"html", "FILE", "write a flame graph too", .command = "profile", .is_output = true},
    {"html", "FILE", "write a viewer, as one web page", .command = "trace", .is_output = true},
    {"png", "FILE", "write a picture", .command = "trace", .is_output = true},
    {"pdf", "FILE", "write that picture as a PDF", .command = "trace", .is_output = true},
    {"chrome", "FILE", "write Chrome's trace format, for Perfetto", .command = "trace", .is_output = true},
    {"save", "FILE", "save the whole trace, to open or import later", .command = "trace", .is_output = true},
    {"from", "TIME", "show and add up only from this time on", .command = "trace"},
    {"to", "TIME", "and only up to this time", .command = "trace"},
    {"lanes", "KIND", "cpu or thread: what each lane shows (default cpu)", .command = "trace"},
    {"duration", "TIME", "end the command after this long", .command = "trace"},
    {"shard", "I/N", "only the I-th of N parts of the suite, counted from 1", .group = PW_FLAGS_SHARD},
    {"filter", "GLOB", "only benchmarks with these names; can be repeated", .group = PW_FLAGS_SELECT},
    {"threshold", "PCT", "the smallest change that matters (default 2%)", .group = PW_FLAGS_JUDGE, .setting = "threshold"},
    {"alpha", "PCT", "how often an unchanged suite may fail (default 0.5%)", .group = PW_FLAGS_JUDGE, .setting = "alpha"},
    {"gate", "METRIC[=PCT]", "the metrics that decide (default time); can be repeated", .group = PW_FLAGS_JUDGE, .setting = "gate"},
    {"gate-regions", "LIST", "regions that decide too, as globs", .group = PW_FLAGS_JUDGE, .setting = "gate_regions"},
    {"strict", NULL, "exit 1 on an inconclusive verdict too", .group = PW_FLAGS_JUDGE, .setting = "strict", .fixed = "true"},
    {"drift", "PCT", "how far stored times drift, until history tells (default 5%)", .group = PW_FLAGS_JUDGE, .setting = "drift"},
    {"metrics", "LIST", "counters or PAPI events, in place of the default counters", .group = PW_FLAGS_COUNTERS, .setting = "metrics"},
    {"group", "LIST", "counter groups, such as IPC or BRANCH; `doctor` lists them", .group = PW_FLAGS_COUNTERS, .setting = "group"},
    {"regions", "LIST", "only these regions, as globs (default: PERFWARD_REGIONS, or all)", .group = PW_FLAGS_MEASURE, .setting = "regions"},
    {"cpus", "LIST", "keep every process and thread on these CPUs, such as 0-3,8", .group = PW_FLAGS_MEASURE, .setting = "cpus"},
    {"explain", NULL, "profile each change, and name the functions behind it (ci does for regressions)", .group = PW_FLAGS_EXPLAIN, .setting = "explain", .fixed = "true"},
    {"no-explain", NULL, "leave that out", .group = PW_FLAGS_EXPLAIN, .setting = "explain", .fixed = "false"},
    {"budget", "TIME", "the most time for one benchmark (default 3s, stretched as needed)", .group = PW_FLAGS_MEASURE, .setting = "budget"},
    {"suite-budget", "TIME", "the most time for all benchmarks together", .group = PW_FLAGS_MEASURE, .setting = "suite_budget"},
    {"measure-identical", NULL, "measure even where both sides use the same code", .group = PW_FLAGS_MEASURE, .setting = "measure_identical", .fixed = "true"},
    {"no-early-stop", NULL, "use the whole budget, even once the verdict is clear", .group = PW_FLAGS_MEASURE, .setting = "early_stop", .fixed = "false"},
    {"interleave", "HOW", "auto, slices or whole: how two programs take turns (default auto)", .group = PW_FLAGS_MEASURE, .setting = "interleave"},
    {"jobs", "N", "how many benchmarks or builds run at once (default: the idle CPUs)", .group = PW_FLAGS_MEASURE, .setting = "jobs"},
    {"timeout", "TIME", "when a process counts as hung (default 60s)", .group = PW_FLAGS_MEASURE, .setting = "timeout"},
    {"seed", "N", "for the order of turns (default random)", .group = PW_FLAGS_MEASURE, .setting = "seed"},
    {"config", "FILE", "in place of the project's perfward.json", .group = PW_FLAGS_BUILD},
    {"layouts", "N", "link layouts of each program; 0 turns them off (default 16)", .group = PW_FLAGS_BUILD, .setting = "layouts"},
    {"rebuild", NULL, "build from scratch, not from the cache", .group = PW_FLAGS_BUILD},
    {"db", "PATH", "the database (default .perfward/results.db)", .group = PW_FLAGS_STORE},
    {"verbose", NULL, "show every metric", .group = PW_FLAGS_FORMATS},
};
/* clang-format on */

const struct pw_flag_type *pw_flag_types(void)
{
    static struct pw_arena *arena; /* lasts as long as the process */
    static struct pw_flag_type *all;
    if (arena)
        return all;
    arena = pw_arena_new();
    size_t count = 0;
    PW_EACH(flag, flags, PW_COUNT(flags))
        *PW_APPEND(arena, all, count) = *flag;
    for (const struct pw_format *format = pw_formats(); format->name; format++)
        *PW_APPEND(arena, all, count) = (struct pw_flag_type){
            format->name, "FILE", format->help,
            .group = format->is_general ? PW_FLAGS_OUTPUT : PW_FLAGS_FORMATS, .is_output = true};
    *PW_APPEND(arena, all, count) =
        (struct pw_flag_type){"quiet", NULL, "show no progress", .group = PW_FLAGS_OUTPUT};
    return all;
}
