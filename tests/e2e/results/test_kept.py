"""What a result says of how it was measured survives `report`, `merge` and `export`."""

from support import LOOSE, perfward, query, report

HOW = """SELECT interleave, interleave_reason, harmonic
FROM outcomes JOIN series ON outcome_id = outcomes.id"""


def test_how_a_benchmark_was_measured_is_kept_everywhere():
    perfward("compare", "--cmd", "true", "true", *LOOSE, "--metrics", "time", "--budget", "1s")
    query("UPDATE methods SET interleave = 'whole', interleave_reason = 'it takes a lock'")
    query("UPDATE metrics SET harmonic = 1")
    perfward("merge", "--db", "merged.db", ".perfward/results.db")
    found = report("report", "--db", "merged.db").benchmark()
    assert (found["interleave"], found["interleave_reason"]) == ("whole", "it takes a lock")
    perfward("export", "--db", "merged.db", "--json", "all.json")
    perfward("import", "--db", "imported.db", "all.json")
    assert set(query(HOW, db="imported.db")) == {("whole", "it takes a lock", 1)}
