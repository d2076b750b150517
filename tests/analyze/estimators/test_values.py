import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.multitest import multipletests

from ethogram.analyze.estimators import paired, proportions, slopes
from ethogram.analyze.questions.tallies import holm


def pairs(both, first, second, neither):
    counts = [both, first, second, neither]
    return np.repeat([1.0, 1, 0, 0], counts), np.repeat([1.0, 0, 1, 0], counts)


@pytest.mark.parametrize(
    ("counts", "interval"),
    [((36, 12, 2, 0), (0.0569, 0.3404)), ((20, 12, 2, 16), (0.0562, 0.3292))],
)
def test_newcombes_interval_matches_known_values(counts, interval):
    found = paired.mcnemar(*pairs(*counts))
    assert (found.low, found.high) == approx(interval, abs=1e-4)
    assert found.p == approx(2 * stats.binom.cdf(2, 14, 0.5))


def test_paired_means_is_the_paired_t_test():
    ours, theirs = np.random.default_rng(0).integers(0, 4, (2, 30)) / 3
    found, expected = paired.paired_means(ours, theirs), stats.ttest_rel(ours, theirs)
    assert (found.p, found.low, found.high) == approx(
        (expected.pvalue, *expected.confidence_interval())
    )


@pytest.mark.parametrize("each", [0, 1, 3])
def test_an_interval_has_width_when_all_items_agree(each):
    hits, cases = np.full(20, float(each)), np.full(20, 3.0)
    for found in (
        proportions.bootstrap_rate(hits, cases),
        proportions.accuracy(hits, cases),
        paired.paired_means(hits / 3, 0 * hits),
        paired.ratio_difference((hits, cases), (0 * hits, cases)),
    ):
        assert found.low <= found[0] <= found.high
        assert found.high - found.low > 0.15


def test_absorbed_effects_give_the_slope_of_the_full_model_when_unbalanced():
    random = np.random.default_rng(0)
    data = pd.DataFrame(random.integers(0, [2, 2, 40, 4], (300, 4)), columns=list("yxic"))
    model = ols("y ~ x + C(i) + C(c)", data).fit()
    y, x, items, conditions = data.to_numpy().T
    found = slopes.adjusted_slope(y.astype(float), x.astype(float), items, conditions)
    assert found.difference == approx(model.params["x"])
    assert (found.low, found.high) == approx(tuple(model.conf_int().loc["x"]), abs=0.02)


def test_one_exception_to_what_a_condition_fixes_is_no_evidence():
    items, conditions = np.repeat(np.arange(100), 2), np.tile([0, 1], 100)
    shown, success = conditions.astype(float), np.ones(200)
    shown[1] = success[1] = 0
    found = slopes.adjusted_slope(success, shown, items, conditions)
    assert (found.p, found.note) == (None, "too few items for an interval")


def test_holm_adjusts_within_each_family_and_skips_what_was_not_tested():
    p = [0.04, 0.01, np.nan, 0.03, 0.02, 0.9]
    tests = pd.DataFrame({"difference": 0, "low": 0, "high": 0, "p": p})
    adjusted = holm(tests, pd.Series(list("aaaabb")))["p_adjusted"]
    assert list(adjusted[[0, 1, 3]]) == approx(multipletests([0.04, 0.01, 0.03], method="holm")[1])
    assert list(adjusted[4:]) == approx([0.04, 0.9])
    assert np.isnan(adjusted[2])
