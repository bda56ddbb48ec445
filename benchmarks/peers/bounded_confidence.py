"""Bounded-confidence models in NumPy, keeping every round. Prints the seconds that the simulation took, and the mean
over replicates of the last round's standard deviation.

usage: bounded_confidence.py at-once|in-cache|sorted|random-pairs REPLICATES AGENTS ROUNDS
"""

import json
import sys
import time

import numpy as np

EPSILON = 0.2
GAPS_IN_CACHE = 50_000

method, (replicates, agents, rounds) = sys.argv[1], map(int, sys.argv[2:])
random = np.random.default_rng(0)


def at_once(x):
    """Hegselmann-Krause on a complete graph, from the gaps of all replicates in one array."""
    near = np.abs(x[:, :, None] - x[:, None, :]) <= EPSILON
    return np.einsum("rij,rj->ri", near, x) / near.sum(axis=2)


def in_cache(x):
    """The same in place, on as few replicates at a time as stay in the processor's cache."""
    result = np.empty_like(x)
    count = max(1, GAPS_IN_CACHE // agents**2)
    room = np.empty((count, agents, agents))
    with_ones = np.stack([x, np.ones_like(x)], axis=2)
    for first in range(0, replicates, count):
        part = slice(first, first + count)
        near = room[: len(x[part])]
        np.subtract(x[part, :, None], x[part, None, :], out=near)
        np.less_equal(np.abs(near, out=near), EPSILON, out=near)
        sums = near @ with_ones[part]
        result[part] = sums[..., 0] / sums[..., 1]
    return result


def in_order(x):
    """The same from running totals of sorted opinions, which the rule keeps in order. Replicates lie 2 apart."""
    line = (x + 2 * np.arange(replicates)[:, None]).ravel()
    low, high = np.searchsorted(line, line - EPSILON), np.searchsorted(line, line + EPSILON, "right")
    totals = np.concatenate([[0], np.cumsum(x)])
    return ((totals[high] - totals[low]) / (high - low)).reshape(x.shape)


def random_pairs(x):
    """Deffuant: near partners meet halfway."""
    result = x.copy()
    for opinions in result:
        one, other = random.permutation(agents)[: agents // 2 * 2].reshape(2, -1)
        gaps = opinions[other] - opinions[one]
        moves = 0.5 * gaps * (np.abs(gaps) <= EPSILON)
        opinions[one] += moves
        opinions[other] -= moves
    return result


step = {"at-once": at_once, "in-cache": in_cache, "sorted": in_order, "random-pairs": random_pairs}[method]
start = time.perf_counter()
history = [random.random((replicates, agents))]
if method == "sorted":
    history[0].sort()
for _ in range(rounds):
    history.append(step(history[-1]))
print(json.dumps({"seconds": time.perf_counter() - start, "spread": history[-1].std(axis=1).mean()}))
