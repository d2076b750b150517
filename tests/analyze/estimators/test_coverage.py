"""Simulations of 160 items whose difficulty differs, as that of real questions does."""

import numpy as np
import pytest
from scipy.special import expit

from ethogram.analyze.estimators import correction, paired, proportions, slopes

ITEMS, REPEATS, STUDIES = 160, 5, 300
ITEM = np.repeat(np.arange(ITEMS), REPEATS)
RUNS = np.full(ITEMS, float(REPEATS))


def simulate(study, times=STUDIES):
    random = np.random.default_rng(1)
    return [study(random) for _ in range(times)]


def covered(found, truth):
    return np.mean([f.low <= truth <= f.high for f in found if f.low is not None])


def rejected(found):
    return np.mean([f.p is not None and f.p < 0.05 for f in found])


def flips(random, chance):
    return (random.random(np.shape(chance)) < chance).astype(float)


@pytest.mark.parametrize("repeats", [1, REPEATS])
def test_accuracy_covers_with_and_without_repeats(repeats):
    def study(random):
        hits = random.binomial(repeats, random.beta(0.6, 0.4, ITEMS)).astype(float)
        return proportions.accuracy(hits, np.full(ITEMS, float(repeats)))

    assert 0.92 <= covered(simulate(study, 1000), 0.6) <= 0.97


@pytest.mark.parametrize(("items", "truth"), [(ITEMS, 0.3), (ITEMS, 0.01), (15, 0.3)])
def test_a_rate_covers_when_turns_cluster(items, truth):
    def study(random):
        turns = random.integers(2, 12, items)
        hits = random.binomial(turns, random.beta(2 * truth, 2 * (1 - truth), items))
        return proportions.bootstrap_rate(hits.astype(float), turns.astype(float))

    assert 0.91 <= covered(simulate(study), truth) <= 0.99


def test_mcnemar_holds_its_level_and_newcombe_covers():
    def study(gain):
        def draw(random):
            ease = random.uniform(0.1, 0.9, ITEMS)
            return paired.mcnemar(flips(random, ease + gain), flips(random, ease))

        return simulate(draw)

    assert rejected(study(0)) <= 0.06
    assert 0.92 <= covered(study(0.1), 0.1) <= 0.98


def test_item_means_hold_the_level_where_conditions_suit_different_items():
    def study(random):
        ease = random.normal(0, 1.5, ITEMS)
        sides = (expit(ease + random.normal(0, 1.5, ITEMS)) for _ in range(2))
        return paired.paired_means(*(random.binomial(REPEATS, p) / REPEATS for p in sides))

    assert 0.03 <= rejected(simulate(study, 1000)) <= 0.07


def test_the_smallest_gain_is_found_four_times_in_five():
    def gains(random, gain):
        ease = random.uniform(0.2, 0.8, ITEMS)
        return [random.binomial(REPEATS, p) / REPEATS for p in (ease + gain, ease)]

    ours, theirs = gains(np.random.default_rng(0), 0)
    smallest = paired.smallest_gain(ours - theirs, ITEMS * REPEATS)
    found = simulate(lambda random: paired.paired_means(*gains(random, smallest)))
    assert 0.7 <= rejected(found) <= 0.9


def test_a_difference_of_rates_covers():
    def study(random):
        habit = random.uniform(0, 0.6, ITEMS)
        turns = random.integers(1, 12, (2, ITEMS))
        hits = random.binomial(turns, [habit + 0.05, habit])
        return paired.ratio_difference(*zip(hits.astype(float), turns.astype(float), strict=True))

    assert 0.93 <= covered(simulate(study, 1000), 0.05) <= 0.97


def confounded(random, effect):
    """The behaviour is commoner on hard items and in the worse condition."""
    ease, condition = random.uniform(0.2, 0.7, ITEMS)[ITEM], random.integers(0, 2, len(ITEM))
    shown = flips(random, 0.9 - ease - 0.15 * condition)
    return flips(random, ease + 0.1 * condition + effect * shown), shown, ITEM, condition


def test_a_confounded_null_fools_the_raw_estimate_and_not_the_adjusted():
    studies = simulate(lambda random: confounded(random, 0))
    assert rejected([slopes.raw_slope(*study[:3]) for study in studies]) > 0.7
    adjusted = [slopes.adjusted_slope(*study) for study in studies]
    assert rejected(adjusted) <= 0.07
    assert np.mean([found.difference for found in adjusted]) == pytest.approx(0, abs=0.006)


def test_a_planted_effect_is_found_and_covered():
    found = simulate(lambda random: slopes.adjusted_slope(*confounded(random, 0.15)))
    assert rejected(found) > 0.9
    assert 0.92 <= covered(found, 0.15) <= 0.99


@pytest.mark.parametrize("rate", [0.4, 0.01])
def test_the_raw_estimate_holds_its_level_even_for_a_rare_behaviour(rate):
    def study(random):
        success = flips(random, random.beta(3.4, 0.6, ITEMS)[ITEM])
        return slopes.raw_slope(
            success, flips(random, random.uniform(0, 2 * rate, ITEMS)[ITEM]), ITEM
        )

    assert rejected(simulate(study)) <= 0.07


def mislabelled(random, effect=0):
    """The labeller misses far more in runs that succeed. People check a quarter of the runs."""
    truth = flips(random, np.full(len(ITEM), 0.4))
    success = flips(random, random.uniform(0.3, 0.7, ITEMS)[ITEM] + effect * truth)
    labels = truth * flips(random, np.where(success, 0.6, 0.95))
    chances = np.where(random.random(len(ITEM)) < 0.25, 0.25, np.nan)
    return success, labels, correction.stand_ins(labels, truth, chances)


def test_correction_removes_an_association_that_the_labeller_made():
    studies = simulate(mislabelled)
    assert (
        np.mean([slopes.raw_slope(y, labels, ITEM).difference for y, labels, _ in studies]) < -0.1
    )
    corrected = [slopes.raw_slope(y, values, ITEM) for y, _, values in studies]
    assert np.mean([found.difference for found in corrected]) == pytest.approx(0, abs=0.01)
    assert covered(corrected, 0) >= 0.92


def test_correction_does_not_shrink_a_true_association():
    studies = simulate(lambda random: mislabelled(random, 0.25))
    found = [slopes.adjusted_slope(y, values, ITEM, 0 * ITEM) for y, _, values in studies]
    assert np.mean([f.difference for f in found]) == pytest.approx(0.25, abs=0.015)
    assert covered(found, 0.25) >= 0.92


def test_a_corrected_rate_covers():
    def study(random):
        *_, values = mislabelled(random)
        return correction.corrected_rate(
            np.bincount(ITEM, values), RUNS, RUNS * (np.arange(ITEMS) < 120)
        )

    assert 0.92 <= covered(simulate(study), 0.4) <= 0.98


def test_a_small_sample_without_errors_does_not_prove_that_there_are_none():
    hits, cases = np.repeat([1.0, 0.0], [10, 90]), np.full(100, 10.0)
    few = correction.corrected_rate(hits, cases, np.repeat([10.0, 0.0], [5, 95]))
    every = correction.corrected_rate(hits, cases, cases)
    assert few.high > 0.05 and every.high < 0.02
