"""Other tools' results: the right values, however the file was saved, or a clear refusal."""

import csv
import io
import json
import statistics
from pathlib import Path

import pytest
from support import ROOT, document, perfward, query, report, stored_samples, stored_values

RESULTS = ROOT / "tests" / "data" / "results"
LIKWID = {
    ("solve", "time"): 2e9,
    ("solve", "calls"): 10,
    ("solve", "instructions"): 8000,
    ("solve", "CAS_COUNT_RD"): 100,
    ("solve", "CAS_COUNT_WR"): None,
    ("solve", "CPI"): 1,
    ("solve", "L3|MEM bandwidth"): 150e6,
}


def perf(name, cpu_time, faults, time=None):
    values = {"time": time, "cpu_time": cpu_time, "page_faults": faults, "cycles": None}
    return {(name, metric): value for metric, value in values.items()}


def from_json(name, *keys):
    found = json.loads((RESULTS / name).read_text())
    for key in keys:
        found = found[key]
    return found


GOOGLE = [row["real_time"] for row in from_json("google.json", "benchmarks")[:2]]
EPOCHS = from_json("nanobench.json", "results", 0, "measurements")
WRAPPED = "a name that is too long for one line of the table, and is wrapped"
# None is a metric that must have no value.
EXPECTED = {
    "google.json": {
        ("changing/64", "time"): 1e3 * statistics.mean(GOOGLE),
        ("changing/64", "factor"): 4,
        ("changing/64_mean", "time"): None,
        ("repeated/repeats:4/manual_time", "time"): 4e6,
        ("threaded/threads:2", "threads_seen"): 2,
        ("erring", "time"): None,
    },
    "google.txt": {
        ("changing/64", "time"): 1510,
        ("changing/64", "throughput"): statistics.harmonic_mean((73.7977, 75.8058)) * 2**20,
        ("changing/64_mean", "time"): None,
        ("manual<a[2]> (it's)/manual_time", "time"): 2e6,
        ("repeated/repeats:4/manual_time", "cpu_time"): 162,
        ("erring", "time"): None,
    },
    "google.csv": {
        ("changing/64", "time"): 2016.29,
        ("changing/64", "factor"): 2,
        ("repeated/repeats:4/manual_time", "cpu_time"): 162.857,
        ("repeated/repeats:4/manual_time_cv", "time"): None,
        ("erring", "time"): None,
    },
    "catch2-3.txt": {
        ("sums/plain", "time"): 1861.38,
        (f"sums/outer/inner/{WRAPPED}", "time"): 3710.2,
        ("throws/bad", "time"): None,
    },
    "nanobench.json": {
        ("copy/short", "time"): 1e9 * statistics.mean(epoch["elapsed"] for epoch in EPOCHS) / 100,
        ("copy/short", "instructions"): None,
    },
    "nanobench.csv": {("copy/long", "time"): 0.945229, ("copy/long", "instructions"): None},
    "libtest.txt": {("large", "time"): 145388.35, ("small", "throughput"): 557e6},
    "criterion.txt": {
        ("sum", "time"): 1000,
        ("a group with a long name/copy/1024", "time"): 2e6,
        ("a group with a long name/copy/1024", "throughput"): 512000,
    },
    "jmh.json": {
        ("demo.Sums.fill/kind=int/size=100", "time"): 2500,
        ("demo.Sums.fill/kind=int/size=100", "allocated_bytes"): 416,
        ("demo.Sums.add/threads:4", "items_per_second"): 7000,
        ("demo.Sums.add/mode:sample", "time"): 20,
    },
    "dotnet.json": {
        ("Demo.Sums.Fill(Size: 100)", "time"): 30,
        ("Demo.Sums.Fill(Size: 100)", "allocated_bytes"): 424,
        ("Demo.Sums.Add", "time"): 5.5,
        ("Demo.Sums.Add", "allocated_bytes"): None,
    },
    "asv.json": {
        ("sums.time_fill(1, 'a')", "time"): 3e6,
        ("sums.time_fill(1, 'b')", "time"): 4e6,
        ("sums.time_fill(2, 'a')", "time"): None,
        ("sums.peakmem_fill", "max_rss"): 4096,
    },
    "action-go.js": {
        ("Go/BenchmarkScan", "time"): 1000,
        ("Go/BenchmarkScan", "allocated_bytes"): 4097,
        ("Go/BenchmarkScan", "allocations"): 12,
        ("Go/BenchmarkScan - B/op", "allocated_bytes"): None,
        ("Go/BenchmarkCopy", "time"): 50,
    },
    "likwid-mpirun.txt": LIKWID,
    "likwid-mpirun.csv": LIKWID,
    "hyperfine.json": {
        ("sleep 0.01", "time"): 1e9 * from_json("hyperfine.json", "results", 0, "mean"),
        ("false", "time"): None,
    },
    "pytest.json": {
        ("test_sum.py::test_sum", "time"): 1e9
        * from_json("pytest.json", "benchmarks", 0, "stats", "mean")
    },
    "go.txt": {
        ("example.invalid/demo.BenchmarkRepeat-2", "time"): 182,
        ("example.invalid/demo.BenchmarkRepeat-2", "throughput"): 351.5611e6,  # 64 B in 182 ns
        ("example.invalid/demo.BenchmarkRepeat-2", "hits/op"): 3,
        ("example.invalid/demo.BenchmarkTalk-2", "time"): 171.4,
        ("example.invalid/demo/text.BenchmarkRepeat-2", "time"): 212.65,
    },
    "perf.txt": perf("sleep 0.01", 2.03e6, 73, 14876485),
    "perf-repeated.txt": perf("sleep 0.01", 2.4e6, 75, 12629000),
    "perf.csv": perf("perf-stat", 1.82e6, 73),
    "perf-german.csv": perf("perf-stat", 1.88e6, 81),
    "perf.json": perf("perf-stat", 1858025, 74),
    "perf-intervals.txt": {
        ("perf-stat", "time"): 152449514,
        ("perf-stat", "context_switches"): 33,
        ("perf-stat", "cpu-clock"): 305.12e6,
    },
    "likwid.txt": LIKWID,
    "likwid.csv": LIKWID,
    "papi.json": {("solve", "time"): 192710, ("solve", "cpu_time"): 204964, ("solve", "calls"): 2},
    "papi-6.json": {
        ("solve", "time"): None,
        ("solve", "cpu_time"): 8000,
        ("solve", "instructions"): 1000,
    },
    "vegeta.json": {("vegeta", "latency_p50"): 5e9, ("vegeta", "request_rate"): 9.5},
    "wrk.txt": {
        ("wrk/test_sum.py", "request_rate"): 1442.45,
        ("wrk/test_sum.py", "latency_p99"): 2.07e6,
        ("wrk/test_sum.py", "throughput"): 393.18 * 1024,
    },
    "wrk-failing.txt": {("wrk/missing", "error_rate"): 100, ("wrk/missing", "request_rate"): None},
    "bencher.json": {("parse", "time"): 1250.5, ("heap", "blocks"): 0},
    "action.json": {
        ("start", "time"): 2.5e6,
        ("serve", "items_per_second"): 70,
        ("heap", "bytes"): 150e6,
    },
    "table.csv": {
        ("sort", "time"): 1251e3,
        ("sort", "max_rss"): 12 << 20,
        ("parse, café", "time"): 2.25e6,
    },
}


def import_text(text, *flags, status=0):
    Path("file").write_bytes(text if isinstance(text, bytes) else text.encode())
    return perfward("import", "file", *flags, status=status)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_format_gives_its_values_however_it_was_saved(name):
    text = (RESULTS / name).read_text()
    import_text(text)
    values = stored_values()
    assert {key: values.get(key) for key in EXPECTED[name]} == pytest.approx(EXPECTED[name])
    coloured = "".join(f"\x1b[1;32m{line}\x1b[0m\n" for line in text.splitlines())
    for saved in (
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", "\r").encode("cp1252"),
        coloured,
        f'[INFO] starting\n{{"level": "info"}}\n\n{text}\n\nDone in 3 s\n',
    ):
        assert "stored already" in import_text(saved).stdout


@pytest.mark.parametrize(
    "text",
    [
        "Results of May\n\nBenchmark;Value;Unit;Date\n;;;\nsort;1.250,5;ms;15.01.2024\n\n",
        "sep=;\nbenchmark;value (ms);date\nsort;1250,5;15 Januar 2024",
        'BENCHMARK\tVALUE\tUNIT\tDATE\nsort\t"1,250.50"\tMS\t1/15/2024 12:00 AM',
        "date, unit, value, benchmark, remark\n1705276800, s, 1.2505, sort, x",
        'benchmark,value,date\nsort,1 250.5 ms,"Mon, 15 Jan 2024 01:00:00 +0100"',
        "| benchmark | value | unit | date |\n|-|-|-|-|\n| sort | 1.2505e6 | us/op | 45306 |",
    ],
)
def test_a_table_is_read_as_spreadsheets_save_it(text):
    import_text(text)
    assert query("SELECT benchmark, value, measured_at FROM results") == [
        ("sort", pytest.approx(1250.5e6), "2024-01-15T00:00:00Z")
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (b"\x1f\x8b\x08\0\0", "not text"),
        ("name,time\na,1\n", "It starts with: name,time"),
        ("benchmark,value\n", "holds no results"),
        ("benchmark,value\na,1\nb,fast\n", 'file:3: the value "fast"'),
        ("benchmark,value\na,1,5\n", "file:2: this row has 3 fields"),
        ('benchmark,value\na,1\n"b,2\nc,3\n', "file:3: a quote is never closed"),
        ("benchmark,value,unit\na,1,ms\nb,12", "file:3: this row has 2 fields"),
        ('benchmark,value,"a\n"b,1\nc,2\n', "file:1: a quote is never closed"),
        ("benchmark,value,value\na,1,2\n", "appears twice"),
        ("benchmark;value\na;1.234\n", "file:2: 1.234 may have a decimal mark"),
        ("benchmark;value\na;1.5\nb;2,5\n", "file:3:"),
        ("benchmark,value,date\na,1,01/02/2024\n", "--dates dmy"),
        ("benchmark,value,date\na,1,2024-02-31\n", "is not a date"),
        ("benchmark,metric,value,unit\na,x,1,ms\na,x,1,MB\n", "file:3: x of a is in"),
        ("benchmark,metric,value,unit\na,time,1,MB\n", "no unit of time"),
        ("benchmark,value,unit\na,-1,ms\n", "is negative"),
        ('{"context": {},\n"benchmarks": [\n{"name": "a", "real_time": 1', "cut short"),
        ('{"context": {},\n"benchmarks": [\n{"name": "a", "real_time": "x"}]}', "file:3:"),
        ('{"a":' * 20000, "nested more than 32"),
        ("BenchmarkA 10 5 ns/op\nBenchmarkB 10 5", "file:2: a value has no unit"),
        ("5,,cycles\n7,,faults,100,100.00\n", "file:1: this line starts as a count"),
        ("Running 1s test @ u\n 5 requests in 1s,\n", "has no last line"),
        (" Performance counter stats for 'a':\n 5 cycles\n", "cut short"),
        ('{"schema": "perfward.export/2"}', "Upgrade perfward"),
        ('{"metadata": {"catch2-version": "3.16.0"}}', "Run the program with -r xml"),
        ("Benchmark Mode Cnt Score Error Units\n", "Run JMH with -rf json"),
        ("test result: ok. 1 passed; 0 measured\n", "what `cargo bench` prints"),
        ('{"full_id": "a"}', "Import Criterion's whole folder"),
        ("title;name;unit;batch;elapsed\na;b;op;1,000;5\n", "--decimal comma"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_names_its_fault_and_nothing_is_stored(text, message):
    assert message in import_text(text, RESULTS / "table.csv", status=2).stderr
    assert not Path(".perfward").exists()


def test_a_total_is_no_benchmark_and_a_near_name_is_pointed_out():
    said = import_text("benchmark,value\ntotal,1\nsort,2\nSort,4\nTotal,7\n").stdout
    assert "line 5 is a total" in said and 'line 4, "Sort" is nearly' in said
    assert list(stored_values().values()) == [1, 2, 4]


@pytest.mark.parametrize("name", ["perf.csv", "likwid.csv"])
@pytest.mark.parametrize("style", [{"quoting": csv.QUOTE_ALL}, {"delimiter": "\t"}])
def test_a_tools_csv_may_have_been_through_a_spreadsheet(name, style):
    saved = io.StringIO()
    csv.writer(saved, **style).writerows(csv.reader((RESULTS / name).read_text().splitlines()))
    import_text(saved.getvalue())
    assert stored_values() == pytest.approx({k: v for k, v in EXPECTED[name].items() if v})


def test_flags_settle_what_a_file_leaves_open():
    text = "benchmark;value;date\na;1.234;01/02/2024\n"
    import_text(text, "--decimal", "comma", "--dates", "mdy", "--better", "higher")
    assert query("SELECT value, measured_at FROM results") == [(1234, "2024-01-02T00:00:00Z")]
    assert document("history")["series"][0]["better"] == "higher"


def test_a_file_past_the_limit_is_refused_unread():
    with Path("huge").open("w") as file:
        file.truncate((1 << 30) + 1)
    assert "larger than the limit" in perfward("import", "huge", status=2).stderr


def test_repetitions_are_kept_and_summaries_stay_summaries():
    perfward("import", RESULTS / "google.json", RESULTS / "perf-repeated.txt")
    assert [s[0] for s in stored_samples("changing/64", "time")[0]] == [1e3 * x for x in GOOGLE]
    assert stored_samples("repeated/repeats:4/manual_time", "time") == [[]]
    assert query(
        "SELECT sample_count, standard_error, length(samples) FROM series WHERE value = 12629000"
    ) == [(5, pytest.approx(173000, rel=0.001), 0)]
    assert query("SELECT state, reason FROM outcomes WHERE benchmark = 'erring'") == [
        ("failed", "no device")
    ]


def test_old_google_files_and_numbers_that_json_lacks():
    rows = [f'{{"name": "a_{kind}", "real_time": {x}}}' for kind, x in (("mean", 5), ("stddev", 1))]
    rows += ['{"name": "by_mean", "real_time": 7, "odd": -NaN, "far": inf}', '{"name": "b_BigO"}']
    import_text(f'{{"benchmarks": [{",".join(rows)}]}}')
    assert stored_values() == {("a", "time"): 5, ("by_mean", "time"): 7}


def test_a_file_belongs_to_the_commit_that_is_named_or_checked_out(priced):
    head = priced.commit("Second")
    perfward("import", RESULTS / "wrk.txt")
    perfward("import", RESULTS / "wrk.txt", "--commit", "HEAD~")
    perfward("import", RESULTS / "vegeta.json")
    rows = query("SELECT DISTINCT commit_id, benchmark FROM results")
    assert set(rows) == {
        (head, "wrk/test_sum.py"),
        (priced.first, "wrk/test_sum.py"),
        (None, "vegeta"),
    }
    assert (
        "unknown revision"
        in perfward("import", RESULTS / "wrk.txt", "--commit", "x", status=2).stderr
    )


def compare_texts(old, new, *flags, status):
    Path("old").write_text(old)
    Path("new").write_text(new)
    return report("compare", "--files", "old", "new", *flags, status=status)


def table(unit, *values):
    return "benchmark,value,unit\n" + "".join(f"a,{value},{unit}\n" for value in values)


def test_files_are_compared_across_units_and_say_what_they_leave_out():
    found = compare_texts(
        table("ms", 1, 1.01, 0.99, 1), table("us", 1100, 1110, 1090, 1100), status=1
    )
    assert found.metric("time")["change"] == pytest.approx(0.1)
    assert "leave out any drift" in found["notes"][0] and "drift" not in found.metric("time")
    assert report("report", status=1).verdicts() == {"a": "regressed"}


def test_too_few_samples_show_the_change_and_no_verdict():
    found = compare_texts(table("ms", 1), table("ms", 2), status=3)
    assert (found.benchmark()["verdict"], found.metric("time")["change"]) == ("inconclusive", 1)
    assert found.metric("time")["interval"] is None


def test_with_no_time_the_main_metric_gates_in_its_own_direction():
    fast, slow = table("req/s", 100, 101, 99, 100), table("req/s", 50, 51, 49, 50)
    assert compare_texts(fast, slow, status=1).metric("items_per_second")["gates"]
    assert compare_texts(slow, fast, status=0)["verdict"] == "improved"


def test_summaries_are_tested_as_welch_would():
    def summary(mean, sd, rounds):
        stats = {"mean": mean, "stddev": sd, "rounds": rounds}
        return json.dumps({"benchmarks": [{"name": "a", "stats": stats}]})

    found = compare_texts(summary(1, 0.1, 100), summary(1.2, 0.12, 100), status=1).metric("time")
    # The logarithm's error is sqrt(2) * 1%, and Student's t for 198 degrees of freedom is 1.972.
    assert found["interval"] == pytest.approx([0.16700, 0.23394], abs=1e-4)


def test_units_that_do_not_convert_are_refused():
    Path("old").write_text("benchmark,metric,value,unit\na,x,1,ms\n")
    Path("new").write_text("benchmark,metric,value,unit\na,x,1,MB\n")
    assert "cannot be converted" in perfward("compare", "--files", "old", "new", status=2).stderr


def test_a_cell_with_no_usable_number_is_named_and_not_counted():
    rows = ["a,1,ms", "a,#DIV/0!,ms", "b,inf,ms", "c,1e999,ms"]
    Path("h.csv").write_text("\n".join(["benchmark,value,unit", *rows]))
    said = perfward("import", "h.csv").stdout
    assert "1 result of no commit" in said and "2 with no value" in said
    assert '"#DIV/0!" for a on line 3, "inf" for b on line 4, "inf" for c on line 5' in said
    assert "Stored 1 new result." in said
    again = document("import", "h.csv")
    assert again["added"] == 0 and again["files"][0]["results"] == 1
