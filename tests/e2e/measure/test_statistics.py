"""The statistics, held against SciPy on seeded data."""

import numpy as np
import pytest
from scipy import stats
from support import BUILD, LOOSE, report, sh, stored_samples


def probe(*words):
    return [float(word) for word in sh(BUILD / "tests" / "stats_probe", *words).stdout.split()]


@pytest.mark.parametrize("df", [1, 2, 3.7, 8, 31, 500, 20000])
def test_students_distribution(df):
    for t in (0.01, 0.9, 2.5, 7, 30):
        assert probe("p", t, df) == pytest.approx([2 * stats.t.sf(t, df)], rel=1e-8, abs=0)
    for p in (0.5, 0.05, 1e-3, 1e-6):
        assert probe("critical", p, df) == pytest.approx([stats.t.isf(p / 2, df)], rel=1e-6)


def ratio_by_scipy(base, head):
    effect = np.log(head.mean() / base.mean())
    error = stats.sem(head / head.mean() - base / base.mean())
    interval = stats.t.interval(0.95, len(base) - 1, loc=effect, scale=error)
    return [*np.expm1(interval), 2 * stats.t.sf(abs(effect / error), len(base) - 1)]


@pytest.mark.parametrize("seed", range(5))
def test_ratios_of_positive_means(seed):
    random = np.random.default_rng(seed)
    base, head = random.lognormal(3, 0.3, (2, 5 + 10 * seed)) * [[1], [1.1]]
    found = probe("paired", *np.column_stack([base, head]).ravel())
    assert found == pytest.approx(ratio_by_scipy(base, head), rel=1e-6)

    head = head[: len(head) // 2 + 2]
    sides = [(np.log(x.mean()), stats.variation(x, ddof=1), len(x)) for x in (base, head)]
    welch = stats.ttest_ind_from_stats(*sides[0], *sides[1], equal_var=False)
    assert probe("apart", len(base), *base, *head)[2] == pytest.approx(welch.pvalue, rel=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_differences_where_a_mean_is_not_positive(seed):
    random = np.random.default_rng(seed)
    base, head = random.normal(-5, 1, (2, 5 + 10 * seed)) + [[0], [0.5]]
    paired = probe("paired", *np.column_stack([base, head]).ravel())
    assert paired[2] == pytest.approx(stats.ttest_rel(head, base).pvalue, rel=1e-6)
    apart = probe("apart", len(base), *base, *head[1:])
    welch = stats.ttest_ind(head[1:], base, equal_var=False)
    assert apart[2] == pytest.approx(welch.pvalue, rel=1e-6)


def test_a_real_report_follows_from_its_stored_samples(built):
    found = report("compare", "--exe", *built("simple"), "--filter", "changing", *LOOSE, status=1)
    base, head = (np.array(series)[:, 0] for series in stored_samples("changing", "time"))
    time = found.metric("time")
    assert [time["base"], time["head"]] == pytest.approx([base.mean(), head.mean()])
    *own, p = ratio_by_scipy(base, head)
    assert time["p"] == pytest.approx(p, rel=1e-6)
    # The allowance for placement widens it, which also raises the degrees of freedom.
    ends, own_ends, allowance = (
        np.log1p(time["interval"]),
        np.log1p(own),
        np.log1p(time["allowance"]),
    )
    assert ends.mean() == pytest.approx(own_ends.mean(), rel=1e-6)
    assert allowance <= np.ptp(ends) / 2 <= np.ptp(own_ends) / 2 + allowance
    assert time["n"] == [len(base), len(head)]
