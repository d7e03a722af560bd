BEGIN TRANSACTION;
CREATE TABLE benchmarks (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);
INSERT INTO "benchmarks" VALUES(1,'kernels/everything/1/2/3');
INSERT INTO "benchmarks" VALUES(2,'kernels/markers');
INSERT INTO "benchmarks" VALUES(3,'kernels/markers::work');
INSERT INTO "benchmarks" VALUES(4,'kernels/markers::help');
INSERT INTO "benchmarks" VALUES(5,'kernels/absent');
INSERT INTO "benchmarks" VALUES(6,'command');
INSERT INTO "benchmarks" VALUES(7,'redirected');
INSERT INTO "benchmarks" VALUES(8,'printed');
INSERT INTO "benchmarks" VALUES(9,'matched/took');
INSERT INTO "benchmarks" VALUES(10,'service');
CREATE TABLE comparisons (
    id           INTEGER PRIMARY KEY,
    uid          TEXT NOT NULL UNIQUE,    -- a later one sorts after an earlier one
    mode         TEXT NOT NULL,
    base_run     INTEGER REFERENCES runs, -- NULL for `run`
    head_run     INTEGER NOT NULL REFERENCES runs,
    tests        INTEGER NOT NULL,        -- gated metrics that share the error rate
    interrupted  INTEGER NOT NULL,        -- it holds only the benchmarks that were finished
    notes        TEXT NOT NULL,           -- these three have one a line
    warnings     TEXT NOT NULL,
    acceptances  TEXT NOT NULL,
    selection    TEXT,                    -- what was asked for, unless it was everything
    shard        INTEGER NOT NULL,        -- from 1, or 0 for a whole suite
    shards       INTEGER NOT NULL,
    suite        TEXT,                    -- equal for shards that belong together
    excuses_base INTEGER NOT NULL,        -- a base that cannot be measured is only a warning
    no_base      TEXT,                    -- why CI measured the head alone
    baseline     TEXT                     -- the uid of the comparison with a pinned revision
, first_format INTEGER NOT NULL DEFAULT 1, checkout_ns REAL NOT NULL DEFAULT 0, build_ns REAL NOT NULL DEFAULT 0, link_ns REAL NOT NULL DEFAULT 0, measure_ns REAL NOT NULL DEFAULT 0, explain_ns REAL NOT NULL DEFAULT 0, not_run TEXT NOT NULL DEFAULT '');
INSERT INTO "comparisons" VALUES(1,'18f6e43bbd6e7f73ce7b432d95dd4883','revisions',1,2,15,0,'','','',NULL,0,0,NULL,0,NULL,NULL,1,185197691.0,146249347.0,206409100.0,3716085013.0,2829880324.0,'');
CREATE TABLE culprits (
    id         INTEGER PRIMARY KEY,
    outcome_id INTEGER NOT NULL REFERENCES "outcome_rows",
    function   TEXT NOT NULL,
    file       TEXT,
    line       INTEGER,
    added_ns   REAL NOT NULL,
    waiting    INTEGER NOT NULL,
    touched    INTEGER NOT NULL
, metric TEXT, added REAL NOT NULL DEFAULT 0, path TEXT NOT NULL DEFAULT '', kinds TEXT NOT NULL DEFAULT '', hunk TEXT, lines TEXT, base_code TEXT, head_code TEXT);
INSERT INTO "culprits" VALUES(1,11,'pw_body_everything','program.c',29,1.0551966715822086553e+05,0,1,NULL,0.0,'pw_body_everything
churn','gives churn more to do in each call',NULL,NULL,NULL,NULL);
CREATE TABLE machines (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    cpu  TEXT,
    arch TEXT,
    cpus INTEGER
);
INSERT INTO "machines" VALUES(1,'AMD EPYC (family 26 model 2), x86_64, 2 CPUs','AMD EPYC (family 26 model 2)','x86_64',2);
CREATE TABLE matches (
    id            INTEGER PRIMARY KEY,
    comparison_id INTEGER NOT NULL REFERENCES comparisons,
    base_outcome  INTEGER REFERENCES "outcome_rows",
    head_outcome  INTEGER REFERENCES "outcome_rows",
    drift_sd      REAL NOT NULL,
    drift_runs    INTEGER NOT NULL,
    incomparable  TEXT, changed_functions TEXT NOT NULL DEFAULT '',
    CHECK (base_outcome IS NOT NULL OR head_outcome IS NOT NULL)
);
INSERT INTO "matches" VALUES(1,1,1,11,0.0,0,NULL,'pw_body_everything
20:program.c');
INSERT INTO "matches" VALUES(2,1,2,12,0.0,0,NULL,'');
INSERT INTO "matches" VALUES(3,1,3,13,0.0,0,NULL,'');
INSERT INTO "matches" VALUES(4,1,4,14,0.0,0,NULL,'');
INSERT INTO "matches" VALUES(5,1,5,15,0.0,0,NULL,'');
INSERT INTO "matches" VALUES(6,1,6,16,0.0,0,NULL,'');
INSERT INTO "matches" VALUES(7,1,7,17,0.0,0,NULL,'');
INSERT INTO "matches" VALUES(8,1,8,18,0.0,0,NULL,'');
INSERT INTO "matches" VALUES(9,1,9,19,0.0,0,NULL,'');
INSERT INTO "matches" VALUES(10,1,10,20,0.0,0,NULL,'');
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
INSERT INTO "methods" VALUES(1,1,'kernel','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'slices',NULL,0);
INSERT INTO "methods" VALUES(2,1,'kernel','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'slices',NULL,1);
INSERT INTO "methods" VALUES(3,1,'region','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'slices',NULL,1);
INSERT INTO "methods" VALUES(4,1,'region','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'slices',NULL,1);
INSERT INTO "methods" VALUES(5,1,'kernel','skipped','18f6e43b14563e64810f2833bd3399ee',NULL,NULL,NULL,0);
INSERT INTO "methods" VALUES(6,1,'command','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'whole','its threads are being followed',0);
INSERT INTO "methods" VALUES(7,1,'command','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'whole','that was asked for',0);
INSERT INTO "methods" VALUES(8,1,'reported','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'whole','both sides are identical',1);
INSERT INTO "methods" VALUES(9,1,'printed','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'whole','both sides are identical',1);
INSERT INTO "methods" VALUES(10,1,'service','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'whole','it is a service',0);
INSERT INTO "methods" VALUES(11,2,'kernel','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'slices',NULL,0);
INSERT INTO "methods" VALUES(12,2,'kernel','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'slices',NULL,1);
INSERT INTO "methods" VALUES(13,2,'region','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'slices',NULL,1);
INSERT INTO "methods" VALUES(14,2,'region','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'slices',NULL,1);
INSERT INTO "methods" VALUES(15,2,'kernel','skipped','18f6e43b14563e64810f2833bd3399ee',NULL,NULL,NULL,0);
INSERT INTO "methods" VALUES(16,2,'command','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'whole','its threads are being followed',0);
INSERT INTO "methods" VALUES(17,2,'command','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'whole','that was asked for',0);
INSERT INTO "methods" VALUES(18,2,'reported','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'whole','both sides are identical',1);
INSERT INTO "methods" VALUES(19,2,'printed','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'whole','both sides are identical',1);
INSERT INTO "methods" VALUES(20,2,'service','measured','18f6e43b14563e64810f2833bd3399ee',NULL,'whole','it is a service',0);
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
INSERT INTO "metrics" VALUES(1,1,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(2,1,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(3,1,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(4,1,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(5,1,'max_rss','bytes','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(6,1,'throughput','bytes/s','higher','clock',NULL,NULL,1);
INSERT INTO "metrics" VALUES(7,1,'items_per_second','items/s','higher','clock',NULL,NULL,1);
INSERT INTO "metrics" VALUES(8,1,'flops','flop/s','higher','clock',NULL,NULL,1);
INSERT INTO "metrics" VALUES(9,1,'utilisation','CPUs','higher','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(10,1,'blocked_time','ns','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(11,1,'migrations','count','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(12,1,'cost','coins','lower','user',NULL,NULL,0);
INSERT INTO "metrics" VALUES(13,1,'size','','higher','user',NULL,NULL,0);
INSERT INTO "metrics" VALUES(14,1,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(15,1,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(16,2,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(17,2,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(18,2,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(19,2,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(20,2,'max_rss','bytes','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(21,2,'utilisation','CPUs','higher','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(22,2,'blocked_time','ns','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(23,2,'migrations','count','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(24,2,'cost','coins','lower','user',NULL,NULL,0);
INSERT INTO "metrics" VALUES(25,2,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(26,2,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(27,3,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(28,3,'exclusive_time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(29,3,'calls','count','lower','markers',NULL,NULL,0);
INSERT INTO "metrics" VALUES(30,3,'time_per_call','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(31,3,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(32,3,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(33,3,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(34,3,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(35,3,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(36,4,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(37,4,'exclusive_time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(38,4,'calls','count','lower','markers',NULL,NULL,0);
INSERT INTO "metrics" VALUES(39,4,'time_per_call','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(40,4,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(41,4,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(42,4,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(43,4,'thread_time_min','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(44,4,'thread_time_mean','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(45,4,'thread_time_max','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(46,4,'thread_imbalance','x','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(47,4,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(48,4,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(49,6,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(50,6,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(51,6,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(52,6,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(53,6,'max_rss','bytes','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(54,6,'utilisation','CPUs','higher','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(55,6,'blocked_time','ns','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(56,6,'migrations','count','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(57,6,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(58,6,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(59,7,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(60,7,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(61,7,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(62,7,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(63,7,'max_rss','bytes','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(64,7,'utilisation','CPUs','higher','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(65,7,'blocked_time','ns','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(66,7,'migrations','count','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(67,7,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(68,7,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(69,8,'time','ns','lower','csv',NULL,NULL,0);
INSERT INTO "metrics" VALUES(70,8,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time','it needs context_switches, which was not measured',0);
INSERT INTO "metrics" VALUES(71,8,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time','it needs page_faults, which was not measured',0);
INSERT INTO "metrics" VALUES(72,9,'time','ns','lower','pattern',NULL,NULL,0);
INSERT INTO "metrics" VALUES(73,9,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time','it needs context_switches, which was not measured',0);
INSERT INTO "metrics" VALUES(74,9,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time','it needs page_faults, which was not measured',0);
INSERT INTO "metrics" VALUES(75,10,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(76,10,'ready_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(77,10,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(78,10,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(79,10,'max_rss','bytes','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(80,10,'request_rate','items/s','higher','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(81,10,'latency_mean','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(82,10,'latency_p50','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(83,10,'latency_p75','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(84,10,'latency_p90','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(85,10,'latency_p99','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(86,10,'latency_max','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(87,10,'throughput','bytes/s','higher','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(88,10,'utilisation','CPUs','higher','trace',NULL,'no thread was seen to run',0);
INSERT INTO "metrics" VALUES(89,10,'blocked_time','ns','lower','trace',NULL,'no thread was seen to run',0);
INSERT INTO "metrics" VALUES(90,10,'migrations','count','lower','trace',NULL,'no thread was seen to run',0);
INSERT INTO "metrics" VALUES(91,10,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(92,10,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(93,11,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(94,11,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(95,11,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(96,11,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(97,11,'max_rss','bytes','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(98,11,'throughput','bytes/s','higher','clock',NULL,NULL,1);
INSERT INTO "metrics" VALUES(99,11,'items_per_second','items/s','higher','clock',NULL,NULL,1);
INSERT INTO "metrics" VALUES(100,11,'flops','flop/s','higher','clock',NULL,NULL,1);
INSERT INTO "metrics" VALUES(101,11,'utilisation','CPUs','higher','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(102,11,'blocked_time','ns','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(103,11,'migrations','count','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(104,11,'cost','coins','lower','user',NULL,NULL,0);
INSERT INTO "metrics" VALUES(105,11,'size','','higher','user',NULL,NULL,0);
INSERT INTO "metrics" VALUES(106,11,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(107,11,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(108,12,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(109,12,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(110,12,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(111,12,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(112,12,'max_rss','bytes','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(113,12,'utilisation','CPUs','higher','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(114,12,'blocked_time','ns','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(115,12,'migrations','count','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(116,12,'cost','coins','lower','user',NULL,NULL,0);
INSERT INTO "metrics" VALUES(117,12,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(118,12,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(119,13,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(120,13,'exclusive_time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(121,13,'calls','count','lower','markers',NULL,NULL,0);
INSERT INTO "metrics" VALUES(122,13,'time_per_call','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(123,13,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(124,13,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(125,13,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(126,13,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(127,13,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(128,14,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(129,14,'exclusive_time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(130,14,'calls','count','lower','markers',NULL,NULL,0);
INSERT INTO "metrics" VALUES(131,14,'time_per_call','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(132,14,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(133,14,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(134,14,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(135,14,'thread_time_min','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(136,14,'thread_time_mean','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(137,14,'thread_time_max','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(138,14,'thread_imbalance','x','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(139,14,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(140,14,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(141,16,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(142,16,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(143,16,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(144,16,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(145,16,'max_rss','bytes','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(146,16,'utilisation','CPUs','higher','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(147,16,'blocked_time','ns','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(148,16,'migrations','count','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(149,16,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(150,16,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(151,17,'time','ns','lower','clock',NULL,NULL,0);
INSERT INTO "metrics" VALUES(152,17,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(153,17,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(154,17,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(155,17,'max_rss','bytes','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(156,17,'utilisation','CPUs','higher','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(157,17,'blocked_time','ns','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(158,17,'migrations','count','lower','trace',NULL,NULL,0);
INSERT INTO "metrics" VALUES(159,17,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(160,17,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
INSERT INTO "metrics" VALUES(161,18,'time','ns','lower','csv',NULL,NULL,0);
INSERT INTO "metrics" VALUES(162,18,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time','it needs context_switches, which was not measured',0);
INSERT INTO "metrics" VALUES(163,18,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time','it needs page_faults, which was not measured',0);
INSERT INTO "metrics" VALUES(164,19,'time','ns','lower','pattern',NULL,NULL,0);
INSERT INTO "metrics" VALUES(165,19,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time','it needs context_switches, which was not measured',0);
INSERT INTO "metrics" VALUES(166,19,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time','it needs page_faults, which was not measured',0);
INSERT INTO "metrics" VALUES(167,20,'cpu_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(168,20,'ready_time','ns','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(169,20,'page_faults','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(170,20,'context_switches','count','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(171,20,'max_rss','bytes','lower','kernel',NULL,NULL,0);
INSERT INTO "metrics" VALUES(172,20,'request_rate','items/s','higher','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(173,20,'latency_mean','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(174,20,'latency_p50','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(175,20,'latency_p75','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(176,20,'latency_p90','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(177,20,'latency_p99','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(178,20,'latency_max','ns','lower','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(179,20,'throughput','bytes/s','higher','wrk',NULL,NULL,0);
INSERT INTO "metrics" VALUES(180,20,'utilisation','CPUs','higher','trace',NULL,'no thread was seen to run',0);
INSERT INTO "metrics" VALUES(181,20,'blocked_time','ns','lower','trace',NULL,'no thread was seen to run',0);
INSERT INTO "metrics" VALUES(182,20,'migrations','count','lower','trace',NULL,'no thread was seen to run',0);
INSERT INTO "metrics" VALUES(183,20,'context_switch_rate','items/s','lower','derived','1e9 * context_switches / time',NULL,0);
INSERT INTO "metrics" VALUES(184,20,'page_fault_rate','items/s','lower','derived','1e9 * page_faults / time',NULL,0);
CREATE TABLE "outcome_rows" (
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
INSERT INTO "outcome_rows" VALUES(1,1,1,1,NULL,NULL,'',0,8,0,2446,2446,0,61162.0,1961596777.0);
INSERT INTO "outcome_rows" VALUES(2,1,2,2,NULL,NULL,'',0,0,0,92,8,0,0.0,341402347.0);
INSERT INTO "outcome_rows" VALUES(3,1,3,3,NULL,NULL,'',0,0,0,0,0,0,0.0,341402347.0);
INSERT INTO "outcome_rows" VALUES(4,1,4,4,NULL,NULL,'',0,0,0,0,0,0,0.0,341402347.0);
INSERT INTO "outcome_rows" VALUES(5,1,5,5,'it needs 2 GPUs',NULL,'',0,0,0,0,0,0,0.0,3237481.0);
INSERT INTO "outcome_rows" VALUES(6,1,6,6,NULL,NULL,'it uses no file of the project''s, so no change can show in it',1,8,0,16,16,0,340700.0,154363907.0);
INSERT INTO "outcome_rows" VALUES(7,1,7,7,NULL,NULL,'it uses no file of the project''s, so no change can show in it',1,8,0,16,16,0,0.0,168978817.0);
INSERT INTO "outcome_rows" VALUES(8,1,8,8,NULL,NULL,'it uses no file of the project''s, so no change can show in it',0,0,0,0,2,0,0.0,6898548.0);
INSERT INTO "outcome_rows" VALUES(9,1,9,9,NULL,NULL,'it uses no file of the project''s, so no change can show in it',0,0,0,0,2,0,0.0,6339960.0);
INSERT INTO "outcome_rows" VALUES(10,1,10,10,NULL,NULL,'',1,8,0,25392,16,0,0.0,689888795.0);
INSERT INTO "outcome_rows" VALUES(11,2,1,11,NULL,NULL,'',0,8,0,2446,2446,0,428676.0,1961596777.0);
INSERT INTO "outcome_rows" VALUES(12,2,2,12,NULL,NULL,'',0,0,0,92,8,0,0.0,341402347.0);
INSERT INTO "outcome_rows" VALUES(13,2,3,13,NULL,NULL,'',0,0,0,0,0,0,0.0,341402347.0);
INSERT INTO "outcome_rows" VALUES(14,2,4,14,NULL,NULL,'',0,0,0,0,0,0,0.0,341402347.0);
INSERT INTO "outcome_rows" VALUES(15,2,5,15,'it needs 2 GPUs',NULL,'',0,0,0,0,0,0,0.0,3237481.0);
INSERT INTO "outcome_rows" VALUES(16,2,6,16,NULL,NULL,'it uses no file of the project''s, so no change can show in it',1,8,0,16,16,0,401573.0,154363907.0);
INSERT INTO "outcome_rows" VALUES(17,2,7,17,NULL,NULL,'it uses no file of the project''s, so no change can show in it',1,8,0,16,16,0,0.0,168978817.0);
INSERT INTO "outcome_rows" VALUES(18,2,8,18,NULL,NULL,'it uses no file of the project''s, so no change can show in it',0,0,0,0,2,0,0.0,6898548.0);
INSERT INTO "outcome_rows" VALUES(19,2,9,19,NULL,NULL,'it uses no file of the project''s, so no change can show in it',0,0,0,0,2,0,0.0,6339960.0);
INSERT INTO "outcome_rows" VALUES(20,2,10,20,NULL,NULL,'',1,8,0,25392,16,0,0.0,689888795.0);
CREATE TABLE profiles (
    outcome_id    INTEGER PRIMARY KEY REFERENCES "outcome_rows",
    profile       TEXT, -- NULL if none could be taken, and once pruned
    culprits_note TEXT
, same_cause TEXT);
INSERT INTO "profiles" VALUES(1,'{"schema":"perfward.profile/1","title":"kernels/everything/1/2/3, 82b69da512","unit":"ns","event":"cpu-clock","rate_hz":3989,"samples":999,"lost_records":0,"iterations":6560,"duration_ns":2030285458,"slot_ns":null,"notes":[],"contexts":[{"tags":[],"regions":[]}],"frames":[[0,1,2,23,0],[3,1,2,14,0],[4,null,null,0,2]],"names":["pw_body_everything","program","program.c","churn","[kernel]"],"calls":[[0,0],[1,1],[2,2]],"costs":[[2,0,0,4,23250739],[2,0,0,0,239408368],[3,0,0,0,10779644],[1,0,0,0,250689],[1,0,0,4,26040]]}',NULL,NULL);
INSERT INTO "profiles" VALUES(11,'{"schema":"perfward.profile/1","title":"kernels/everything/1/2/3, ceb3520c53","unit":"ns","event":"cpu-clock","rate_hz":3989,"samples":4155,"lost_records":0,"iterations":6560,"duration_ns":2029589673,"slot_ns":null,"notes":[],"contexts":[{"tags":[],"regions":[]}],"frames":[[0,1,2,23,0],[3,1,2,14,0],[4,null,null,0,2]],"names":["pw_body_everything","program","program.c","churn","[kernel]"],"calls":[[0,0],[1,1],[2,2],[1,2]],"costs":[[2,0,0,0,968413116],[2,0,0,4,160556368],[3,0,0,0,72699923],[4,0,0,0,250689],[1,0,0,4,71426],[1,0,0,0,250689]]}',NULL,NULL);
CREATE TABLE pulled (blob TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "pulled" VALUES('0000000000000000000000000000000000000000');
CREATE TABLE regions (
    outcome_id    INTEGER PRIMARY KEY REFERENCES "outcome_rows",
    benchmark     TEXT NOT NULL, -- that it is a part of, in the same run
    parent        TEXT NOT NULL, -- that benchmark, or the region around it
    overhead_ns   REAL,          -- of its markers, for each iteration
    counted_share REAL           -- of its visits, around which counters were read
);
INSERT INTO "regions" VALUES(3,'kernels/markers','kernels/markers',2.78520669568877337956e+02,1.47058823529411769603e-01);
INSERT INTO "regions" VALUES(4,'kernels/markers','kernels/markers::work',1.21601811631147775183e+04,5.14705882352941124224e-01);
INSERT INTO "regions" VALUES(13,'kernels/markers','kernels/markers',3.0749318405401470499e+02,1.61764705882352949339e-01);
INSERT INTO "regions" VALUES(14,'kernels/markers','kernels/markers::work',1.15422669897815576402e+04,4.85294117647058820264e-01);
CREATE TABLE runs (
    id           INTEGER PRIMARY KEY,
    uid          TEXT NOT NULL UNIQUE, -- the same in every database that has this run
    commit_id    TEXT,                 -- NULL outside git
    dirty        INTEGER NOT NULL,     -- that commit with uncommitted changes
    label        TEXT NOT NULL,
    subject      TEXT,
    date         TEXT,                 -- of the commit, or as an imported file gave it
    against      TEXT,                 -- the commit that this was measured beside, as the head
    imported     INTEGER NOT NULL,
    machine_id   INTEGER NOT NULL REFERENCES machines,
    host         TEXT,
    os           TEXT,
    kernel       TEXT,
    memory_bytes REAL,
    virtual      INTEGER NOT NULL,
    compiler     TEXT,
    measured_at  TEXT NOT NULL,
    pruned       INTEGER NOT NULL DEFAULT 0
, build_flags TEXT);
INSERT INTO "runs" VALUES(1,'18f6e43bbd592eaa19ffff3d0e34dd7e','82b69da512d8c701be4f8be1923a28c7c088735f',0,'first parent','Cost 1','2027-01-02T07:47:19Z',NULL,0,1,'host','Debian GNU/Linux 12 (bookworm)','6.1.0',25273532416.0,1,'GCC (Debian 12.2.0-14+deb12u1) 12.2.0','2027-01-02T07:47:19Z',0,'cc -O2 -g -pthread -DCOST=$(cat cost) program.c -o program $(pkg-config --cflags --libs perfward)');
INSERT INTO "runs" VALUES(2,'18f6e43bbd65ac790cfb4b02e6b8d6f1','ceb3520c537b5081d97ba08b8428ec67d2dc22e6',0,'working tree','Cost 4','2027-01-02T07:47:19Z','82b69da512d8c701be4f8be1923a28c7c088735f',0,1,'host','Debian GNU/Linux 12 (bookworm)','6.1.0',25273532416.0,1,'GCC (Debian 12.2.0-14+deb12u1) 12.2.0','2027-01-02T07:47:19Z',0,'cc -O2 -g -pthread -DCOST=$(cat cost) program.c -o program $(pkg-config --cflags --libs perfward)');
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
INSERT INTO "series_rows" VALUES(1,1,1,3.51740228112844270061e+04,1.24483825683593749998e+02,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100024996C58FAD95B6961194909BA895CF22EABAF0D2EADD2682C7F695CCC64FBAA2E4CCA7A071F6C0B3B49BFA9D01C8A3B681DFD48001EABAF0D2EA99A2018CD2AAA4F680A501A6D9BFBADEA755BEF2EAF9D98A49DBF383D0AC4CC9ABDCC6C8942CAFF8F5F9AE9050CDE19DF4F88F4D94909BA895E30CEABAF0D2EAE219D0878A86D1971584EED69F8410EABAF0D2EABE1E95C58FAD95900BAFF8F5F9AEB514AFF8F5F9AEBA67B7DCC9FEA0975FFB91A9E0FB8260D1E3DE9489F048CBA0FDE3F0F70CE1DEC293E2F007CBA0FDE3F0870BE1DEC293E2AC05E5AC83A7D2840BAFF8F5F9AEBA0795C58FAD95A60795C58FAD95840AFB91A9E0FB9E12E1DEC293E2DB14FB91A9E0FBE20EB394F7A08FCF0AAFF8F5F9AE8C12B9D7D8D1A7AB0A95C58FAD95DE12B7BEAAC1C4E510A78EB4BFDED213AFF8F5F9AEFE14BF9ABA82C0870EAFF8F5F9AEB614A78EB4BFDEF215E1DEC293E291178CB48BE7998517BDA39692819F14C9ABDCC6C8AA15AFF8F5F9AEDF12FB91A9E0FBF112E1DEC293E2F212D1E3DE9489F8109BAAFBFDD1E712AFF8F5F9AEFF0E8FE0A3DCD8BC1695C58FAD95E713FD8ABEA1B89711FB91A9E0FBEB14');
INSERT INTO "series_rows" VALUES(2,1,1,3.51740228112844270061e+04,1.24483825683593749998e+02,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100024996C58FAD95B6961194909BA895CF22EABAF0D2EADD2682C7F695CCC64FBAA2E4CCA7A071F6C0B3B49BFA9D01C8A3B681DFD48001EABAF0D2EA99A2018CD2AAA4F680A501A6D9BFBADEA755BEF2EAF9D98A49DBF383D0AC4CC9ABDCC6C8942CAFF8F5F9AE9050CDE19DF4F88F4D94909BA895E30CEABAF0D2EAE219D0878A86D1971584EED69F8410EABAF0D2EABE1E95C58FAD95900BAFF8F5F9AEB514AFF8F5F9AEBA67B7DCC9FEA0975FFB91A9E0FB8260D1E3DE9489F048CBA0FDE3F0F70CE1DEC293E2F007CBA0FDE3F0870BE1DEC293E2AC05E5AC83A7D2840BAFF8F5F9AEBA0795C58FAD95A60795C58FAD95840AFB91A9E0FB9E12E1DEC293E2DB14FB91A9E0FBE20EB394F7A08FCF0AAFF8F5F9AE8C12B9D7D8D1A7AB0A95C58FAD95DE12B7BEAAC1C4E510A78EB4BFDED213AFF8F5F9AEFE14BF9ABA82C0870EAFF8F5F9AEB614A78EB4BFDEF215E1DEC293E291178CB48BE7998517BDA39692819F14C9ABDCC6C8AA15AFF8F5F9AEDF12FB91A9E0FBF112E1DEC293E2F212D1E3DE9489F8109BAAFBFDD1E712AFF8F5F9AEFF0E8FE0A3DCD8BC1695C58FAD95E713FD8ABEA1B89711FB91A9E0FBEB14');
INSERT INTO "series_rows" VALUES(3,1,1,0.0,0.0,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100010000');
INSERT INTO "series_rows" VALUES(4,1,1,1.75340695488721822967e-03,8.07210803031921386718e-04,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100030101000271F8D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EA2E29AF69CDEF70BF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EA2E29AF69CDEF70BF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EA2E29AF69CDEF70BF7D0CBD6FCD46EF7D0CBD6FCD46EB08DBB8EEFFBCD0CF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46EF7D0CBD6FCD46E');
INSERT INTO "series_rows" VALUES(5,1,1,1.7759451428571429569e+06,6125.59765625,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100030101000218E40601071C181A050000192F150A081708331E15080A1B110107350F1119200B001A07082B050C070A20080624080A06080A1C052205101A11092F1A0E15');
INSERT INTO "series_rows" VALUES(6,1,1,2.2744057576017329119e+05,804.93115234375,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100030101000245BCE685FCD1FAE31B8BA0D098FBAE39BB82FEFBCBE63FB5D28DF799B07ECBBB80EEFEAFB001E7EBC7F1C0BEF001D39AECBAC2E0C601A3F186DC81BAF601CDE985BCECB0FA018B9ED9EB99838701838590A29DCE74B1DABDAFDBA701B6FFABF6ABC946C4D5E9F288938401B480EBEEDAF67EB3E691A88BE716A3CEED8CEBB92BDFFF9BD3CC98249DF8C5818ABD0285C0C0DBD5F132CCCC86DCD5E60FDC80DED9EE841FAECBF080E79BAD01D09F83A5F8C59E01B29EF1D19E84A00182F3EBA9ADC877CAAECDB1AEE112D8F5D28DACC10ACAC6D4F391D90FA2B9B1CBB8B206C6BDD190EDD30FF8AABAAFE5E809D49BB6D1F5C709A0919DE295820EE2DEF982E9BA1BB49B9EDF8EC41FD2C688BB9AE215C6C98FDDBCFC0EF8F0D88FA09C1BD2A7EAA784C20EF0A08AAFDCA21CD6A1D0F39E8A19C8B983CFBEE21DCEB9B6C38FFD1F88FFEDCDB2CC14A0A2F6C0C1861FD896F2ADFABC21C2DAAD9AAFC323939EBEAE819127CAC3FBF485E01ED2E39DBEFBC520CCF1FFF8D8A41CF0C4A796A4C31CF8F9CECACCC41CC0CBACE0D5A819D885EDBAA6B21CBCB1A784DF9016E4A3EDE5F9B622C8C8CCAB8E841E8CF8B8FA95DC19D69799F7E6DE1F');
INSERT INTO "series_rows" VALUES(7,1,1,2.84300719700216614014e+04,1.00616394042968750001e+02,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100024BBCE685FCD1FAE31B8BA0D098FBAE39BB82FEFBCBE63FB5D28DF799B07ECBBB80EEFEAFB001E7EBC7F1C0BEF001D39AECBAC2E0C601A3F186DC81BAF601CDE985BCECB0FA018B9ED9EB99838701838590A29DCE74B1DABDAFDBA701B6FFABF6ABC946C4D5E9F288938401B480EBEEDAF67EB3E691A88BE716A3CEED8CEBB92BDFFF9BD3CC98249DF8C5818ABD0285C0C0DBD5F132CCCC86DCD5E60FDC80DED9EE841FAECBF080E79BAD01D09F83A5F8C59E01B29EF1D19E84A00182F3EBA9ADC877CAAECDB1AEE112D8F5D28DACC10ACAC6D4F391D90FA2B9B1CBB8B206C6BDD190EDD30FF8AABAAFE5E809D49BB6D1F5C709A0919DE295820EE2DEF982E9BA1BB49B9EDF8EC41FD2C688BB9AE215C6C98FDDBCFC0EF8F0D88FA09C1BD2A7EAA784C20EF0A08AAFDCA21CD6A1D0F39E8A19C8B983CFBEE21DCEB9B6C38FFD1F88FFEDCDB2CC14A0A2F6C0C1861FD896F2ADFABC21C2DAAD9AAFC323939EBEAE819127CAC3FBF485E01ED2E39DBEFBC520CCF1FFF8D8A41CF0C4A796A4C31CF8F9CECACCC41CC0CBACE0D5A819D885EDBAA6B21CBCB1A784DF9016E4A3EDE5F9B622C8C8CCAB8E841E8CF8B8FA95DC19D69799F7E6DE1F');
INSERT INTO "series_rows" VALUES(8,1,1,5.6860143940043322802e+04,2.01232788085937500002e+02,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100030101000249BCE685FCD1FAE31B8BA0D098FBAE39BB82FEFBCBE63FB5D28DF799B07ECBBB80EEFEAFB001E7EBC7F1C0BEF001D39AECBAC2E0C601A3F186DC81BAF601CDE985BCECB0FA018B9ED9EB99838701838590A29DCE74B1DABDAFDBA701B6FFABF6ABC946C4D5E9F288938401B480EBEEDAF67EB3E691A88BE716A3CEED8CEBB92BDFFF9BD3CC98249DF8C5818ABD0285C0C0DBD5F132CCCC86DCD5E60FDC80DED9EE841FAECBF080E79BAD01D09F83A5F8C59E01B29EF1D19E84A00182F3EBA9ADC877CAAECDB1AEE112D8F5D28DACC10ACAC6D4F391D90FA2B9B1CBB8B206C6BDD190EDD30FF8AABAAFE5E809D49BB6D1F5C709A0919DE295820EE2DEF982E9BA1BB49B9EDF8EC41FD2C688BB9AE215C6C98FDDBCFC0EF8F0D88FA09C1BD2A7EAA784C20EF0A08AAFDCA21CD6A1D0F39E8A19C8B983CFBEE21DCEB9B6C38FFD1F88FFEDCDB2CC14A0A2F6C0C1861FD896F2ADFABC21C2DAAD9AAFC323939EBEAE819127CAC3FBF485E01ED2E39DBEFBC520CCF1FFF8D8A41CF0C4A796A4C31CF8F9CECACCC41CC0CBACE0D5A819D885EDBAA6B21CBCB1A784DF9016E4A3EDE5F9B622C8C8CCAB8E841E8CF8B8FA95DC19D69799F7E6DE1F');
INSERT INTO "series_rows" VALUES(9,1,1,9.02836288217638505138e-01,7.78668373823165893554e-03,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100026980C0EBE7A0D7F11C90B8F0AFC2E837E0E1F283F38F3EDFEA8CE992FEF70B8A8CF1D8B7F41394C88CE2A6CB2E94C3BAD691B836BAD6BB94F6F6388AA8BCF6CBF830F8EFBDB8F9E733B8ABFDB9888B2EF48A8C8C96C635808885F2CFA4229ACDFAC5D9FD36BAC0F6A48BC83A8C8887EFA9D82F9CE9B980C18F15DCBCD7CBBAF70EA6B4ECA2FCBC2DD89690C296C134C8FFEADA96F324D0CCD2D4E8BC31A684D3FCBE9F34AE98A3A194843082909A90CA8B0AC68F9785938336E48CE98DFA7380B984D8E7A7348CB2ECDB8D9B36AEFBC5EF81882F94EDEAC2DF9F31B8BEDAF8A2EF2AB2F7C5C097F43292C4A080AA9D2AFADBACE5A6852598E8D1C6F0C22DCEC1A79AC8DE35E8C1B6B78B8537E69CC4888AD22FDEF180CA87B626F3DEB08F9EEF8908C4E8EBF9C4F430BCF7B9FBF6A634FED997B69AA536BEAFB4E9F38E2A90EDF6CAD29011BCCBCCA689D72ECEECAAC5A7D631FA9EDBFFCEEC129E8BE4AB9BD02B80C88881E7CB2FDCE18A8A83F227BCC3ECDF85A433C482B9CCF4892BEA8A95EAC0882F96F6FD87E1E024E8ABD5ACB1E12CB4F7FDE69CCB34E49AA2FBCBDB2BCEEEBD94DBCC3088D7E687AFA227');
INSERT INTO "series_rows" VALUES(10,1,1,5.26097098181816909354e+03,726.3330078125,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100025198EDA193D2D59D29E79CF2C2A2C58508EF93FBB9ABFCD408A8C8A8A2F89FF9A302CFB4DADA8A9DD70593F39B99CCDBAA05BFE7EBD1A4A5B806ABF5B4EAF2E1A406F3CDB8EBD7CBC8058BF9959FC6A1E906BF9BE3AB8B9BB00693B7E0E5A1CAA008FBCD9BC5C2D29C09819CABC8A99AD10997EDA193D295820A9BC0EAE2C79CBE07EBCAB4FD80DFDE07A7F088DB93C9AB07BFA8C7E7AFA8A0079BD4E9D4C5B9D10787EABACB90A2A306F398C480E8E69108E5FCA4FA9997E009D79AD29EBE988609F7E6D383CFAEDC088FF6989CC9DEB90993F39B99CCDBC602A7F088DB93C99E0883828DA8BDEABF08ABBE98DEFAD0C207D7ABE3D193D4F6079FA2F9D7AC818207CFABAEAFF19BF007FBCD9BC5C2D289078BD1828D84C6F106C7F6D6EA96B0B607E395DDB8A6F3BC08AFD5B9FBE9BD92088F9F9290EBCDE007F390FEB6AEF9DE0698B5CB82FFE0819601FF8DBCDBD8A7FB07B7CCC2F2F2B4B908D7E085F4CB87D608DFA5E9CB99CEE006C7DD9EAC8AD48408CBB7D7DD87A0E20797EDA193D2958D089BD6C2AD9A9CA508D3CFF0EBE5CBBC07D392F6F0E4BFF807E7FCA4FA99978007FFB4E386B6B6AC088BD1828D84C6AA0793F39B99CC9BF107C7948E9D8DB8C006839CABC8A99AB2079FBFE3C7E2E2C0088FB8CACEF7E9C207DFABF4E2C6E9E307DFAE95F7B2CFF506');
INSERT INTO "series_rows" VALUES(11,1,1,0.0,0.0,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100010000');
INSERT INTO "series_rows" VALUES(12,1,1,1.0,0.0,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100010002');
INSERT INTO "series_rows" VALUES(13,1,1,6.0,0.0,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100010206');
INSERT INTO "series_rows" VALUES(14,1,1,4.9909468958064721277e+01,2.30179595947265625e+01,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100030101000255EAE3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC0018CD4FD8987ED9415E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001C2AF9CD4F4D0B914E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E0BC9FDFFE9DF514E9E3C3D1DDAFC001E9E3C3D1DDAFC001D8959A988195D115E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001E9E3C3D1DDAFC001');
INSERT INTO "series_rows" VALUES(15,1,1,0.0,0.0,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100010000');
INSERT INTO "series_rows" VALUES(16,2,2,3.78269402380952378742e+04,424.585693359375,4,NULL,NULL,NULL,X'04040100000249E0CEF1E6C297BC12C4C3D7BDCF8138A1BA95C8B8E132DCCFDD80B1A222FDD89FF6C7C227');
INSERT INTO "series_rows" VALUES(17,2,2,3.80857335714285654831e+04,436.9423828125,4,NULL,NULL,NULL,X'04040100000249BEA7D696EFADCC12E0A791DD8AA339F18DA3B0A2B834DAE4AFACF2DA23C3FE9DD9DAC528');
INSERT INTO "series_rows" VALUES(18,2,2,1.33619047619047615071e+00,6.70825839042663574218e-02,4,NULL,NULL,NULL,X'04040100000267D4BEBBBCA8C2B015CA90ACB7D1FAED01C990ACB7D1FAED01CA90ACB7D1FAED01C990ACB7D1FAED01');
INSERT INTO "series_rows" VALUES(19,2,2,1.0,0.0,4,NULL,NULL,NULL,X'0404010000010002');
INSERT INTO "series_rows" VALUES(20,2,2,2620416.0,24311.46875,4,NULL,NULL,NULL,X'04040100000218800A021C011D');
INSERT INTO "series_rows" VALUES(21,2,2,7.5470750258484609052e-01,1.65903102606534957885e-03,4,NULL,NULL,NULL,X'04040100000269BAE9A5938BA49318F6EAA2B087BF0CB9D18DCEBB8212D4B197F6C9930891CBACD895D002');
INSERT INTO "series_rows" VALUES(22,2,2,27031.73828125,277.07763671875,4,NULL,NULL,NULL,X'0404010000024B80808080E8FBB21A80808080F8B840D5AAD5AABDA46280808080D88613D6AAD5AAEDE40E');
INSERT INTO "series_rows" VALUES(23,2,2,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(24,2,2,1.0,0.0,4,NULL,NULL,NULL,X'0404010000010002');
INSERT INTO "series_rows" VALUES(25,2,2,2.64461697128514970243e+04,296.51708984375,4,NULL,NULL,NULL,X'0404010000024BF2AA9AC9DBE2E919A3B9EABB8EDD4D8CBF84F1A3A147D7E4D1C198BB30EEDEB78C83F736');
INSERT INTO "series_rows" VALUES(26,2,2,35278.4718534268,1386.8017578125,4,NULL,NULL,NULL,X'04040100000249A8EEE296E3F39C11DAA5F892CAA28B01B9BAF6DA96F59001B6F5B7BCEAC2A001D7E0B9F49DF09A01');
INSERT INTO "series_rows" VALUES(27,3,3,3.85696220093389201787e+04,299.875244140625,4,NULL,NULL,NULL,X'040401000002499E8481F8FCCCEA1298DCDBD699FA1FD7F5B18CAB9C36E48DD890E9F30CD88BFEA4A8AE09');
INSERT INTO "series_rows" VALUES(28,3,3,3.78733826844439608978e+04,300.838623046875,4,NULL,NULL,NULL,X'04040100000249E0C99BEF878BBF12B0C7D0D6E8A820D5FFB4C7FEA636B4AA92A0D4F10CF88DD2D0C18C09');
INSERT INTO "series_rows" VALUES(29,3,3,1.0,0.0,4,NULL,NULL,NULL,X'0404010000010002');
INSERT INTO "series_rows" VALUES(30,3,3,3.85696220093389201787e+04,299.875244140625,4,NULL,NULL,NULL,X'040401000002499E8481F8FCCCEA1298DCDBD699FA1FD7F5B18CAB9C36E48DD890E9F30CD88BFEA4A8AE09');
INSERT INTO "series_rows" VALUES(31,3,3,1.64408749421616739712e+04,2.09816284179687500004e+02,4,NULL,NULL,NULL,X'0404010000024BA4A2EBF0FF8D8710EBEAA1D5D6EB148FBFFBC195AC14EE94F99CB9ED4DF3EADB85CDD524');
INSERT INTO "series_rows" VALUES(32,3,3,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(33,3,3,1.0,0.0,4,NULL,NULL,NULL,X'0404010000010002');
INSERT INTO "series_rows" VALUES(34,3,3,2.59319012820650423244e+04,204.12548828125,4,NULL,NULL,NULL,X'0404010000024BEAE1D7E9B5BEA919A1F5FEAC9EFF2AB0EAACDBACFD49FBCADCD18EED118FAAD1DCFF900D');
INSERT INTO "series_rows" VALUES(35,3,3,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(36,4,4,1.4084379602820024502e+03,2.87384796142578125e+00,4,NULL,NULL,NULL,X'04040100000253AE82C88A8FF08016AF8791ACB8BD0F82A4ACCEE3FB05E99A9DD4F8B3019CFE81B2CDF50A');
INSERT INTO "series_rows" VALUES(37,4,4,1.4084379602820024502e+03,2.87384796142578125e+00,4,NULL,NULL,NULL,X'04040100000253AE82C88A8FF08016AF8791ACB8BD0F82A4ACCEE3FB05E99A9DD4F8B3019CFE81B2CDF50A');
INSERT INTO "series_rows" VALUES(38,4,4,2.0,0.0,4,NULL,NULL,NULL,X'0404010000010202');
INSERT INTO "series_rows" VALUES(39,4,4,7.04218980141001225101e+02,1.436923980712890625e+00,4,NULL,NULL,NULL,X'04040100000255AE82C88A8FF08016AF8791ACB8BD0F82A4ACCEE3FB05E99A9DD4F8B3019CFE81B2CDF50A');
INSERT INTO "series_rows" VALUES(40,4,4,1.40791784014769768866e+03,2.89720916748046875e+00,4,NULL,NULL,NULL,X'040401000002538A95CDE4FBEAFF15AF9999F6B0FB0F8EA5C3EDF68007EDFE8B9A897990F3E1A2C3F309');
INSERT INTO "series_rows" VALUES(41,4,4,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(42,4,4,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(43,4,4,1.02280425267070249615e+01,2.85382509231567382812e-01,4,NULL,NULL,NULL,X'04040100000261ACEEA4D7BFB0BA14D2A9F4B0A8DB6983B3CBE999DF7DB4F8AEF0ABE3910185EFD7B7BADF7D');
INSERT INTO "series_rows" VALUES(44,4,4,3.52109490070500683609e+01,7.18461871147155761718e-02,4,NULL,NULL,NULL,X'0404010000025DDACEB9888CC0CD11F585F4BC93B10CF09CF0F182E30489AF9790FA8F018E989BDB8ADE08');
INSERT INTO "series_rows" VALUES(45,4,4,6.96239324894950755134e+02,2.114521026611328125e+00,4,NULL,NULL,NULL,X'04040100000255EA9DDDB2C4FAE015ABCAB5FABFA717DEFFC4C1DDA905ACD9F1A2B88A019CF1FE95AAF310');
INSERT INTO "series_rows" VALUES(46,4,4,1.97732597270515384479e+01,2.13208496570587158203e-02,4,NULL,NULL,NULL,X'0404010000025FA080B8978BFDE213F186FA8AAAA607BDBC91A5D440B09BCA8AC5A10284A8C1A5B9C505');
INSERT INTO "series_rows" VALUES(47,4,4,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(48,4,4,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(49,6,6,754256.375,9083.390625,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000200A0895C80E706A19A01B1AB01A49906FDB802B7B602EBC202DF8403BCDD04D3AE02E15B93B902D5A701DB39ED16ECDA02');
INSERT INTO "series_rows" VALUES(50,6,6,754256.375,9083.390625,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000200A0895C80E706A19A01B1AB01A49906FDB802B7B602EBC202DF8403BCDD04D3AE02E15B93B902D5A701DB39ED16ECDA02');
INSERT INTO "series_rows" VALUES(51,6,6,90.6875,2.99739360809326171875e-01,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000200B60101010205000000010002000200010001');
INSERT INTO "series_rows" VALUES(52,6,6,1.125,8.83883237838745117187e-02,16,NULL,NULL,NULL,X'1001010000070101000101F901000701010002000202000000000000000002000000000000');
INSERT INTO "series_rows" VALUES(53,6,6,2100992.0,256.0,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000218820801000000000000000000000000000000');
INSERT INTO "series_rows" VALUES(54,6,6,8.86871019895802525923e-01,2.00681202113628387451e-03,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000269B2FFB8D4EACFB01CBB85CCA7B98C42BEFCFFAFE09614A3FEB29AFEC209B0EBDAACC7E11DF383EEEC84A812C9EAA1C19CE309D3A8CFEAAEC70FB995FC81F947F2ADFEB6C9DE0FF3F3EADBA3D115EA96E8FC869601A5D0EE81DBC710E2CE86E0B1FB1BC8EBBCD5E9F31DCFD0D6B7B3CD1388DE85AC9FF434');
INSERT INTO "series_rows" VALUES(55,6,6,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(56,6,6,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(57,6,6,1.4895168135426338267e+03,1.14946411132812500001e+02,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000253F0FB8DF9A684A317CCBEDD83BB9EA70FB385BD9AA99FA402BFA6FDE89BA4A002C1B99AC793D2EE03E382CCEBAB89FF01FBD2A2BEDDD6FF01D798B1F8B7DDFC0191BCB393ADFBEC019BCDACF483FEC803F0BF8ED5B2FE9F13A7AEAAD6BBCDB20285D8FD998F84FF0193D1D0AFBB92A102E1FFDBD1C6AEBA02BF8FC3D4B0A1C202ABBAFF9DA59C9303');
INSERT INTO "series_rows" VALUES(58,6,6,1.20395898539348927445e+05,1370.7724609375,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000247BAAFD686CCAFB21DABE8F2949393A20294B7B3E2B4F60FA2CBC1F8C3CA699BC487B2D1AADA02DCB2C5FE9EE16EDA9CFEB29AF36DCAC5ADE4D58B7296F2AC9CFFD45D8DF7F39DD6AAB001BE8BC6ADACE69501E8A0E3BCB0BE258684898AD6B09901A6EBE6F3A2A83EF58CA4CF80970FD286AC91889D0FA7FBC5D2A9918C01');
INSERT INTO "series_rows" VALUES(59,7,7,2068422.625,29883.578125,16,NULL,NULL,NULL,X'1001010000070101000101F901000701010002008EBFFC01AD9608849614948016B3A50D82D806DA708AE320F99404B58B0AF4D60488B714A5900FE79711E5C508CB8110B3840F');
INSERT INTO "series_rows" VALUES(60,7,7,2011403.8125,32742.203125,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100020098C4F501DD8004BAD10BC4B318A5F308A481098C8305E6950699CF02FFC00795AA01D4E51683F20ADDBD0EB9D705C1A80DDBA60A');
INSERT INTO "series_rows" VALUES(61,7,7,284.3125,6.58478260040283203125e-01,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000200B80404060406050404060500020303040503');
INSERT INTO "series_rows" VALUES(62,7,7,3.4375,3.2475948333740234375e-01,16,NULL,NULL,NULL,X'1001010000070101000101F901000701010002000600020000000002020004000000000004');
INSERT INTO "series_rows" VALUES(63,7,7,3204352.0,21660.390625,16,NULL,NULL,NULL,X'1001010000070101000101F901000701010002189C0C0E2C2D0A041C14395320204110200818');
INSERT INTO "series_rows" VALUES(64,7,7,8.83614178544444461849e-01,0.0135556161403656,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000269BEADA1DEA7A4A31C809DE0B3F7B04FA7B181E6C99CCC01FCA29BD6CAA461EAE0C4F7DBEF44A48BBAE78B8941CCE79D8E8B994AE995EC878FF4C102BEE7C6DCEACE1FFEB0E79B928335E9C38D81DCE7C001EE87A1C1CBD45ADA80CFD0F9DB46F0CF909DC6DB2AD4B3D3F5C1D13991E6AEE4F9F806A3C7F0C0D0A505');
INSERT INTO "series_rows" VALUES(65,7,7,103710.125,71286.1875,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000200BCD40CBBD40CBBD40CBBD40CBBD40CBBD40CBBD40C9ABA50C0BD4FBBD40CE377BBD40CBBD40CBBD40CBBD40CBBD40CA18A07');
INSERT INTO "series_rows" VALUES(66,7,7,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(67,7,7,1.6647585585189208359e+03,1.47513549804687499993e+02,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000253ECED83B998C2811AE1E08689C5D9CB02B880A994C683FC01F3E7BADDFFA09505B3EB80AB89C88B0297E3E5A0B2CDF703F5A3D7948FEBB60388ADDAACD3E75DD4F7AAADCC81DB04DFB0B5E1EB82B402B4C2BEB3EC8F890B81E6E09BFEF28505C7CCE68186F2F301C3CF8C83C2F2D801A38998D5CB92C702C38ED09EDEABE801D89E849B9997930E');
INSERT INTO "series_rows" VALUES(68,7,7,1.37929154780590557496e+05,1763.05859375,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000247D8D9D99FCFA4D621E4FDE1A3A29B9B0187F4FDD7F784A70295F2D08CC1D8CF02FCE7F6D5A0D98A028BD69DD881B9AE01CBFBF18AA0B004CFB985E9EFE4E5038CE187A1B0B962B0BE98938CE66F9FE5FEF89AD26187D49FA886E5C60298A3B5E98BDDDD01ECB6C1D7B3B085028C98D88FCFFFA101BCAEA3F8C9C7DE01C88497DB93FADB01');
INSERT INTO "series_rows" VALUES(69,8,8,5000000.0,0.0,4,NULL,NULL,NULL,X'0404010000010CDAC409');
INSERT INTO "series_rows" VALUES(72,9,9,5000000.0,0.0,4,NULL,NULL,NULL,X'0404010000010CDAC409');
INSERT INTO "series_rows" VALUES(75,10,10,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(76,10,10,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(77,10,10,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(78,10,10,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(79,10,10,1862400.0,8594.1328125,16,NULL,NULL,NULL,X'1001010000070101000101F901000701010002188E0722050000060D0A041906050C031F0108');
INSERT INTO "series_rows" VALUES(80,10,10,1.44245000000000027284e+03,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F901000701010001539AB3E6CC99F3C416');
INSERT INTO "series_rows" VALUES(81,10,10,639260.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F901000701010001048EC113');
INSERT INTO "series_rows" VALUES(82,10,10,555000.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000106FEBB08');
INSERT INTO "series_rows" VALUES(83,10,10,614000.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000108CED704');
INSERT INTO "series_rows" VALUES(84,10,10,794000.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000108B28706');
INSERT INTO "series_rows" VALUES(85,10,10,2.06999999999999976726e+06,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100013FFEFFFFFFFFFBCA1F');
INSERT INTO "series_rows" VALUES(86,10,10,10080000.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F901000701010001109EE704');
INSERT INTO "series_rows" VALUES(87,10,10,4.02616319999999948756e+05,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F90100070101000143F6D1F0FAA8B8C918');
INSERT INTO "series_rows" VALUES(91,10,10,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(92,10,10,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(93,1,11,1.40721112431760819166e+05,453.498291015625,60,1.38647174835205078125e+00,1.55151727551583462627e-03,2.27699733511161106491e+01,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F901000301010002458EAAB0C8DBEF9611DAC9C9F4C28F25DAC9C9F4C2FC28FEDB9299D59A50F2D5CFB7A4E87B90A5B7AB9E927AB884C4DAFBB5810188BA92E4ECEA7594ED8989B0E178849FF4C9EDE38301F2D5CFB7A4E827B884C4DABB9104D9C3E3AEE8AA2DA7DD9695D5F91F8DAAB0C89BA751D6C788D4B2EF168DAAB0C8FB96028C89B684DE930CD8A2E9EA8A8105A7DD9695F5AA01C190FDE1CEAA13C190FDE1CEA734A7DD969595C56AAFC1EA99E7DB4ED9C3E3AE88B353B7FFDA9D86992AE3D485F3B0BF0FC190FDE1CEE40193ED91F9F3AF06D9C3E3AEC8BD04D486E8C3AAC90FF2D5CFB7C4D9438C89B684BE49A7DD9695F5F00CC190FDE18EB515F3F6C9FB819E16D8A2E9EA8AC501A5B6B68BBDE707D9C3E3AEA8F61093ED91F9F3C404A7DD9695D5A104D19CE6F0B9D713D7CEC29180DA168DAAB0C8FBBB1AABF997BCD5EE11D9C3E3AEA8B41799B0F3A98CCC1AF3F6C9FBC1F413DDE6BD92B3FB18F9FAECD5A5DA16D9C3E3AEA8BC18A7DD9695D5B516A7DD9695B5D316D9C3E3AEA8AC15E3D485F3B0F30EDDE6BD92B3E212D9C3E3AE88E413FFDFD8A6E2D510F3F6C9FBE1A110D3D8A4EBB2AF168DAAB0C8DBD606');
INSERT INTO "series_rows" VALUES(94,1,11,1.40721112431760819166e+05,453.498291015625,60,1.38647174835205078125e+00,1.55151727551583462627e-03,2.27699733511161106491e+01,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F901000301010002458EAAB0C8DBEF9611DAC9C9F4C28F25DAC9C9F4C2FC28FEDB9299D59A50F2D5CFB7A4E87B90A5B7AB9E927AB884C4DAFBB5810188BA92E4ECEA7594ED8989B0E178849FF4C9EDE38301F2D5CFB7A4E827B884C4DABB9104D9C3E3AEE8AA2DA7DD9695D5F91F8DAAB0C89BA751D6C788D4B2EF168DAAB0C8FB96028C89B684DE930CD8A2E9EA8A8105A7DD9695F5AA01C190FDE1CEAA13C190FDE1CEA734A7DD969595C56AAFC1EA99E7DB4ED9C3E3AE88B353B7FFDA9D86992AE3D485F3B0BF0FC190FDE1CEE40193ED91F9F3AF06D9C3E3AEC8BD04D486E8C3AAC90FF2D5CFB7C4D9438C89B684BE49A7DD9695F5F00CC190FDE18EB515F3F6C9FB819E16D8A2E9EA8AC501A5B6B68BBDE707D9C3E3AEA8F61093ED91F9F3C404A7DD9695D5A104D19CE6F0B9D713D7CEC29180DA168DAAB0C8FBBB1AABF997BCD5EE11D9C3E3AEA8B41799B0F3A98CCC1AF3F6C9FBC1F413DDE6BD92B3FB18F9FAECD5A5DA16D9C3E3AEA8BC18A7DD9695D5B516A7DD9695B5D316D9C3E3AEA8AC15E3D485F3B0F30EDDE6BD92B3E212D9C3E3AE88E413FFDFD8A6E2D510F3F6C9FBE1A110D3D8A4EBB2AF168DAAB0C8DBD606');
INSERT INTO "series_rows" VALUES(95,1,11,0.0,0.0,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100010000');
INSERT INTO "series_rows" VALUES(96,1,11,5.56681850111586176699e-03,1.33157242089509963989e-03,60,1.15526294708251953125e+00,5.55067184344807174056e-01,5.2297954743038019389e+01,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100030101000271B8EBF7D6F0CCEB02E0A08EECF0E3AC09B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB028EC3FCCBA6EDE508ACD7B4F1948CA5088EC3FCCBA6EDE508B7EBF7D6F0CCEB02B7EBF7D6F0CCEB028EC3FCCBA6EDE508B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB028EC3FCCBA6EDE508B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02E0A08EECF0E3AC09B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02E2C7EEF5A8E6FA09B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02E2C7EEF5A8E6FA09B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02E0A08EECF0E3AC09B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02E2C7EEF5A8E6FA09B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02E0A08EECF0E3AC09B7EBF7D6F0CCEB02E2C7EEF5A8E6FA09B7EBF7D6F0CCEB02E2C7EEF5A8E6FA09B7EBF7D6F0CCEB02B7EBF7D6F0CCEB02');
INSERT INTO "series_rows" VALUES(97,1,11,1.76948114285714295686e+06,6647.4140625,60,-3.64639237523078918457e-03,4.97070977928615320706e-03,52.0,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100030101000218E006060C110C280C20020302042217102D04221214130D290811062F162D03262409220E0629290C150C1A1C270E1E1508132D01100515060107040A1013');
INSERT INTO "series_rows" VALUES(98,1,11,5.68500338133654295252e+04,1.83209106445312500006e+02,60,-1.38647174835205078125e+00,1.55151727551583462627e-03,2.27699733511151549683e+01,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100024994F4908A81EEE21BDFA38298D0F13CDFEBEF92D5F242E18FFA88D7F87ED59B98ACA1A6BF01FB8085D688F0BC019B84AC9D87B3C7019B8DFAAAF9CEB60197D0A5D1B6EFBA01D3B9C6A0D8E5CA01B9DFF694DA8B418984F19AB9C908BEA4E4AA8AF248A082B3CB81BE3288E1D2C499C28601DF88A2B3FABC26A8EEE18AD5CF01C7A9F6B3BEB71589E986E186FD09E698ED85E620D480C3CDB7CE1DF8C0D0FAF7D6549E94ADBAC281B301E2F3CEFDBF818201B4A6F788AA958A019087FEAAA2CE43D2A0B2B3FCA717CCF6EBDB947EC8DAABAAD2B6088EFDC0A290AD05FBCAACAFDDF11AB381B5F194836CBBEDA48F9FEA02A0D7B0AFBF841396C4EDED9185219CD3CAE886B2228381DDF8E1B104E8A8EBA497E10ACC96EDAEFBD319C881B8D984B905D48BD4F0EEFF04EA93B7D697981EAAF6E9E0FE9423AEFDACB3BBB12982A3A0CDC5991BB88FB9EA83AA24C6D2B6D395CC29C687C2AA80C81EDCE4E68CF4F2269E93C4D6BC9523BECC86BAD28A268EC4AC8787D922D6CE8292908A23F8B6C1F2D1F620EED6D8A0BAAB16EED5FDBCD9D71CACC7A6EAF7AC1EB2B8DDE2C79E19C4D1D7BEA1C91892EEE7EADBCE22AED593F4DCF508');
INSERT INTO "series_rows" VALUES(99,1,11,7.10625422667067869033e+03,2.29011383056640625008e+01,60,-1.38647174835205078125e+00,1.55151727551583462627e-03,2.27699733511151549683e+01,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100024F94F4908A81EEE21BDFA38298D0F13CDFEBEF92D5F242E18FFA88D7F87ED59B98ACA1A6BF01FB8085D688F0BC019B84AC9D87B3C7019B8DFAAAF9CEB60197D0A5D1B6EFBA01D3B9C6A0D8E5CA01B9DFF694DA8B418984F19AB9C908BEA4E4AA8AF248A082B3CB81BE3288E1D2C499C28601DF88A2B3FABC26A8EEE18AD5CF01C7A9F6B3BEB71589E986E186FD09E698ED85E620D480C3CDB7CE1DF8C0D0FAF7D6549E94ADBAC281B301E2F3CEFDBF818201B4A6F788AA958A019087FEAAA2CE43D2A0B2B3FCA717CCF6EBDB947EC8DAABAAD2B6088EFDC0A290AD05FBCAACAFDDF11AB381B5F194836CBBEDA48F9FEA02A0D7B0AFBF841396C4EDED9185219CD3CAE886B2228381DDF8E1B104E8A8EBA497E10ACC96EDAEFBD319C881B8D984B905D48BD4F0EEFF04EA93B7D697981EAAF6E9E0FE9423AEFDACB3BBB12982A3A0CDC5991BB88FB9EA83AA24C6D2B6D395CC29C687C2AA80C81EDCE4E68CF4F2269E93C4D6BC9523BECC86BAD28A268EC4AC8787D922D6CE8292908A23F8B6C1F2D1F620EED6D8A0BAAB16EED5FDBCD9D71CACC7A6EAF7AC1EB2B8DDE2C79E19C4D1D7BEA1C91892EEE7EADBCE22AED593F4DCF508');
INSERT INTO "series_rows" VALUES(100,1,11,1.42125084533413573815e+04,4.58022766113281250017e+01,60,-1.38647174835205078125e+00,1.55151727551583462627e-03,2.27699733511151549683e+01,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100024D94F4908A81EEE21BDFA38298D0F13CDFEBEF92D5F242E18FFA88D7F87ED59B98ACA1A6BF01FB8085D688F0BC019B84AC9D87B3C7019B8DFAAAF9CEB60197D0A5D1B6EFBA01D3B9C6A0D8E5CA01B9DFF694DA8B418984F19AB9C908BEA4E4AA8AF248A082B3CB81BE3288E1D2C499C28601DF88A2B3FABC26A8EEE18AD5CF01C7A9F6B3BEB71589E986E186FD09E698ED85E620D480C3CDB7CE1DF8C0D0FAF7D6549E94ADBAC281B301E2F3CEFDBF818201B4A6F788AA958A019087FEAAA2CE43D2A0B2B3FCA717CCF6EBDB947EC8DAABAAD2B6088EFDC0A290AD05FBCAACAFDDF11AB381B5F194836CBBEDA48F9FEA02A0D7B0AFBF841396C4EDED9185219CD3CAE886B2228381DDF8E1B104E8A8EBA497E10ACC96EDAEFBD319C881B8D984B905D48BD4F0EEFF04EA93B7D697981EAAF6E9E0FE9423AEFDACB3BBB12982A3A0CDC5991BB88FB9EA83AA24C6D2B6D395CC29C687C2AA80C81EDCE4E68CF4F2269E93C4D6BC9523BECC86BAD28A268EC4AC8787D922D6CE8292908A23F8B6C1F2D1F620EED6D8A0BAAB16EED5FDBCD9D71CACC7A6EAF7AC1EB2B8DDE2C79E19C4D1D7BEA1C91892EEE7EADBCE22AED593F4DCF508');
INSERT INTO "series_rows" VALUES(101,1,11,9.70696302850568182307e-01,7.21088610589504241943e-04,60,7.24723935127258300781e-02,9.18810940436287637567e-03,5.42262202717781889322e+01,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F901000301010002698285A0C2CE98881FF1E6E9DE8F6BB68A95A6DCAB07F7FBABE1A2B502E69CB9F8B2FF08D6AAACA5A7BB0497BDE7FAEAB90BF89B8A8D81A60196DCA4AEF5C101FCDEEBAAEFA609BE92A995AAF409D7BB87C2BDBC01B2CBEA88AFB708BDDF8292A056ADC48982CE9901A197FEDF81C50BEAB9E690ABE407888AD396B5910AAEBA88E2B2C50980FD95A8ACD807FFF9B9B6E68B01C3CEDDC5F2980799A8BDCCDA8002DFC3CAC4A5BB03BEFFC695C1E905E8E287A9F4E90A9C88DF9D8FC205FDCDB9E6E313B1FBB6C8AE8002CEF6B784E89908B7B289BEA5840B8CB0C4E8F4880391D9ABEB8CCC0493F090ACDFD005D69B8DC6DF4BE9CDBDA4E6D50697D3829ADE8405EA928BBFE6C107F2E5A3A69E2ACFA0F3B6C3E302A8969B96BFB008F4C0E8E996D102C4A390E08BC109B2C3BAE285E609CFA1C4A3C0CB0684E2EA9583DA07819EE3CBB8AA02D1DEAE83EBFE028AF5C7EAB8C205BDF189B3D79D07D29693F0AD8F08EE8DA5F4A1B903AAF988A781F90BB3998EB3F0C203E9B4938F9AB104FB8BC89AF8AF5AC5DFB0BC975D8DFEF9CAF611A5B082819F07A6B5F39FE5E60789C58DDAD9C503');
INSERT INTO "series_rows" VALUES(102,1,11,4.39151812611799414283e+03,69.269775390625,60,-1.80640578269958496093e-01,1.48052867732985760085e-01,5.23531007940131090086e+01,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100030101000251B4FAB6E39FB5A222BFEEC2D7ABE9F90197989981829325C88BC3A2DAD0B10394BE90D5A7833888CA84E19BCFF801FC90B59FBBEBC003ECD1A59F91BD02C7F7DB8289DD36E4EDE084F8F221DBA8F8FBD8FA77D7BEBFF4C1F94BDF9CA4F9F0ABE9019DA9C098F7B9E002E7D7F88C84DDB702CC85C99CE0CAB901D7E7CCB4968073B7E1FEA49399B201D7CE94F689A48201F386D382A6837884C4D5B8FFD0DB01DBB5DCB7FDC70187D8C9CDCEBE8903B7B0F890D0C0C1018F8DA192A9EABA01E5C7E9B0D2C2E202DBD3DDBCC68E37DBB5DCB7FDC7C8019F8FA2F88ACAAC018BBF918FC2E28D019CB599CCB0BA8D01FCF5C5B598899201D8A1E8A2AE9AF202D7CE94F689E4C201AF93EFA1ACD19602B4CD8A90C4AB9D03CF99BDB1AFF818DFCDE3B6CC888701D4BAA0E1BAF68501B7F4BCDDA5EFAF01BF96D6E9ED84A601BCF8A499F7E92CF3B8F8A1E1B3E601BBC8C6E686FDFE019CB599CCB0FA68E7D1FBBDCB97A801F3BBF5A4DEF68E018DA6D9D0B5C6AB02A7D6B3FAFE9A57B3FAB6E39FF57693F4E8D39CCEB80188AB9DFAF2F4018BBF918FC2E2CD02D0EC90DED3AE9002DFCDE3B6CCC8B401B4A6E3E4E69CB01DBF96D6E9EDC4BD02D8A9CC8581A552DF9CA4F9F0EB9002B7B0F890D0C0A601B8B4D2D1B7CFB702');
INSERT INTO "series_rows" VALUES(103,1,11,0.0,0.0,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100010000');
INSERT INTO "series_rows" VALUES(104,1,11,4.0,0.0,60,1.38629436111989057245e+00,0.0,52.0,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100010402');
INSERT INTO "series_rows" VALUES(105,1,11,6.0,0.0,60,0.0,0.0,52.0,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100010206');
INSERT INTO "series_rows" VALUES(106,1,11,3.93078680009622161151e+01,9.4174041748046875e+00,60,-0.238785982131958,5.54968914504570420831e-01,52.0,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100030101000259B0FDF9D0C78CF304C0A7DAF3EFFCF20FAFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304B2C889A1A89E950EBA87FA81D4E7B60DFAD6DFCCCBAC9E0EAFFDF9D0C78CF304AFFDF9D0C78CF304C0C891BAB282A00FAFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304E0FCE291B9E78410AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304CCBEC6B8D9E4A710AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF30494F2A0909F82B811AFFDF9D0C78CF304AFFDF9D0C78CF30490C5AFA3D1A3A511AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304D4ACE2BABD8BB610AFFDF9D0C78CF304AFFDF9D0C78CF304CCE5AE8CD39EC111AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304AFFDF9D0C78CF304EAFEB780C1B1B210AFFDF9D0C78CF3049CB2B2BFFF88C111AFFDF9D0C78CF304B0BAA6E9A0B9BC11AFFDF9D0C78CF304AFFDF9D0C78CF304');
INSERT INTO "series_rows" VALUES(107,1,11,0.0,0.0,60,NULL,NULL,NULL,X'3C01010000070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F90100070101000101F9010003010100010000');
INSERT INTO "series_rows" VALUES(108,2,12,3.78269402380952378742e+04,424.585693359375,4,0.0,0.0,3.0,X'04040100000249E0CEF1E6C297BC12C4C3D7BDCF8138A1BA95C8B8E132DCCFDD80B1A222FDD89FF6C7C227');
INSERT INTO "series_rows" VALUES(109,2,12,3.80857335714285654831e+04,436.9423828125,4,0.0,0.0,3.0,X'04040100000249BEA7D696EFADCC12E0A791DD8AA339F18DA3B0A2B834DAE4AFACF2DA23C3FE9DD9DAC528');
INSERT INTO "series_rows" VALUES(110,2,12,1.33619047619047615071e+00,6.70825839042663574218e-02,4,0.0,0.0,3.0,X'04040100000267D4BEBBBCA8C2B015CA90ACB7D1FAED01C990ACB7D1FAED01CA90ACB7D1FAED01C990ACB7D1FAED01');
INSERT INTO "series_rows" VALUES(111,2,12,1.0,0.0,4,0.0,0.0,3.0,X'0404010000010002');
INSERT INTO "series_rows" VALUES(112,2,12,2620416.0,24311.46875,4,0.0,0.0,3.0,X'04040100000218800A021C011D');
INSERT INTO "series_rows" VALUES(113,2,12,7.5470750258484609052e-01,1.65903102606534957885e-03,4,0.0,0.0,3.0,X'04040100000269BAE9A5938BA49318F6EAA2B087BF0CB9D18DCEBB8212D4B197F6C9930891CBACD895D002');
INSERT INTO "series_rows" VALUES(114,2,12,27031.73828125,277.07763671875,4,0.0,0.0,3.0,X'0404010000024B80808080E8FBB21A80808080F8B840D5AAD5AABDA46280808080D88613D6AAD5AAEDE40E');
INSERT INTO "series_rows" VALUES(115,2,12,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(116,2,12,1.0,0.0,4,0.0,0.0,3.0,X'0404010000010002');
INSERT INTO "series_rows" VALUES(117,2,12,2.64461697128514970243e+04,296.51708984375,4,0.0,0.0,3.0,X'0404010000024BF2AA9AC9DBE2E919A3B9EABB8EDD4D8CBF84F1A3A147D7E4D1C198BB30EEDEB78C83F736');
INSERT INTO "series_rows" VALUES(118,2,12,35278.4718534268,1386.8017578125,4,0.0,0.0,3.0,X'04040100000249A8EEE296E3F39C11DAA5F892CAA28B01B9BAF6DA96F59001B6F5B7BCEAC2A001D7E0B9F49DF09A01');
INSERT INTO "series_rows" VALUES(119,3,13,3.85696220093389201787e+04,299.875244140625,4,0.0,0.0,3.0,X'040401000002499E8481F8FCCCEA1298DCDBD699FA1FD7F5B18CAB9C36E48DD890E9F30CD88BFEA4A8AE09');
INSERT INTO "series_rows" VALUES(120,3,13,3.78733826844439608978e+04,300.838623046875,4,0.0,0.0,3.0,X'04040100000249E0C99BEF878BBF12B0C7D0D6E8A820D5FFB4C7FEA636B4AA92A0D4F10CF88DD2D0C18C09');
INSERT INTO "series_rows" VALUES(121,3,13,1.0,0.0,4,0.0,0.0,3.0,X'0404010000010002');
INSERT INTO "series_rows" VALUES(122,3,13,3.85696220093389201787e+04,299.875244140625,4,0.0,0.0,3.0,X'040401000002499E8481F8FCCCEA1298DCDBD699FA1FD7F5B18CAB9C36E48DD890E9F30CD88BFEA4A8AE09');
INSERT INTO "series_rows" VALUES(123,3,13,1.64408749421616739712e+04,2.09816284179687500004e+02,4,0.0,0.0,3.0,X'0404010000024BA4A2EBF0FF8D8710EBEAA1D5D6EB148FBFFBC195AC14EE94F99CB9ED4DF3EADB85CDD524');
INSERT INTO "series_rows" VALUES(124,3,13,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(125,3,13,1.0,0.0,4,0.0,0.0,3.0,X'0404010000010002');
INSERT INTO "series_rows" VALUES(126,3,13,2.59319012820650423244e+04,204.12548828125,4,0.0,0.0,3.0,X'0404010000024BEAE1D7E9B5BEA919A1F5FEAC9EFF2AB0EAACDBACFD49FBCADCD18EED118FAAD1DCFF900D');
INSERT INTO "series_rows" VALUES(127,3,13,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(128,4,14,1.4084379602820024502e+03,2.87384796142578125e+00,4,0.0,0.0,3.0,X'04040100000253AE82C88A8FF08016AF8791ACB8BD0F82A4ACCEE3FB05E99A9DD4F8B3019CFE81B2CDF50A');
INSERT INTO "series_rows" VALUES(129,4,14,1.4084379602820024502e+03,2.87384796142578125e+00,4,0.0,0.0,3.0,X'04040100000253AE82C88A8FF08016AF8791ACB8BD0F82A4ACCEE3FB05E99A9DD4F8B3019CFE81B2CDF50A');
INSERT INTO "series_rows" VALUES(130,4,14,2.0,0.0,4,0.0,0.0,3.0,X'0404010000010202');
INSERT INTO "series_rows" VALUES(131,4,14,7.04218980141001225101e+02,1.436923980712890625e+00,4,0.0,0.0,3.0,X'04040100000255AE82C88A8FF08016AF8791ACB8BD0F82A4ACCEE3FB05E99A9DD4F8B3019CFE81B2CDF50A');
INSERT INTO "series_rows" VALUES(132,4,14,1.40791784014769768866e+03,2.89720916748046875e+00,4,0.0,0.0,3.0,X'040401000002538A95CDE4FBEAFF15AF9999F6B0FB0F8EA5C3EDF68007EDFE8B9A897990F3E1A2C3F309');
INSERT INTO "series_rows" VALUES(133,4,14,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(134,4,14,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(135,4,14,1.02280425267070249615e+01,2.85382509231567382812e-01,4,0.0,0.0,3.0,X'04040100000261ACEEA4D7BFB0BA14D2A9F4B0A8DB6983B3CBE999DF7DB4F8AEF0ABE3910185EFD7B7BADF7D');
INSERT INTO "series_rows" VALUES(136,4,14,3.52109490070500683609e+01,7.18461871147155761718e-02,4,0.0,0.0,3.0,X'0404010000025DDACEB9888CC0CD11F585F4BC93B10CF09CF0F182E30489AF9790FA8F018E989BDB8ADE08');
INSERT INTO "series_rows" VALUES(137,4,14,6.96239324894950755134e+02,2.114521026611328125e+00,4,0.0,0.0,3.0,X'04040100000255EA9DDDB2C4FAE015ABCAB5FABFA717DEFFC4C1DDA905ACD9F1A2B88A019CF1FE95AAF310');
INSERT INTO "series_rows" VALUES(138,4,14,1.97732597270515384479e+01,2.13208496570587158203e-02,4,0.0,0.0,3.0,X'0404010000025FA080B8978BFDE213F186FA8AAAA607BDBC91A5D440B09BCA8AC5A10284A8C1A5B9C505');
INSERT INTO "series_rows" VALUES(139,4,14,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(140,4,14,0.0,0.0,4,NULL,NULL,NULL,X'0404010000010000');
INSERT INTO "series_rows" VALUES(141,6,16,762344.4375,15304.515625,16,1.06661394238471984863e-02,2.03886445815442129969e-02,1.01095594456201034463e+01,X'1001010000070101000101F90100070101000200D0875DC4FE019BA102A38202AE6389D601E7BF039FCC03BDCB03C79201BFEF02EDB202EBAB0297128AEE199775CB9602');
INSERT INTO "series_rows" VALUES(142,6,16,762344.4375,15304.515625,16,1.06661394238471984863e-02,2.03886445815442129969e-02,1.01095594456201034463e+01,X'1001010000070101000101F90100070101000200D0875DC4FE019BA102A38202AE6389D601E7BF039FCC03BDCB03C79201BFEF02EDB202EBAB0297128AEE199775CB9602');
INSERT INTO "series_rows" VALUES(143,6,16,91.375,2.16506361961364746093e-01,16,7.55238905549049377441e-03,4.29232430752790605765e-03,8.0,X'1001010000070101000101F90100070101000200B60104010002000202000002000002020001');
INSERT INTO "series_rows" VALUES(144,6,16,1.3125,1.653594970703125e-01,16,1.54150724411010742187e-01,2.14138691479092813096e-01,1.03850216034565541174e+01,X'1001010000070101000101F901000701010002000200000002000000000000000002040200');
INSERT INTO "series_rows" VALUES(145,6,16,2100736.0,512.0,16,-1.21854653116315603256e-04,1.21876900707640345444e-04,8.0,X'1001010000070101000101F90100070101000218820803000000000000000000000000000000');
INSERT INTO "series_rows" VALUES(146,6,16,8.84408252946345840861e-01,1.49875320494174957275e-03,16,-2.78078019618988037109e-03,1.76694563030821427673e-03,8.0,X'1001010000070101000101F90100070101000269AEC8B795D1C4A61CA5DDB5D1C7C11BB4B0B6C8F4A50599AEDE90AF860BD2FDCDBF9F810DDFAB8DF0C4CA1BBAA0C19298CD05CAFFEBC3F0F201ECB6D8F4F38205AAF2FDC78293119BD9FEB7858918C6A78582F59C279F86D3E3B5C401A3C5FC93DB9E0DC7E3D1B18FDE1B938CF6EEC2AB0AD6ACAA859CEE37');
INSERT INTO "series_rows" VALUES(147,6,16,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(148,6,16,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(149,6,16,1.69201192551748113147e+03,1.80337768554687499994e+02,16,1.27466559410095214843e-01,1.82882576460542622953e-01,1.10258481078568237876e+01,X'1001010000070101000101F901000701010002538EB99FE38683B81AB9BE9BBE91B6AF06DDDFD8839FA0B7059BE69DA3F7B1BE05DEBDECF0F6C59B0EA7C7C7EB81C3C805D999848DFF869205CDA6C0E2828C8F05C9E7BAF0AFA38F05CD8CDDF7ADEDD7059DDAC1D5BA82A505A9AF85BC8995B305DBD698ECA9E5B405B2A091EDE5FCCE0EC294BFE9FFF8D615EAB5F5A8E58AFB0EE5C79CCACADAB905');
INSERT INTO "series_rows" VALUES(150,6,16,1.20366455624946218447e+05,1992.826171875,16,-2.44580674916505813598e-04,1.58841268023479642579e-02,8.0,X'1001010000070101000101F90100070101000247EA88EBA3E9B9B11DCDA883EC86FA1CEEACC4CE90D11384A397E1C2BF33B3BFB2FBAEB115FCF2ABDE9D8B25AA8C8CE0C1909D01E2D99DBDA4B1A1018C83B0A39CBE76B8A2858583A50FC6D7F38F84EF81018881F4F1C6BA4388C7B8EDB89241BEF7F7E588CA0FA5DEDDB9DBA3AA0686E2E7C882F105C2FEACAF8B9710');
INSERT INTO "series_rows" VALUES(151,7,17,2051042.5625,38952.5625,16,-8.43806564807891845703e-03,2.2668378788466725382e-02,8.04162186379374333e+00,X'1001010000070101000101F90100070101000200C6AFFA01CA9A07D18103808508DE45FFEC06CEE625A4A1228BEE06CB87069EAF05D9CD06D3CB04FDFF1093C20CCD85118DD70C');
INSERT INTO "series_rows" VALUES(152,7,17,1999398.0625,27634.59375,16,-5.98672777414321899414e-03,2.0634418735426152125e-02,6.50623269381961311097e+00,X'1001010000070101000101F90100070101000200CC88F401D4C20BD988018E8E0A8EAE02E7E70498F8198CE011F5EA04C18E04B8D00387B503F7C802ED9710CFF408FDEC0E93C60A');
INSERT INTO "series_rows" VALUES(153,7,17,283.9375,5.96211910247802734375e-01,16,-1.3198414817452430725e-03,2.69388052569752289855e-03,8.0,X'1001010000070101000101F90100070101000200B80401000306010406000405000303010306');
INSERT INTO "series_rows" VALUES(154,7,17,3.4375,0.1875,16,0.0,1.09090909090809873305e-01,5.64705882352941213042e+00,X'1001010000070101000101F901000701010002000600000200000404000002020000000000');
INSERT INTO "series_rows" VALUES(155,7,17,3207424.0,18635.328125,16,9.58236865699291229248e-04,7.20706139782123500481e-03,8.0,X'1001010000070101000101F901000701010002189E0C2D024D06051E160204062C0D120A1518');
INSERT INTO "series_rows" VALUES(156,7,17,8.90485673073763139839e-01,3.35106626152992248535e-03,16,7.74649530649185180664e-03,1.52827446153196433442e-02,4.91649172541911827494e+00,X'1001010000070101000101F9010007010100026994C5E8F6F9B6BF1CA6C5F7B4FCA639AAEAAAAFBCAA1ECDDB8BC8BF9904D4F68EA9ABF920B484DCF8CDFC10A9CFABE7919573D3E4F4AEACF368B0B68D91C6BA0FAA90ECFCA6D911E7E2E394B48D17E088C79ED1B62493D5B49C9F9316B1FD82FCC09909DC9CF9B086A828AEBCD9EF82C20EE8F1A6B898E010');
INSERT INTO "series_rows" VALUES(157,7,17,159687.25,51530.46875,16,4.31617498397827148437e-01,1.05762133194366469979e+00,6.00710778337054396303e+00,X'1001010000070101000101F90100070101000202C8DF09C7DF09C7DF09DCF126C7DF09C7DF09A091059A9326C7DF09C7DF09C7DF09BEE422C7DF09C7DF09C7DF09C7DF09C7DF09');
INSERT INTO "series_rows" VALUES(158,7,17,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(159,7,17,1.66510782714601873527e+03,5.84375915527343749991e+01,16,2.09779362194240093231e-04,9.62690656542690703645e-02,5.36907773274063870871e+00,X'1001010000070101000101F90100070101000253AA9CEAA3CD9B821ADFB8EEE7DEDDE603E1C0F4A3A19FF102E2D9DA80EAF2C0038FD6ECDFFC9C9B03A59FB1E3E5C8C2029A988FA29EE58907B286D7EFEDBFBE07CDB3D3CEA4BBC2029F81FDA896A9CC02DAEBC0E092ADE803C6958EC8CDFAA305ADEEAF95C49DDE02A7E0DFE5DEE3BF01BF8ADBBFA2F7FA01BBD8E19E8A98BF018BA4F29AE9E7F801');
INSERT INTO "series_rows" VALUES(160,7,17,1.38909500418369454563e+05,2363.369140625,16,7.082462310791015625e-03,1.97674869580168888205e-02,9.0028282870040889918e+00,X'1001010000070101000101F90100070101000247E4C4B59B80F6F421ABE18387BEDF950180A0BBC4CBEC26D7CE95A88DFFB101EC90C4BFF9AD16ECB89EACDC9C5C839DC0F2ECFEAA049D99DC94C9BDEE03E4F09ECDE6856CF4BCCAD3B9D87CBBA2D4E692B99501C882AAC8D1B667E096E89595F723ACEBE18786D48C02C0E3E8969CE8C501F0FE82A096C38D02A48AA3AFB3918902');
INSERT INTO "series_rows" VALUES(161,8,18,5000000.0,0.0,4,0.0,0.0,3.0,X'0404010000010CDAC409');
INSERT INTO "series_rows" VALUES(164,9,19,5000000.0,0.0,4,0.0,0.0,3.0,X'0404010000010CDAC409');
INSERT INTO "series_rows" VALUES(167,10,20,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(168,10,20,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(169,10,20,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(170,10,20,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(171,10,20,1861376.0,4944.1796875,16,-5.49979507923126220703e-04,5.87061289513712836196e-03,1.00701721930628416144e+01,X'1001010000070101000101F901000701010002188C070D0601080F260D0A0108010809060900');
INSERT INTO "series_rows" VALUES(172,10,20,1.44245000000000027284e+03,0.0,16,0.0,0.0,8.0,X'1001010000070101000101F901000701010001539AB3E6CC99F3C416');
INSERT INTO "series_rows" VALUES(173,10,20,639260.0,0.0,16,0.0,0.0,8.0,X'1001010000070101000101F901000701010001048EC113');
INSERT INTO "series_rows" VALUES(174,10,20,555000.0,0.0,16,0.0,0.0,8.0,X'1001010000070101000101F90100070101000106FEBB08');
INSERT INTO "series_rows" VALUES(175,10,20,614000.0,0.0,16,0.0,0.0,8.0,X'1001010000070101000101F90100070101000108CED704');
INSERT INTO "series_rows" VALUES(176,10,20,794000.0,0.0,16,0.0,0.0,8.0,X'1001010000070101000101F90100070101000108B28706');
INSERT INTO "series_rows" VALUES(177,10,20,2.06999999999999976726e+06,0.0,16,0.0,0.0,8.0,X'1001010000070101000101F9010007010100013FFEFFFFFFFFFBCA1F');
INSERT INTO "series_rows" VALUES(178,10,20,10080000.0,0.0,16,0.0,0.0,8.0,X'1001010000070101000101F901000701010001109EE704');
INSERT INTO "series_rows" VALUES(179,10,20,4.02616319999999948756e+05,0.0,16,0.0,0.0,8.0,X'1001010000070101000101F90100070101000143F6D1F0FAA8B8C918');
INSERT INTO "series_rows" VALUES(183,10,20,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
INSERT INTO "series_rows" VALUES(184,10,20,0.0,0.0,16,NULL,NULL,NULL,X'1001010000070101000101F9010007010100010000');
CREATE TABLE settings (
    id            INTEGER PRIMARY KEY,
    comparison_id INTEGER NOT NULL REFERENCES comparisons,
    glob          TEXT,
    name          TEXT NOT NULL,
    value         TEXT NOT NULL
);
INSERT INTO "settings" VALUES(1,1,NULL,'comment','changes');
INSERT INTO "settings" VALUES(2,1,NULL,'threshold','50%');
INSERT INTO "settings" VALUES(3,1,NULL,'gate','cost=1%,max_rss,latency_p50');
INSERT INTO "settings" VALUES(4,1,NULL,'alpha','1%');
INSERT INTO "settings" VALUES(5,1,NULL,'drift','10%');
INSERT INTO "settings" VALUES(6,1,NULL,'budget','2s');
INSERT INTO "settings" VALUES(7,1,NULL,'suite_budget','2m');
INSERT INTO "settings" VALUES(8,1,NULL,'timeout','30s');
INSERT INTO "settings" VALUES(9,1,NULL,'metrics','time,migrations');
INSERT INTO "settings" VALUES(10,1,NULL,'group','OS');
INSERT INTO "settings" VALUES(11,1,NULL,'regions','work,h*');
INSERT INTO "settings" VALUES(12,1,NULL,'gate_regions','help');
INSERT INTO "settings" VALUES(13,1,NULL,'cpus','0');
INSERT INTO "settings" VALUES(14,1,NULL,'jobs','1');
INSERT INTO "settings" VALUES(15,1,NULL,'interleave','auto');
INSERT INTO "settings" VALUES(16,1,NULL,'measure_identical','false');
INSERT INTO "settings" VALUES(17,1,NULL,'layouts','8');
INSERT INTO "settings" VALUES(18,1,NULL,'seed','7');
INSERT INTO "settings" VALUES(19,1,NULL,'early_stop','true');
INSERT INTO "settings" VALUES(20,1,NULL,'strict','false');
INSERT INTO "settings" VALUES(21,1,NULL,'explain','true');
INSERT INTO "settings" VALUES(22,1,'printed','gate','time');
INSERT INTO "settings" VALUES(23,1,'printed','threshold','2%');
INSERT INTO "settings" VALUES(24,1,'printed','budget','5s');
INSERT INTO "settings" VALUES(25,1,'printed','timeout','9s');
INSERT INTO "settings" VALUES(26,1,'printed','drift','1%');
INSERT INTO "settings" VALUES(27,1,'*::help','gate','calls');
INSERT INTO "settings" VALUES(28,1,'command','regions','*');
INSERT INTO "settings" VALUES(29,1,'command','gate_regions','help');
INSERT INTO "settings" VALUES(30,1,'redirected','measure_identical','true');
INSERT INTO "settings" VALUES(31,1,'redirected','precision','50%');
CREATE TABLE thread_figures (
    id         INTEGER PRIMARY KEY,
    outcome_id INTEGER NOT NULL REFERENCES "outcome_rows",
    rank       INTEGER, -- NULL outside MPI
    thread     INTEGER NOT NULL,
    metric     TEXT NOT NULL,
    value      REAL NOT NULL
);
INSERT INTO "thread_figures" VALUES(1,4,NULL,0,'time',6.98487146278400246064e+02);
INSERT INTO "thread_figures" VALUES(2,4,NULL,0,'exclusive_time',6.98487146278400246064e+02);
INSERT INTO "thread_figures" VALUES(3,4,NULL,0,'calls',1.0);
INSERT INTO "thread_figures" VALUES(4,4,NULL,0,'cpu_time',6.98487146278400246064e+02);
INSERT INTO "thread_figures" VALUES(5,4,NULL,0,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(6,4,NULL,0,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(7,4,NULL,25,'time',1.04845047697410276299e+01);
INSERT INTO "thread_figures" VALUES(8,4,NULL,25,'exclusive_time',1.04845047697410276299e+01);
INSERT INTO "thread_figures" VALUES(9,4,NULL,25,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(10,4,NULL,25,'cpu_time',1.04845047697410276299e+01);
INSERT INTO "thread_figures" VALUES(11,4,NULL,25,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(12,4,NULL,25,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(13,4,NULL,26,'time',1.03367132420457039641e+01);
INSERT INTO "thread_figures" VALUES(14,4,NULL,26,'exclusive_time',1.03367132420457039641e+01);
INSERT INTO "thread_figures" VALUES(15,4,NULL,26,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(16,4,NULL,26,'cpu_time',1.03367132420457039641e+01);
INSERT INTO "thread_figures" VALUES(17,4,NULL,26,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(18,4,NULL,26,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(19,4,NULL,27,'time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(20,4,NULL,27,'exclusive_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(21,4,NULL,27,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(22,4,NULL,27,'cpu_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(23,4,NULL,27,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(24,4,NULL,27,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(25,4,NULL,28,'time',1.03367132420457039641e+01);
INSERT INTO "thread_figures" VALUES(26,4,NULL,28,'exclusive_time',1.03367132420457039641e+01);
INSERT INTO "thread_figures" VALUES(27,4,NULL,28,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(28,4,NULL,28,'cpu_time',1.03367132420457039641e+01);
INSERT INTO "thread_figures" VALUES(29,4,NULL,28,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(30,4,NULL,28,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(31,4,NULL,29,'time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(32,4,NULL,29,'exclusive_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(33,4,NULL,29,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(34,4,NULL,29,'cpu_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(35,4,NULL,29,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(36,4,NULL,29,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(37,4,NULL,30,'time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(38,4,NULL,30,'exclusive_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(39,4,NULL,30,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(40,4,NULL,30,'cpu_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(41,4,NULL,30,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(42,4,NULL,30,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(43,4,NULL,31,'time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(44,4,NULL,31,'exclusive_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(45,4,NULL,31,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(46,4,NULL,31,'cpu_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(47,4,NULL,31,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(48,4,NULL,31,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(49,4,NULL,32,'time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(50,4,NULL,32,'exclusive_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(51,4,NULL,32,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(52,4,NULL,32,'cpu_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(53,4,NULL,32,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(54,4,NULL,32,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(55,4,NULL,33,'time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(56,4,NULL,33,'exclusive_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(57,4,NULL,33,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(58,4,NULL,33,'cpu_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(59,4,NULL,33,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(60,4,NULL,33,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(61,4,NULL,34,'time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(62,4,NULL,34,'exclusive_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(63,4,NULL,34,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(64,4,NULL,34,'cpu_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(65,4,NULL,34,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(66,4,NULL,34,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(67,4,NULL,35,'time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(68,4,NULL,35,'exclusive_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(69,4,NULL,35,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(70,4,NULL,35,'cpu_time',1.02671643265115370975e+01);
INSERT INTO "thread_figures" VALUES(71,4,NULL,35,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(72,4,NULL,35,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(73,4,NULL,36,'time',1.03454069386726921209e+01);
INSERT INTO "thread_figures" VALUES(74,4,NULL,36,'exclusive_time',1.03454069386726921209e+01);
INSERT INTO "thread_figures" VALUES(75,4,NULL,36,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(76,4,NULL,36,'cpu_time',1.03454069386726921209e+01);
INSERT INTO "thread_figures" VALUES(77,4,NULL,36,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(78,4,NULL,36,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(79,4,NULL,37,'time',1.03454069386726921209e+01);
INSERT INTO "thread_figures" VALUES(80,4,NULL,37,'exclusive_time',1.03454069386726921209e+01);
INSERT INTO "thread_figures" VALUES(81,4,NULL,37,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(82,4,NULL,37,'cpu_time',1.03454069386726921209e+01);
INSERT INTO "thread_figures" VALUES(83,4,NULL,37,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(84,4,NULL,37,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(85,4,NULL,38,'time',1.03367132420457039641e+01);
INSERT INTO "thread_figures" VALUES(86,4,NULL,38,'exclusive_time',1.03367132420457039641e+01);
INSERT INTO "thread_figures" VALUES(87,4,NULL,38,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(88,4,NULL,38,'cpu_time',1.03367132420457039641e+01);
INSERT INTO "thread_figures" VALUES(89,4,NULL,38,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(90,4,NULL,38,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(91,4,NULL,39,'time',1.04845047697410276299e+01);
INSERT INTO "thread_figures" VALUES(92,4,NULL,39,'exclusive_time',1.04845047697410276299e+01);
INSERT INTO "thread_figures" VALUES(93,4,NULL,39,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(94,4,NULL,39,'cpu_time',1.04845047697410276299e+01);
INSERT INTO "thread_figures" VALUES(95,4,NULL,39,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(96,4,NULL,39,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(97,4,NULL,40,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(98,4,NULL,40,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(99,4,NULL,40,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(100,4,NULL,40,'cpu_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(101,4,NULL,40,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(102,4,NULL,40,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(103,4,NULL,41,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(104,4,NULL,41,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(105,4,NULL,41,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(106,4,NULL,41,'cpu_time',1.04931982133067407407e+01);
INSERT INTO "thread_figures" VALUES(107,4,NULL,41,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(108,4,NULL,41,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(109,4,NULL,42,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(110,4,NULL,42,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(111,4,NULL,42,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(112,4,NULL,42,'cpu_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(113,4,NULL,42,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(114,4,NULL,42,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(115,4,NULL,43,'time',1.04236495508338506961e+01);
INSERT INTO "thread_figures" VALUES(116,4,NULL,43,'exclusive_time',1.04236495508338506961e+01);
INSERT INTO "thread_figures" VALUES(117,4,NULL,43,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(118,4,NULL,43,'cpu_time',1.04236495508338506961e+01);
INSERT INTO "thread_figures" VALUES(119,4,NULL,43,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(120,4,NULL,43,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(121,4,NULL,44,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(122,4,NULL,44,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(123,4,NULL,44,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(124,4,NULL,44,'cpu_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(125,4,NULL,44,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(126,4,NULL,44,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(127,4,NULL,45,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(128,4,NULL,45,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(129,4,NULL,45,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(130,4,NULL,45,'cpu_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(131,4,NULL,45,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(132,4,NULL,45,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(133,4,NULL,46,'time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(134,4,NULL,46,'exclusive_time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(135,4,NULL,46,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(136,4,NULL,46,'cpu_time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(137,4,NULL,46,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(138,4,NULL,46,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(139,4,NULL,47,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(140,4,NULL,47,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(141,4,NULL,47,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(142,4,NULL,47,'cpu_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(143,4,NULL,47,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(144,4,NULL,47,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(145,4,NULL,48,'time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(146,4,NULL,48,'exclusive_time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(147,4,NULL,48,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(148,4,NULL,48,'cpu_time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(149,4,NULL,48,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(150,4,NULL,48,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(151,4,NULL,49,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(152,4,NULL,49,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(153,4,NULL,49,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(154,4,NULL,49,'cpu_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(155,4,NULL,49,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(156,4,NULL,49,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(157,4,NULL,50,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(158,4,NULL,50,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(159,4,NULL,50,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(160,4,NULL,50,'cpu_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(161,4,NULL,50,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(162,4,NULL,50,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(163,4,NULL,51,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(164,4,NULL,51,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(165,4,NULL,51,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(166,4,NULL,51,'cpu_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(167,4,NULL,51,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(168,4,NULL,51,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(169,4,NULL,52,'time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(170,4,NULL,52,'exclusive_time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(171,4,NULL,52,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(172,4,NULL,52,'cpu_time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(173,4,NULL,52,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(174,4,NULL,52,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(175,4,NULL,53,'time',1.04236495508338506961e+01);
INSERT INTO "thread_figures" VALUES(176,4,NULL,53,'exclusive_time',1.04236495508338506961e+01);
INSERT INTO "thread_figures" VALUES(177,4,NULL,53,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(178,4,NULL,53,'cpu_time',1.04236495508338506961e+01);
INSERT INTO "thread_figures" VALUES(179,4,NULL,53,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(180,4,NULL,53,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(181,4,NULL,54,'time',1.05018921629950057194e+01);
INSERT INTO "thread_figures" VALUES(182,4,NULL,54,'exclusive_time',1.05018921629950057194e+01);
INSERT INTO "thread_figures" VALUES(183,4,NULL,54,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(184,4,NULL,54,'cpu_time',1.05018918141172079572e+01);
INSERT INTO "thread_figures" VALUES(185,4,NULL,54,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(186,4,NULL,54,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(187,4,NULL,55,'time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(188,4,NULL,55,'exclusive_time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(189,4,NULL,55,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(190,4,NULL,55,'cpu_time',1.0571441078529172586e+01);
INSERT INTO "thread_figures" VALUES(191,4,NULL,55,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(192,4,NULL,55,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(193,4,NULL,56,'time',1.06409899940633412285e+01);
INSERT INTO "thread_figures" VALUES(194,4,NULL,56,'exclusive_time',1.06409899940633412285e+01);
INSERT INTO "thread_figures" VALUES(195,4,NULL,56,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(196,4,NULL,56,'cpu_time',1.06409899940633412285e+01);
INSERT INTO "thread_figures" VALUES(197,4,NULL,56,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(198,4,NULL,56,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(199,4,NULL,57,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(200,4,NULL,57,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(201,4,NULL,57,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(202,4,NULL,57,'cpu_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(203,4,NULL,57,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(204,4,NULL,57,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(205,4,NULL,58,'time',1.05627473819021844292e+01);
INSERT INTO "thread_figures" VALUES(206,4,NULL,58,'exclusive_time',1.05627473819021844292e+01);
INSERT INTO "thread_figures" VALUES(207,4,NULL,58,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(208,4,NULL,58,'cpu_time',1.05627465657078847274e+01);
INSERT INTO "thread_figures" VALUES(209,4,NULL,58,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(210,4,NULL,58,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(211,4,NULL,59,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(212,4,NULL,59,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(213,4,NULL,59,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(214,4,NULL,59,'cpu_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(215,4,NULL,59,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(216,4,NULL,59,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(217,4,NULL,60,'time',1.05627473819021844292e+01);
INSERT INTO "thread_figures" VALUES(218,4,NULL,60,'exclusive_time',1.05627473819021844292e+01);
INSERT INTO "thread_figures" VALUES(219,4,NULL,60,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(220,4,NULL,60,'cpu_time',1.05627466501875932891e+01);
INSERT INTO "thread_figures" VALUES(221,4,NULL,60,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(222,4,NULL,60,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(223,4,NULL,61,'time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(224,4,NULL,61,'exclusive_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(225,4,NULL,61,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(226,4,NULL,61,'cpu_time',1.04931984663680175626e+01);
INSERT INTO "thread_figures" VALUES(227,4,NULL,61,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(228,4,NULL,61,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(229,4,NULL,62,'time',1.06409899940633412285e+01);
INSERT INTO "thread_figures" VALUES(230,4,NULL,62,'exclusive_time',1.06409899940633412285e+01);
INSERT INTO "thread_figures" VALUES(231,4,NULL,62,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(232,4,NULL,62,'cpu_time',1.06409899940633412285e+01);
INSERT INTO "thread_figures" VALUES(233,4,NULL,62,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(234,4,NULL,62,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(235,4,NULL,63,'time',3.15560970365018647501e+02);
INSERT INTO "thread_figures" VALUES(236,4,NULL,63,'exclusive_time',3.15560970365018647501e+02);
INSERT INTO "thread_figures" VALUES(237,4,NULL,63,'calls',4.39236111111111104943e-01);
INSERT INTO "thread_figures" VALUES(238,4,NULL,63,'cpu_time',3.14901773630409650191e+02);
INSERT INTO "thread_figures" VALUES(239,4,NULL,63,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(240,4,NULL,63,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(241,14,NULL,0,'time',6.93991503511501150579e+02);
INSERT INTO "thread_figures" VALUES(242,14,NULL,0,'exclusive_time',6.93991503511501150579e+02);
INSERT INTO "thread_figures" VALUES(243,14,NULL,0,'calls',1.0);
INSERT INTO "thread_figures" VALUES(244,14,NULL,0,'cpu_time',6.93991503511501150579e+02);
INSERT INTO "thread_figures" VALUES(245,14,NULL,0,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(246,14,NULL,0,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(247,14,NULL,25,'time',1.09452654234115218654e+01);
INSERT INTO "thread_figures" VALUES(248,14,NULL,25,'exclusive_time',1.09452654234115218654e+01);
INSERT INTO "thread_figures" VALUES(249,14,NULL,25,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(250,14,NULL,25,'cpu_time',1.09452650622840099716e+01);
INSERT INTO "thread_figures" VALUES(251,14,NULL,25,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(252,14,NULL,25,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(253,14,NULL,26,'time',1.04149547789149288234e+01);
INSERT INTO "thread_figures" VALUES(254,14,NULL,26,'exclusive_time',1.04149547789149288234e+01);
INSERT INTO "thread_figures" VALUES(255,14,NULL,26,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(256,14,NULL,26,'cpu_time',1.0414954446742395788e+01);
INSERT INTO "thread_figures" VALUES(257,14,NULL,26,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(258,14,NULL,26,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(259,14,NULL,27,'time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(260,14,NULL,27,'exclusive_time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(261,14,NULL,27,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(262,14,NULL,27,'cpu_time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(263,14,NULL,27,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(264,14,NULL,27,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(265,14,NULL,28,'time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(266,14,NULL,28,'exclusive_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(267,14,NULL,28,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(268,14,NULL,28,'cpu_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(269,14,NULL,28,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(270,14,NULL,28,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(271,14,NULL,29,'time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(272,14,NULL,29,'exclusive_time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(273,14,NULL,29,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(274,14,NULL,29,'cpu_time',1.03367118932465711371e+01);
INSERT INTO "thread_figures" VALUES(275,14,NULL,29,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(276,14,NULL,29,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(277,14,NULL,30,'time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(278,14,NULL,30,'exclusive_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(279,14,NULL,30,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(280,14,NULL,30,'cpu_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(281,14,NULL,30,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(282,14,NULL,30,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(283,14,NULL,31,'time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(284,14,NULL,31,'exclusive_time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(285,14,NULL,31,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(286,14,NULL,31,'cpu_time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(287,14,NULL,31,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(288,14,NULL,31,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(289,14,NULL,32,'time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(290,14,NULL,32,'exclusive_time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(291,14,NULL,32,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(292,14,NULL,32,'cpu_time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(293,14,NULL,32,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(294,14,NULL,32,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(295,14,NULL,33,'time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(296,14,NULL,33,'exclusive_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(297,14,NULL,33,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(298,14,NULL,33,'cpu_time',1.02671623356068852928e+01);
INSERT INTO "thread_figures" VALUES(299,14,NULL,33,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(300,14,NULL,33,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(301,14,NULL,34,'time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(302,14,NULL,34,'exclusive_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(303,14,NULL,34,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(304,14,NULL,34,'cpu_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(305,14,NULL,34,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(306,14,NULL,34,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(307,14,NULL,35,'time',1.02584696979714102833e+01);
INSERT INTO "thread_figures" VALUES(308,14,NULL,35,'exclusive_time',1.02584696979714102833e+01);
INSERT INTO "thread_figures" VALUES(309,14,NULL,35,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(310,14,NULL,35,'cpu_time',1.02584696979714102833e+01);
INSERT INTO "thread_figures" VALUES(311,14,NULL,35,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(312,14,NULL,35,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(313,14,NULL,36,'time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(314,14,NULL,36,'exclusive_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(315,14,NULL,36,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(316,14,NULL,36,'cpu_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(317,14,NULL,36,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(318,14,NULL,36,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(319,14,NULL,37,'time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(320,14,NULL,37,'exclusive_time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(321,14,NULL,37,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(322,14,NULL,37,'cpu_time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(323,14,NULL,37,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(324,14,NULL,37,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(325,14,NULL,38,'time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(326,14,NULL,38,'exclusive_time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(327,14,NULL,38,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(328,14,NULL,38,'cpu_time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(329,14,NULL,38,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(330,14,NULL,38,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(331,14,NULL,39,'time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(332,14,NULL,39,'exclusive_time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(333,14,NULL,39,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(334,14,NULL,39,'cpu_time',1.03454049994345371739e+01);
INSERT INTO "thread_figures" VALUES(335,14,NULL,39,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(336,14,NULL,39,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(337,14,NULL,40,'time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(338,14,NULL,40,'exclusive_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(339,14,NULL,40,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(340,14,NULL,40,'cpu_time',1.02671619566647258641e+01);
INSERT INTO "thread_figures" VALUES(341,14,NULL,40,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(342,14,NULL,40,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(343,14,NULL,41,'time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(344,14,NULL,41,'exclusive_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(345,14,NULL,41,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(346,14,NULL,41,'cpu_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(347,14,NULL,41,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(348,14,NULL,41,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(349,14,NULL,42,'time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(350,14,NULL,42,'exclusive_time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(351,14,NULL,42,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(352,14,NULL,42,'cpu_time',1.03367122384431695534e+01);
INSERT INTO "thread_figures" VALUES(353,14,NULL,42,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(354,14,NULL,42,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(355,14,NULL,43,'time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(356,14,NULL,43,'exclusive_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(357,14,NULL,43,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(358,14,NULL,43,'cpu_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(359,14,NULL,43,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(360,14,NULL,43,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(361,14,NULL,44,'time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(362,14,NULL,44,'exclusive_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(363,14,NULL,44,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(364,14,NULL,44,'cpu_time',1.02671632673742720955e+01);
INSERT INTO "thread_figures" VALUES(365,14,NULL,44,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(366,14,NULL,44,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(367,14,NULL,45,'time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(368,14,NULL,45,'exclusive_time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(369,14,NULL,45,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(370,14,NULL,45,'cpu_time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(371,14,NULL,45,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(372,14,NULL,45,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(373,14,NULL,46,'time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(374,14,NULL,46,'exclusive_time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(375,14,NULL,46,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(376,14,NULL,46,'cpu_time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(377,14,NULL,46,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(378,14,NULL,46,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(379,14,NULL,47,'time',1.04236483483177906346e+01);
INSERT INTO "thread_figures" VALUES(380,14,NULL,47,'exclusive_time',1.04236483483177906346e+01);
INSERT INTO "thread_figures" VALUES(381,14,NULL,47,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(382,14,NULL,47,'cpu_time',1.04236483483177906346e+01);
INSERT INTO "thread_figures" VALUES(383,14,NULL,47,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(384,14,NULL,47,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(385,14,NULL,48,'time',1.05018908887895499046e+01);
INSERT INTO "thread_figures" VALUES(386,14,NULL,48,'exclusive_time',1.05018908887895499046e+01);
INSERT INTO "thread_figures" VALUES(387,14,NULL,48,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(388,14,NULL,48,'cpu_time',1.05018908887895499046e+01);
INSERT INTO "thread_figures" VALUES(389,14,NULL,48,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(390,14,NULL,48,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(391,14,NULL,49,'time',1.04149547789149288234e+01);
INSERT INTO "thread_figures" VALUES(392,14,NULL,49,'exclusive_time',1.04149547789149288234e+01);
INSERT INTO "thread_figures" VALUES(393,14,NULL,49,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(394,14,NULL,49,'cpu_time',1.04149547789149288234e+01);
INSERT INTO "thread_figures" VALUES(395,14,NULL,49,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(396,14,NULL,49,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(397,14,NULL,50,'time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(398,14,NULL,50,'exclusive_time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(399,14,NULL,50,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(400,14,NULL,50,'cpu_time',1.03454058078460313656e+01);
INSERT INTO "thread_figures" VALUES(401,14,NULL,50,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(402,14,NULL,50,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(403,14,NULL,51,'time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(404,14,NULL,51,'exclusive_time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(405,14,NULL,51,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(406,14,NULL,51,'cpu_time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(407,14,NULL,51,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(408,14,NULL,51,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(409,14,NULL,52,'time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(410,14,NULL,52,'exclusive_time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(411,14,NULL,52,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(412,14,NULL,52,'cpu_time',1.04931963273207244928e+01);
INSERT INTO "thread_figures" VALUES(413,14,NULL,52,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(414,14,NULL,52,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(415,14,NULL,53,'time',1.05714398598584473636e+01);
INSERT INTO "thread_figures" VALUES(416,14,NULL,53,'exclusive_time',1.05714398598584473636e+01);
INSERT INTO "thread_figures" VALUES(417,14,NULL,53,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(418,14,NULL,53,'cpu_time',1.05714398598584473636e+01);
INSERT INTO "thread_figures" VALUES(419,14,NULL,53,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(420,14,NULL,53,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(421,14,NULL,54,'time',1.05714398598584473636e+01);
INSERT INTO "thread_figures" VALUES(422,14,NULL,54,'exclusive_time',1.05714398598584473636e+01);
INSERT INTO "thread_figures" VALUES(423,14,NULL,54,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(424,14,NULL,54,'cpu_time',1.05714379486772820366e+01);
INSERT INTO "thread_figures" VALUES(425,14,NULL,54,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(426,14,NULL,54,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(427,14,NULL,55,'time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(428,14,NULL,55,'exclusive_time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(429,14,NULL,55,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(430,14,NULL,55,'cpu_time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(431,14,NULL,55,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(432,14,NULL,55,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(433,14,NULL,56,'time',10.9278782846058);
INSERT INTO "thread_figures" VALUES(434,14,NULL,56,'exclusive_time',10.9278782846058);
INSERT INTO "thread_figures" VALUES(435,14,NULL,56,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(436,14,NULL,56,'cpu_time',1.09278766000689380182e+01);
INSERT INTO "thread_figures" VALUES(437,14,NULL,56,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(438,14,NULL,56,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(439,14,NULL,57,'time',1.05627462904555855514e+01);
INSERT INTO "thread_figures" VALUES(440,14,NULL,57,'exclusive_time',1.05627462904555855514e+01);
INSERT INTO "thread_figures" VALUES(441,14,NULL,57,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(442,14,NULL,57,'cpu_time',1.05627462904555855514e+01);
INSERT INTO "thread_figures" VALUES(443,14,NULL,57,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(444,14,NULL,57,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(445,14,NULL,58,'time',1.06322952615244830103e+01);
INSERT INTO "thread_figures" VALUES(446,14,NULL,58,'exclusive_time',1.06322952615244830103e+01);
INSERT INTO "thread_figures" VALUES(447,14,NULL,58,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(448,14,NULL,58,'cpu_time',1.06322934742679500177e+01);
INSERT INTO "thread_figures" VALUES(449,14,NULL,58,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(450,14,NULL,58,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(451,14,NULL,59,'time',1.05627462904555855514e+01);
INSERT INTO "thread_figures" VALUES(452,14,NULL,59,'exclusive_time',1.05627462904555855514e+01);
INSERT INTO "thread_figures" VALUES(453,14,NULL,59,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(454,14,NULL,59,'cpu_time',1.05627462904555855514e+01);
INSERT INTO "thread_figures" VALUES(455,14,NULL,59,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(456,14,NULL,59,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(457,14,NULL,60,'time',1.05627462904555855514e+01);
INSERT INTO "thread_figures" VALUES(458,14,NULL,60,'exclusive_time',1.05627462904555855514e+01);
INSERT INTO "thread_figures" VALUES(459,14,NULL,60,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(460,14,NULL,60,'cpu_time',1.05627454822117883281e+01);
INSERT INTO "thread_figures" VALUES(461,14,NULL,60,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(462,14,NULL,60,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(463,14,NULL,61,'time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(464,14,NULL,61,'exclusive_time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(465,14,NULL,61,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(466,14,NULL,61,'cpu_time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(467,14,NULL,61,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(468,14,NULL,61,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(469,14,NULL,62,'time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(470,14,NULL,62,'exclusive_time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(471,14,NULL,62,'calls',1.47569444444444440589e-02);
INSERT INTO "thread_figures" VALUES(472,14,NULL,62,'cpu_time',1.04931973193866880935e+01);
INSERT INTO "thread_figures" VALUES(473,14,NULL,62,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(474,14,NULL,62,'context_switches',0.0);
INSERT INTO "thread_figures" VALUES(475,14,NULL,63,'time',3.15943491119232703571e+02);
INSERT INTO "thread_figures" VALUES(476,14,NULL,63,'exclusive_time',3.15943491119232703571e+02);
INSERT INTO "thread_figures" VALUES(477,14,NULL,63,'calls',4.39236111111111104943e-01);
INSERT INTO "thread_figures" VALUES(478,14,NULL,63,'cpu_time',3.15562461007749448069e+02);
INSERT INTO "thread_figures" VALUES(479,14,NULL,63,'page_faults',0.0);
INSERT INTO "thread_figures" VALUES(480,14,NULL,63,'context_switches',0.0);
CREATE INDEX runs_by_commit ON runs (commit_id);
CREATE INDEX runs_by_time ON runs (machine_id, measured_at, uid);
CREATE INDEX thread_figures_by_outcome ON thread_figures (outcome_id);
CREATE INDEX culprits_by_outcome ON culprits (outcome_id);
CREATE INDEX comparisons_by_head ON comparisons (head_run);
CREATE INDEX comparisons_by_suite ON comparisons (suite) WHERE suite IS NOT NULL;
CREATE INDEX matches_by_comparison ON matches (comparison_id);
CREATE INDEX settings_by_comparison ON settings (comparison_id);
CREATE INDEX methods_by_run ON methods (run_id);
CREATE INDEX metrics_by_method ON metrics (method_id);
CREATE INDEX outcomes_by_run ON outcome_rows (run_id, benchmark_id);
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
COMMIT;
PRAGMA application_id = 1886872674;
PRAGMA user_version = 3;
