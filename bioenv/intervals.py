"""The one way in which a mean gets its 95% interval."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Estimate(NamedTuple):
    """A mean and its 95% interval, whose ends are NaN where there is too little to go on."""

    mean: float
    low: float = math.nan
    high: float = math.nan

    @property
    def interval(self) -> tuple[float, float] | None:
        return None if math.isnan(self.low) else (self.low, self.high)

    @property
    def varies(self) -> bool:
        """Values that were all alike give an interval of no width, which proves no certainty."""
        return self.high - self.low > 1e-9

    def __format__(self, style: str) -> str:
        span = f" ({self.low:{style}} to {self.high:{style}})" if self.interval else ""
        return f"{self.mean:{style}}{span}"


def estimate(values: ArrayLike, low: float = -math.inf, high: float = math.inf) -> Estimate:
    """The mean of independent values, none of which can lie below `low` or above `high`."""
    array = np.asarray(values)
    if array.dtype == bool:
        return of_successes(float(array.mean()), len(array))
    mean, *ends = of_mean(float(array.mean()), float(array.std()), len(array))
    return Estimate(mean, *np.clip(ends, low, high).tolist())


def of_mean(mean: float, spread: float, count: int) -> Estimate:
    """Student's interval, for `count` values whose standard deviation is `spread`."""
    if count < 2:
        return Estimate(mean)
    margin = _student_quantile(count - 1) * spread / math.sqrt(count - 1)
    return Estimate(mean, mean - margin, mean + margin)


def _student_quantile(freedom: int) -> float:
    if freedom >= 50:  # its series is then right to six places, and loading SciPy takes 0.2 s
        return 1.959964 + 2.372271 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975))


def of_successes(rate: float, count: int) -> Estimate:
    """Wilson's interval. Student's would claim certainty after a few successes in a row."""
    prior = NormalDist().inv_cdf(0.975) ** 2 / count
    margin = math.sqrt(prior * rate * (1 - rate) + prior**2 / 4)
    low, high = ((rate + prior / 2 + side * margin) / (1 + prior) for side in (-1, 1))
    return Estimate(rate, max(0.0, min(low, rate)), min(1.0, max(high, rate)))


def of_ratio(above: ArrayLike, below: ArrayLike) -> Estimate:
    """The ratio of the means of paired values, by the delta method."""
    top, bottom = np.asarray(above, float), np.asarray(below, float)
    ratio = float(top.mean() / bottom.mean())
    return of_mean(ratio, float((top - ratio * bottom).std() / abs(bottom.mean())), len(top))


def of_difference(first: Estimate, second: Estimate) -> Estimate:
    """Newcombe's interval. It ignores pairing, so it is wide for agents that err alike."""
    gap = first.mean - second.mean
    below = math.hypot(first.mean - first.low, second.high - second.mean)
    above = math.hypot(first.high - first.mean, second.mean - second.low)
    return Estimate(gap, gap - below, gap + above)
