-- Copies from the attached database `other` whatever the main one lacks. Runs and comparisons are
-- known by their uids, and an outcome by its run and its benchmark. prune.sql follows it.

INSERT OR IGNORE INTO main.machines (name, cpu, arch, cpus)
SELECT name, cpu, arch, cpus FROM other.machines;

INSERT INTO main.runs (uid, commit_id, dirty, label, subject, date, against, imported, machine_id,
                       host, os, kernel, memory_bytes, virtual, compiler, build_flags, measured_at,
                       pruned)
SELECT uid, commit_id, dirty, label, subject, date, against, imported, ours.id,
       host, os, kernel, memory_bytes, virtual, compiler, build_flags, measured_at, pruned
FROM other.runs AS run
JOIN other.machines AS theirs ON theirs.id = run.machine_id
JOIN main.machines AS ours ON ours.name = theirs.name
WHERE NOT EXISTS (SELECT 1 FROM main.runs WHERE uid = run.uid)
ORDER BY run.id;

CREATE TEMP TABLE IF NOT EXISTS run_ids (theirs INTEGER PRIMARY KEY, ours INTEGER, pruned INTEGER);
INSERT INTO run_ids
SELECT theirs.id, ours.id, theirs.pruned OR ours.pruned
FROM other.runs AS theirs CROSS JOIN main.runs AS ours ON ours.uid = theirs.uid;

INSERT OR IGNORE INTO main.benchmarks (name) SELECT name FROM other.benchmarks ORDER BY id;
CREATE TEMP TABLE IF NOT EXISTS benchmark_ids (theirs INTEGER PRIMARY KEY, ours INTEGER);
INSERT INTO benchmark_ids
SELECT theirs.id, ours.id
FROM other.benchmarks AS theirs CROSS JOIN main.benchmarks AS ours ON ours.name = theirs.name;

-- New rows are numbered on from the last, in the order that they had.
CREATE TEMP TABLE IF NOT EXISTS outcome_ids (theirs INTEGER PRIMARY KEY, ours INTEGER, is_new INTEGER);
INSERT INTO outcome_ids
SELECT outcome.id, min(known.id), 0
FROM other.outcome_rows AS outcome
CROSS JOIN run_ids ON run_ids.theirs = outcome.run_id
CROSS JOIN benchmark_ids ON benchmark_ids.theirs = outcome.benchmark_id
CROSS JOIN main.outcome_rows AS known
    ON known.run_id = run_ids.ours AND known.benchmark_id = benchmark_ids.ours
GROUP BY outcome.id;
INSERT INTO outcome_ids
SELECT id, (SELECT coalesce(max(id), 0) FROM main.outcome_rows) + row_number() OVER (ORDER BY id), 1
FROM other.outcome_rows WHERE id NOT IN (SELECT theirs FROM outcome_ids);

CREATE TEMP TABLE IF NOT EXISTS method_ids (theirs INTEGER PRIMARY KEY, ours INTEGER);
INSERT INTO method_ids
SELECT id, (SELECT coalesce(max(id), 0) FROM main.methods) + row_number() OVER (ORDER BY id)
FROM other.methods
WHERE id IN (SELECT method_id FROM outcome_ids JOIN other.outcome_rows ON id = theirs WHERE is_new);

CREATE TEMP TABLE IF NOT EXISTS metric_ids (theirs INTEGER PRIMARY KEY, ours INTEGER);
INSERT INTO metric_ids
SELECT id, (SELECT coalesce(max(id), 0) FROM main.metrics) + row_number() OVER (ORDER BY id)
FROM other.metrics WHERE method_id IN (SELECT theirs FROM method_ids);

INSERT INTO main.methods (id, run_id, kind, state, pairing, layout_not_varied, interleave,
                          interleave_reason, identical)
SELECT ours, (SELECT ours FROM run_ids WHERE theirs = run_id), kind, state, pairing,
       layout_not_varied, interleave, interleave_reason, identical
FROM method_ids CROSS JOIN other.methods ON id = theirs;

INSERT INTO main.metrics (id, method_id, metric, unit, better, source, event, unavailable, harmonic)
SELECT ours, (SELECT ours FROM method_ids WHERE theirs = method_id), metric, unit, better, source,
       event, unavailable, harmonic
FROM metric_ids CROSS JOIN other.metrics ON id = theirs;

INSERT INTO main.outcome_rows (id, run_id, benchmark_id, method_id, reason, output, warnings, look,
                               layouts, loop_removed, iterations, slices, discarded, lost_ns,
                               spent_ns)
SELECT ours, (SELECT ours FROM run_ids WHERE theirs = run_id),
       (SELECT ours FROM benchmark_ids WHERE theirs = benchmark_id),
       (SELECT ours FROM method_ids WHERE theirs = method_id), reason, output, warnings, look,
       layouts, loop_removed, iterations, slices, discarded, lost_ns, spent_ns
FROM outcome_ids CROSS JOIN other.outcome_rows ON id = theirs WHERE is_new;

INSERT INTO main.series_rows (metric_id, benchmark_id, outcome_id, value, standard_error,
                              sample_count, effect, effect_error, effect_df, samples)
SELECT metric_ids.ours, (SELECT ours FROM benchmark_ids WHERE theirs = benchmark_id),
       outcome_ids.ours, value, standard_error, sample_count, effect, effect_error, effect_df, samples
FROM metric_ids
CROSS JOIN other.series_rows ON metric_id = metric_ids.theirs
CROSS JOIN outcome_ids ON outcome_ids.theirs = outcome_id WHERE is_new;

INSERT INTO main.regions (outcome_id, benchmark, parent, overhead_ns, counted_share)
SELECT ours, benchmark, parent, overhead_ns, counted_share
FROM other.regions JOIN outcome_ids ON theirs = outcome_id WHERE is_new;

INSERT INTO main.thread_figures (outcome_id, rank, thread, metric, value)
SELECT ours, rank, thread, metric, value
FROM other.thread_figures JOIN outcome_ids ON theirs = outcome_id WHERE is_new ORDER BY id;

INSERT INTO main.profiles (outcome_id, profile, culprits_note, same_cause)
SELECT ours, profile, culprits_note, same_cause
FROM other.profiles JOIN outcome_ids ON theirs = outcome_id WHERE is_new;

INSERT INTO main.culprits (outcome_id, function, file, line, added_ns, waiting, touched, metric, added,
                           path, kinds, hunk, lines, base_code, head_code)
SELECT ours, function, file, line, added_ns, waiting, touched, metric, added,
       path, kinds, hunk, lines, base_code, head_code
FROM other.culprits JOIN outcome_ids ON theirs = outcome_id WHERE is_new ORDER BY id;

-- What either has pruned is pruned, so that the order of merging makes no difference.
INSERT INTO pruning SELECT ours FROM run_ids WHERE pruned;

CREATE TEMP TABLE IF NOT EXISTS comparison_ids (theirs INTEGER PRIMARY KEY, uid TEXT NOT NULL, ours INTEGER);
INSERT INTO comparison_ids (theirs, uid)
SELECT id, uid FROM other.comparisons AS comparison
WHERE NOT EXISTS (SELECT 1 FROM main.comparisons WHERE uid = comparison.uid);

INSERT INTO main.comparisons (uid, mode, base_run, head_run, tests, interrupted, notes, warnings,
                              acceptances, selection, shard, shards, suite, excuses_base, no_base,
                              baseline, checkout_ns, build_ns, link_ns, measure_ns, explain_ns,
                              not_run)
SELECT uid, mode, (SELECT ours FROM run_ids WHERE theirs = base_run),
       (SELECT ours FROM run_ids WHERE theirs = head_run), tests, interrupted, notes, warnings,
       acceptances, selection, shard, shards, suite, excuses_base, no_base, baseline,
       checkout_ns, build_ns, link_ns, measure_ns, explain_ns, not_run
FROM other.comparisons WHERE id IN (SELECT theirs FROM comparison_ids) ORDER BY id;
UPDATE comparison_ids SET ours = (SELECT id FROM main.comparisons WHERE uid = comparison_ids.uid);

INSERT INTO main.matches (comparison_id, base_outcome, head_outcome, drift_sd, drift_runs,
                          incomparable, changed_functions)
SELECT ours, (SELECT ours FROM outcome_ids WHERE theirs = base_outcome),
       (SELECT ours FROM outcome_ids WHERE theirs = head_outcome), drift_sd, drift_runs,
       incomparable, changed_functions
FROM other.matches JOIN comparison_ids ON theirs = comparison_id ORDER BY id;

INSERT INTO main.settings (comparison_id, glob, name, value)
SELECT ours, glob, name, value
FROM other.settings JOIN comparison_ids ON theirs = comparison_id ORDER BY id;

INSERT OR IGNORE INTO main.pulled (blob) SELECT blob FROM other.pulled;

DELETE FROM run_ids;
DELETE FROM benchmark_ids;
DELETE FROM outcome_ids;
DELETE FROM method_ids;
DELETE FROM metric_ids;
DELETE FROM comparison_ids;
