-- Makes a run for each row of `commits` from run 1. Values get 1% of noise, and a step of 5% in
-- about one commit of 2,000.
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -500000;
BEGIN;
CREATE TEMP TABLE first_outcomes AS SELECT * FROM outcomes;
CREATE TEMP TABLE first_series AS SELECT * FROM series;

INSERT INTO runs (id, uid, commit_id, dirty, label, date, imported, machine_id, memory_bytes,
                  virtual, compiler, measured_at)
SELECT 1 + number, commits.id, commits.id, 0, commits.id, moment, 0, machine_id, memory_bytes,
       virtual, compiler, moment
FROM (SELECT *, strftime('%Y-%m-%dT%H:%M:%SZ', 1700000000 + 3600 * number, 'unixepoch') AS moment
      FROM commits) AS commits
CROSS JOIN (SELECT * FROM runs WHERE id = 1);

INSERT INTO outcomes
SELECT 1000 * number + first.id, 1 + number, benchmark, kind, state, reason, output, warnings,
       substr(commits.id, 9), look, layouts, layout_not_varied, loop_removed, iterations, slices,
       discarded, lost_ns, spent_ns
FROM commits CROSS JOIN first_outcomes AS first;

INSERT INTO series (outcome_id, metric, unit, better, source, event, unavailable, value,
                    standard_error, sample_count, samples)
SELECT 1000 * number + outcome_id, metric, unit, better, source, event, unavailable,
       value * (1 + 0.05 * ((number + 37 * outcome_id) / 2000 % 2) +
                (random() % 1000 + random() % 1000 + random() % 1000) / 1e5),
       standard_error, sample_count, samples
FROM commits CROSS JOIN first_series;
COMMIT;
