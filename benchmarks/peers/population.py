"""One rule on a random graph in NumPy and SciPy. Prints edges per second of CPU time.

usage: population.py RULE AGENTS DEGREE ROUNDS
"""

import sys
import time

import numpy as np
from scipy import sparse

rule, (agents, degree, rounds) = sys.argv[1], map(int, sys.argv[2:])
random = np.random.default_rng(0)
ends = random.integers(agents, size=(2, agents * degree // 2), dtype=np.int32)
heard = sparse.csr_array((np.ones(ends.size), (ends.ravel(), ends[::-1].ravel())), shape=(agents, agents))
counts = heard.sum(axis=1)
mean_of = (sparse.diags_array(1 / np.maximum(counts, 1)) @ heard + sparse.diags_array(1.0 * (counts == 0))).tocsr()
mean_of.sort_indices()
sources = heard.indices.astype(np.intp)
targets = np.repeat(np.arange(agents), np.diff(heard.indptr))
first = random.random(agents)


def hegselmann_krause(x):
    gaps = x[sources] - x[targets]
    near = np.abs(gaps) <= 0.2
    return x + np.bincount(targets, gaps * near, agents) / (1 + np.bincount(targets, near, agents))


step = {
    "degroot": lambda x: x + 0.5 * (mean_of @ x - x),
    "friedkin-johnsen": lambda x: x + 0.5 * (mean_of @ x - x) + 0.3 * (first - x),
    "hegselmann-krause": hegselmann_krause,
}[rule]

history = [step(first)]
start = time.process_time()
for _ in range(rounds):
    history.append(step(history[-1]))
print(heard.nnz * rounds / (time.process_time() - start))
