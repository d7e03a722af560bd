-- The steps from format version 1, which is schema.sql, to today's.
--
-- A step starts with a line that has two dashes, a space, "version", a colon, a space and the
-- version that it leads to. All that a file lacks run in one transaction. A step that has been
-- released never changes, and tests/compat gets a database of each released version.

-- version: 2
-- What the outcomes of a run have in common is kept once, and samples are packed. `outcomes` and
-- `series` become views with the columns that they had. open.c defines digest() and repacked().
ALTER TABLE runs ADD COLUMN build_flags TEXT;
-- Nothing uses this column. It stays because the step has been released.
ALTER TABLE comparisons ADD COLUMN first_format INTEGER NOT NULL DEFAULT 1;
-- Where its wall time went, or 0.
ALTER TABLE comparisons ADD COLUMN checkout_ns REAL NOT NULL DEFAULT 0;
ALTER TABLE comparisons ADD COLUMN build_ns REAL NOT NULL DEFAULT 0;
ALTER TABLE comparisons ADD COLUMN link_ns REAL NOT NULL DEFAULT 0;
ALTER TABLE comparisons ADD COLUMN measure_ns REAL NOT NULL DEFAULT 0;
ALTER TABLE comparisons ADD COLUMN explain_ns REAL NOT NULL DEFAULT 0;
-- A culprit that added to a count and not to the time, and how much.
ALTER TABLE culprits ADD COLUMN metric TEXT;
ALTER TABLE culprits ADD COLUMN added REAL NOT NULL DEFAULT 0;
DROP VIEW results;
-- Other tables' references follow the name.
ALTER TABLE outcomes RENAME TO outcome_rows;

CREATE TABLE benchmarks (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

-- One way in which outcomes of a run were measured.
CREATE TABLE methods (
    id                INTEGER PRIMARY KEY,
    run_id            INTEGER NOT NULL REFERENCES runs,
    kind              TEXT NOT NULL,
    state             TEXT NOT NULL CHECK (state IN ('measured', 'failed', 'skipped')),
    pairing           TEXT,
    layout_not_varied TEXT,
    interleave        TEXT, -- how the sides took turns: slices or whole
    interleave_reason TEXT,
    identical         INTEGER NOT NULL
);

-- The metrics that all outcomes of a method have, in order.
CREATE TABLE metrics (
    id          INTEGER PRIMARY KEY,
    method_id   INTEGER NOT NULL REFERENCES methods,
    metric      TEXT NOT NULL,
    unit        TEXT NOT NULL,
    better      TEXT NOT NULL,
    source      TEXT NOT NULL,
    event       TEXT,
    unavailable TEXT,
    harmonic    INTEGER NOT NULL -- a rate whose value is the harmonic mean of its samples
);

CREATE TABLE new_outcome_rows (
    id           INTEGER PRIMARY KEY,
    run_id       INTEGER NOT NULL REFERENCES runs,
    benchmark_id INTEGER NOT NULL REFERENCES benchmarks,
    method_id    INTEGER NOT NULL REFERENCES methods,
    reason       TEXT,
    output       TEXT,
    warnings     TEXT NOT NULL,
    look         INTEGER NOT NULL,
    layouts      INTEGER NOT NULL,
    loop_removed INTEGER NOT NULL,
    iterations   INTEGER NOT NULL,
    slices       INTEGER NOT NULL,
    discarded    INTEGER NOT NULL,
    lost_ns      REAL NOT NULL,
    spent_ns     REAL NOT NULL
);

-- Those series that have a value. A run only adds to the end, and one metric of all its benchmarks
-- lies together, which is how history reads it. sample_codec.h gives the form of the samples.
CREATE TABLE series_rows (
    metric_id      INTEGER NOT NULL REFERENCES metrics,
    benchmark_id   INTEGER NOT NULL REFERENCES benchmarks,
    outcome_id     INTEGER NOT NULL REFERENCES outcome_rows,
    value          REAL,
    standard_error REAL,
    sample_count   INTEGER NOT NULL,
    effect         REAL,
    effect_error   REAL,
    effect_df      REAL,
    samples        BLOB NOT NULL,
    PRIMARY KEY (metric_id, benchmark_id, outcome_id)
) WITHOUT ROWID;

INSERT OR IGNORE INTO benchmarks (name) SELECT benchmark FROM outcome_rows ORDER BY id;

-- The first outcome of each method gives it its id and its metrics.
CREATE TEMP TABLE likenesses (id INTEGER PRIMARY KEY, run_id INTEGER, likeness INTEGER);
INSERT INTO likenesses
SELECT id, run_id,
       digest(quote(kind) || state || quote(pairing) || quote(layout_not_varied) || quote((
           SELECT group_concat(quote(metric) || quote(unit) || better || quote(source) ||
                               quote(event) || quote(unavailable))
           FROM (SELECT * FROM series WHERE outcome_id = outcome_rows.id ORDER BY id))))
FROM outcome_rows;
CREATE INDEX temp.likenesses_by_run ON likenesses (run_id, likeness);

INSERT INTO methods
SELECT id, run_id, kind, state, pairing, layout_not_varied, NULL, NULL, 0
FROM outcome_rows WHERE id IN (SELECT min(id) FROM likenesses GROUP BY run_id, likeness);
CREATE INDEX methods_by_run ON methods (run_id);

INSERT INTO metrics (method_id, metric, unit, better, source, event, unavailable, harmonic)
SELECT methods.id, metric, unit, better, source, event, unavailable, 0
FROM methods CROSS JOIN series ON outcome_id = methods.id ORDER BY methods.id, series.id;
CREATE INDEX metrics_by_method ON metrics (method_id);

INSERT INTO new_outcome_rows
SELECT old.id, old.run_id, (SELECT id FROM benchmarks WHERE name = benchmark),
       (SELECT min(id) FROM likenesses WHERE run_id = own.run_id AND likeness = own.likeness),
       reason, output, warnings, look, layouts, loop_removed, iterations, slices, discarded,
       lost_ns, spent_ns
FROM outcome_rows AS old JOIN likenesses AS own ON own.id = old.id;
DROP TABLE likenesses;
DROP TABLE outcome_rows;
ALTER TABLE new_outcome_rows RENAME TO outcome_rows;
CREATE INDEX outcomes_by_run ON outcome_rows (run_id, benchmark_id);

INSERT INTO series_rows
SELECT metrics.id, benchmark_id, outcome_id, value, standard_error, sample_count,
       effect, effect_error, effect_df, repacked(samples)
FROM series
CROSS JOIN outcome_rows ON outcome_rows.id = outcome_id
CROSS JOIN metrics ON metrics.method_id = outcome_rows.method_id AND metrics.metric = series.metric
WHERE value IS NOT NULL OR length(samples);
DROP TABLE series;

CREATE VIEW outcomes AS
SELECT outcome_rows.id, outcome_rows.run_id, name AS benchmark, kind, state, reason, output,
       warnings, pairing, look, layouts, layout_not_varied, loop_removed, iterations, slices,
       discarded, lost_ns, spent_ns, interleave, interleave_reason, identical
FROM outcome_rows
JOIN benchmarks ON benchmarks.id = benchmark_id
CROSS JOIN methods ON methods.id = method_id;

CREATE VIEW series AS
SELECT outcome_rows.id AS outcome_id, metrics.id AS metric_id, metric, unit, better, source, event,
       unavailable, harmonic, value, standard_error, coalesce(sample_count, 0) AS sample_count,
       effect, effect_error, effect_df, coalesce(samples, x'') AS samples
FROM outcome_rows
CROSS JOIN metrics USING (method_id)
LEFT JOIN series_rows ON (series_rows.metric_id, series_rows.benchmark_id, series_rows.outcome_id) =
                         (metrics.id, outcome_rows.benchmark_id, outcome_rows.id);

-- A dirty tree's results never count as its commit's, so they have no commit here.
CREATE VIEW results AS
SELECT CASE WHEN dirty THEN NULL ELSE commit_id END AS commit_id,
       benchmarks.name AS benchmark, metric, unit, value, machines.name AS machine, measured_at
FROM runs
CROSS JOIN machines ON machines.id = machine_id
JOIN outcome_rows ON outcome_rows.run_id = runs.id
JOIN benchmarks ON benchmarks.id = outcome_rows.benchmark_id
CROSS JOIN metrics USING (method_id)
CROSS JOIN series_rows ON (metric_id, series_rows.benchmark_id, outcome_id) =
                          (metrics.id, outcome_rows.benchmark_id, outcome_rows.id)
WHERE value IS NOT NULL;

-- version: 3
-- Changed functions, each on two lines: its name, and then LINE:FILE.
ALTER TABLE matches ADD COLUMN changed_functions TEXT NOT NULL DEFAULT '';
ALTER TABLE comparisons ADD COLUMN not_run TEXT NOT NULL DEFAULT '';
-- The way from a culprit to its change. A path and the kinds have a line for each item.
ALTER TABLE culprits ADD COLUMN path TEXT NOT NULL DEFAULT '';
ALTER TABLE culprits ADD COLUMN kinds TEXT NOT NULL DEFAULT '';
ALTER TABLE culprits ADD COLUMN hunk TEXT;
ALTER TABLE culprits ADD COLUMN lines TEXT;
ALTER TABLE culprits ADD COLUMN base_code TEXT;
ALTER TABLE culprits ADD COLUMN head_code TEXT;
ALTER TABLE profiles ADD COLUMN same_cause TEXT;
