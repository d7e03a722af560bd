-- Every statement that perfward runs, each under the name that the code asks for.

-- name: identify
SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
FROM pragma_application_id, pragma_user_version;

-- name: begin_write
BEGIN IMMEDIATE;

-- name: commit
COMMIT;

-- name: rollback
ROLLBACK;

-- name: add_machine
INSERT OR IGNORE INTO machines (name, cpu, arch, cpus) VALUES (?, ?, ?, ?);

-- name: add_run
INSERT INTO runs (commit_id, dirty, label, subject, machine_id, host, os, kernel, memory_bytes,
                  is_virtual, compiler, measured_at)
VALUES (?, ?, ?, ?, (SELECT id FROM machines WHERE name = ?), ?, ?, ?, ?, ?, ?, ?);

-- name: add_outcome
INSERT INTO outcomes (run_id, benchmark, kind, state, reason, output, warnings, pairing, look,
                      layouts, layout_note, loop_removed, iterations, slices, discarded, lost_ns,
                      spent_ns)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: add_series
INSERT INTO series (outcome_id, metric, unit, higher_is_better, source, event, unavailable, value,
                    samples)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: add_comparison
INSERT INTO comparisons (mode, base_run, head_run, tests, interrupted, notes)
VALUES (?, nullif(?, 0), ?, ?, ?, ?);

-- name: add_match
INSERT INTO matches (comparison_id, base_outcome, head_outcome, drift_sd, drift_runs, incomparable)
VALUES (?, nullif(?, 0), nullif(?, 0), ?, ?, ?);

-- name: add_setting
INSERT INTO settings (comparison_id, glob, name, value) VALUES (?, ?, ?, ?);

-- name: run
SELECT commit_id, dirty, label, subject, machines.name, cpu, arch, cpus, host, os, kernel,
       memory_bytes, is_virtual, compiler, measured_at
FROM runs JOIN machines ON machines.id = runs.machine_id
WHERE runs.id = ?;

-- name: outcome
SELECT benchmark, kind, state, reason, output, warnings, pairing, look, layouts, layout_note,
       loop_removed, iterations, slices, discarded, lost_ns, spent_ns
FROM outcomes WHERE id = ?;

-- name: series
SELECT metric, unit, higher_is_better, source, event, unavailable, samples
FROM series WHERE outcome_id = ? ORDER BY id;

-- name: comparison
SELECT mode, base_run, head_run, tests, interrupted, notes FROM comparisons WHERE id = ?;

-- name: matches
SELECT base_outcome, head_outcome, drift_sd, drift_runs, incomparable
FROM matches WHERE comparison_id = ? ORDER BY id;

-- name: settings
SELECT glob, name, value FROM settings WHERE comparison_id = ? ORDER BY id;

-- name: latest_comparison
SELECT comparisons.id
FROM comparisons
JOIN runs AS head ON head.id = head_run
LEFT JOIN runs AS base ON base.id = base_run
WHERE (?1 IS NULL OR (base.commit_id = ?1 AND NOT base.dirty))
  AND (?2 IS NULL OR (head.commit_id = ?2 AND NOT head.dirty))
ORDER BY base_run IS NULL, comparisons.id DESC LIMIT 1;

-- name: commits_starting
SELECT DISTINCT commit_id FROM runs WHERE commit_id >= ?1 AND commit_id < ?1 || 'g' LIMIT 2;

-- name: outcomes_of_commit
SELECT outcomes.id, run_id
FROM runs JOIN outcomes ON outcomes.run_id = runs.id
WHERE commit_id = ? AND NOT dirty
ORDER BY runs.id DESC, outcomes.id;

-- The latest times of a benchmark on one machine, but for two outcomes. The two sides of a
-- comparison ran at the same moment, so they have the same pairing.
-- name: past_times
SELECT series.value, CASE WHEN dirty THEN NULL ELSE commit_id END, pairing
FROM outcomes INDEXED BY outcomes_by_benchmark
JOIN runs ON runs.id = outcomes.run_id
JOIN machines ON machines.id = runs.machine_id
JOIN series ON series.outcome_id = outcomes.id
WHERE benchmark = ? AND machines.name = ? AND compiler IS ? AND outcomes.id NOT IN (?, ?)
  AND commit_id IS NOT NULL AND metric = 'time' AND value > 0
ORDER BY outcomes.id DESC LIMIT 80;
