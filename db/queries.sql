-- Every statement that perfward runs, each under the name that the code asks for.

-- name: identify
SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master),
       EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'parcel')
FROM pragma_application_id, pragma_user_version;

-- name: begin_write
BEGIN IMMEDIATE;

-- name: begin_read
BEGIN;

-- name: commit
COMMIT;

-- name: rollback
ROLLBACK;

-- name: add_machine
INSERT OR IGNORE INTO machines (name, cpu, arch, cpus) VALUES (?, ?, ?, nullif(?, 0));

-- name: add_run
INSERT INTO runs (uid, commit_id, dirty, label, subject, date, against, imported, machine_id, host,
                  os, kernel, memory_bytes, virtual, compiler, build_flags, measured_at)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, (SELECT id FROM machines WHERE name = ?), ?, ?, ?, nullif(?, 0),
        ?, ?, ?, ?);

-- name: run_by_uid
SELECT id FROM runs WHERE uid = ?;

-- name: outcome_by_name
SELECT id FROM outcomes WHERE run_id = ? AND benchmark = ?;

-- name: benchmark_by_name
SELECT id FROM benchmarks WHERE name = ?;

-- name: add_benchmark
INSERT INTO benchmarks (name) VALUES (?);

-- name: add_method
INSERT INTO methods (run_id, kind, state, pairing, layout_not_varied, interleave, interleave_reason,
                     identical)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: add_metric
INSERT INTO metrics (method_id, metric, unit, better, source, event, unavailable, harmonic)
VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: add_outcome
INSERT INTO outcome_rows (run_id, benchmark_id, method_id, reason, output, warnings, look, layouts,
                          loop_removed, iterations, slices, discarded, lost_ns, spent_ns)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: add_series
INSERT INTO series_rows (metric_id, benchmark_id, outcome_id, value, standard_error, sample_count,
                         effect, effect_error, effect_df, samples)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: add_region
INSERT INTO regions (outcome_id, benchmark, parent, overhead_ns, counted_share) VALUES (?, ?, ?, ?, ?);

-- name: add_thread_figure
INSERT INTO thread_figures (outcome_id, rank, thread, metric, value)
VALUES (?, nullif(?, -1), ?, ?, ?);

-- name: add_profile
INSERT INTO profiles (outcome_id, profile, culprits_note, same_cause) VALUES (?, ?, ?, ?);

-- name: add_culprit
INSERT INTO culprits (outcome_id, function, file, line, added_ns, waiting, touched, metric, added,
                      path, kinds, hunk, lines, base_code, head_code)
VALUES (?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: add_comparison
INSERT INTO comparisons (uid, mode, base_run, head_run, tests, interrupted, notes, warnings,
                         acceptances, selection, shard, shards, suite, excuses_base, no_base,
                         checkout_ns, build_ns, link_ns, measure_ns, explain_ns, not_run, baseline)
VALUES (?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: add_match
INSERT INTO matches (comparison_id, base_outcome, head_outcome, drift_sd, drift_runs, incomparable,
                     changed_functions)
VALUES (?, nullif(?, 0), nullif(?, 0), ?, ?, ?, ?);

-- name: add_setting
INSERT INTO settings (comparison_id, glob, name, value) VALUES (?, ?, ?, ?);

-- name: run
SELECT uid, commit_id, dirty, label, subject, date, against, imported, machines.name, host, os,
       kernel, memory_bytes, virtual, compiler, build_flags, measured_at, cpu, arch, cpus
FROM runs JOIN machines ON machines.id = runs.machine_id WHERE runs.id = ?;

-- name: outcome
SELECT benchmark, kind, state, pairing, layout_not_varied, interleave, interleave_reason, identical,
       reason, output, warnings, look, layouts, loop_removed, iterations, slices, discarded,
       lost_ns, spent_ns
FROM outcomes WHERE id = ?;

-- name: series
SELECT metric, unit, better, source, event, unavailable, harmonic, value, standard_error,
       sample_count, effect, effect_error, effect_df, samples
FROM series WHERE outcome_id = ? ORDER BY metric_id;

-- name: region
SELECT benchmark, parent, overhead_ns, counted_share FROM regions WHERE outcome_id = ?;

-- name: thread_figures
SELECT coalesce(rank, -1), thread, metric, value
FROM thread_figures WHERE outcome_id = ? ORDER BY id;

-- name: profile
SELECT profile, culprits_note, same_cause FROM profiles WHERE outcome_id = ?;

-- name: culprits
SELECT function, file, line, added_ns, waiting, touched, metric, added,
       path, kinds, hunk, lines, base_code, head_code
FROM culprits WHERE outcome_id = ? ORDER BY id;

-- name: comparison
SELECT mode, base_run, head_run, tests, interrupted, notes, warnings, acceptances, selection, shard,
       shards, suite, excuses_base, no_base,
       checkout_ns, build_ns, link_ns, measure_ns, explain_ns, not_run,
       (SELECT id FROM comparisons AS pinned WHERE pinned.uid = comparisons.baseline)
FROM comparisons WHERE id = ?;

-- Of each shard, the finished one if there is one, and the latest.
-- name: shards
SELECT shard, id FROM comparisons WHERE suite = ? ORDER BY shard, interrupted, uid DESC;

-- name: matches
SELECT base_outcome, head_outcome, drift_sd, drift_runs, incomparable, changed_functions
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
AND mode != 'baseline'
ORDER BY base_run IS NULL AND no_base IS NULL, comparisons.uid DESC LIMIT 1;

-- name: benchmark_names
SELECT name FROM benchmarks;

-- name: is_measured
SELECT 1 FROM runs
JOIN machines ON machines.id = runs.machine_id
JOIN comparisons ON head_run = runs.id
WHERE commit_id = ? AND NOT dirty AND machines.name = ? AND mode != 'stored' AND NOT interrupted
  AND (selection IS ? OR selection IS ?) AND (build_flags IS NULL OR build_flags IS ?);

-- name: commits_starting
SELECT DISTINCT commit_id FROM runs WHERE commit_id >= ?1 AND commit_id < ?1 || 'g'
ORDER BY commit_id LIMIT 2;

-- name: outcomes_of_commit
SELECT outcomes.id, run_id
FROM runs JOIN outcome_rows AS outcomes ON run_id = runs.id
WHERE commit_id = ? AND NOT dirty
ORDER BY measured_at DESC, CASE WHEN imported THEN runs.id END DESC, uid DESC, outcomes.id;

-- name: outcomes_of_run
SELECT id FROM outcome_rows WHERE run_id = ? ORDER BY id;

-- The latest times of a benchmark on one machine, but for two outcomes. The two sides of a
-- comparison ran at the same moment, so they have the same pairing.
-- name: recent_times
SELECT value, CASE WHEN dirty THEN NULL ELSE commit_id END, pairing
FROM runs INDEXED BY runs_by_time
CROSS JOIN methods ON run_id = runs.id
CROSS JOIN metrics ON method_id = methods.id
CROSS JOIN series_rows ON metric_id = metrics.id
WHERE benchmark_id = (SELECT id FROM benchmarks WHERE name = ?)
  AND machine_id = (SELECT id FROM machines WHERE name = ?) AND compiler IS ?
  AND outcome_id NOT IN (?, ?) AND commit_id IS NOT NULL AND metric = 'time' AND value > 0
  AND (NOT identical OR (SELECT spent_ns FROM outcome_rows WHERE id = outcome_id) > 0)
ORDER BY measured_at DESC, uid DESC LIMIT 80;

-- Imported rows that have no date keep the order that they came in.
-- name: all_runs
SELECT id FROM runs ORDER BY date, CASE WHEN imported THEN id END, measured_at, uid;

-- name: benchmarks
SELECT id, name FROM benchmarks ORDER BY name;

-- name: tests_of_runs
SELECT head_run, min(tests) FROM comparisons GROUP BY head_run;

-- name: failures
SELECT methods.run_id, benchmark_id, coalesce(reason, 'no reason was stored')
FROM methods CROSS JOIN outcome_rows ON outcome_rows.run_id = methods.run_id AND method_id = methods.id
WHERE state = 'failed';

-- The third column is equal for metrics that are alike.
-- name: available_metrics
SELECT id, run_id,
       beside_time || quote(metric) || quote(unit) || better || quote(source) || quote(event),
       beside_time, metric, unit, better, source, event, unavailable, harmonic
FROM (SELECT metrics.*, run_id,
             method_id IN (SELECT method_id FROM metrics WHERE metric = 'time') AS beside_time
      FROM metrics CROSS JOIN methods ON methods.id = method_id)
WHERE unavailable IS NULL ORDER BY id;

-- name: readings
SELECT benchmark_id, value, standard_error, sample_count, effect, effect_error, effect_df
FROM series_rows WHERE metric_id = ? AND benchmark_id BETWEEN ? AND ? AND value IS NOT NULL;

-- name: start_pruning
CREATE TEMP TABLE IF NOT EXISTS pruning (run_id INTEGER PRIMARY KEY);

-- name: choose_old_runs
INSERT INTO pruning SELECT id FROM runs WHERE NOT pruned AND measured_at < ?;

-- name: vacuum
VACUUM;

-- name: quick_check
PRAGMA quick_check(1);

-- name: skip_journal
PRAGMA journal_mode = OFF;

-- name: skip_syncing
PRAGMA synchronous = OFF;

-- name: forbid_writing
PRAGMA query_only = 1;

-- name: attach
ATTACH ? AS other;

-- name: detach
DETACH other;

-- Runs are numbered from 1, and never deleted.
-- name: count_runs
SELECT max(id) FROM main.runs;

-- name: is_pulled
SELECT 1 FROM pulled WHERE blob = ?;

-- name: add_pulled
INSERT OR IGNORE INTO main.pulled (blob) VALUES (?);

-- name: tables
SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name;

-- For each column: the table whose ids it holds, and whether it is the name that rows are known by.
-- name: keys_of_table
SELECT CASE WHEN columns.name = 'id' THEN ?1
            ELSE (SELECT "table" FROM pragma_foreign_key_list(?1) WHERE "from" = columns.name) END,
       columns.name = 'name' AND cid = 1
FROM pragma_table_info(?1) AS columns ORDER BY cid;

-- An archive's one table. Its name is part of the stored format.
-- name: make_archive
CREATE TABLE parcel (name TEXT NOT NULL, count INTEGER NOT NULL, columns BLOB NOT NULL);

-- name: add_block
INSERT INTO parcel (name, count, columns) VALUES (?, ?, ?);

-- name: blocks
SELECT name, count, columns FROM parcel ORDER BY rowid;
