"""How well and how quickly <nodal.h> fits, beside published figures and scikit-learn.

Usage: quality.py LIBRARY DATA_FOLDER

No setting here or in the library was chosen on test rows. Whatever lacks its data or scikit-learn is skipped.
"""

import importlib
import importlib.util
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from binding import Array, Library, Model

HAVE_SKLEARN = importlib.util.find_spec("sklearn") is not None


class Split(NamedTuple):
    x: Array
    targets: Array
    test_x: Array
    test_targets: Array


class Score(NamedTuple):
    error: float
    seconds: float


def rmse(y: Array, split: Split) -> float:
    return float(np.sqrt(np.mean((y - split.test_targets) ** 2)))


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def summary(scores: list[Score]) -> Score:
    return Score(float(np.mean([s.error for s in scores])), float(np.median([s.seconds for s in scores])))


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def score_nodal(model: Model, split: Split) -> Score:
    seconds = timed(lambda: model.fit(split.x, split.targets))
    return Score(rmse(model.predict(split.test_x), split), seconds)


def score_sklearn(split: Split, hidden: int, seed: int, **settings: Any) -> Score:
    """Its inputs and targets are standardised first, outside the time."""
    mean, spread = split.x.mean(0), split.x.std(0)
    target_mean, target_spread = split.targets.mean(0), split.targets.std(0)
    x, targets = (split.x - mean) / spread, ((split.targets - target_mean) / target_spread).squeeze()
    net = importlib.import_module("sklearn.neural_network").MLPRegressor(
        hidden_layer_sizes=(hidden,), random_state=seed, **settings)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        seconds = timed(lambda: net.fit(x, targets))
    y = net.predict((split.test_x - mean) / spread).reshape(split.test_targets.shape)
    return Score(rmse(y * target_spread + target_mean, split), seconds)


def concrete_splits(data: Path) -> list[Split]:
    table = np.loadtxt(data / "uci-concrete.txt")
    return [Split(*np.hsplit(np.delete(table, rows, 0), [8]), *np.hsplit(table[rows], [8]))
            for rows in np.loadtxt(data / "uci-concrete-test-rows.txt", dtype=int)]


def concrete(library: Library, data: Path) -> None:
    ours, theirs, covered = [], [], []
    for seed, split in enumerate(concrete_splits(data)):
        model = Model(library, [8, 20, 1], members=5, seed=seed)
        ours.append(score_nodal(model, split))
        misses = np.abs(model.predict(split.test_x) - split.test_targets)
        covered.append(np.mean(misses <= 1.96 * model.predict(split.test_x, "predict_deviations")))
        if HAVE_SKLEARN:
            theirs.append(score_sklearn(split, 50, seed, solver="lbfgs", alpha=0.3, max_iter=1000))
    error, seconds = summary(ours)
    coverage = 100 * float(np.mean(covered))
    print("Concrete, 20 splits: the mean of five 8-20-1 nets, with default options")
    print(f"  test RMSE {error:.3f} (at most 4.6: {verdict(error <= 4.6)}; published, with dropout, 4.82)")
    print(f"  95% intervals cover {coverage:.1f}% (92 to 97: {verdict(92 <= coverage <= 97)})")
    print(f"  {seconds:.3f} s a fit")
    if theirs:
        peer = summary(theirs)
        print(f"  scikit-learn (50 units, lbfgs, alpha 0.3, 1000 iterations): {peer.error:.3f} in {peer.seconds:.3f} s"
              f" (less time: {verdict(seconds < peer.seconds)})")


def pruning(library: Library, data: Path) -> None:
    before, after, weights = [], [], []
    for seed, split in enumerate(concrete_splits(data)):
        model = Model(library, [8, 20, 1], seed=seed)
        model.set("trainer", 1)  # so that the whole net, too, has the better trainer
        before.append(score_nodal(model, split).error)
        model.prune(split.x, split.targets, 100)
        after.append(rmse(model.predict(split.test_x), split))
        weights.append(model.weights())
    whole, pruned = float(np.mean(before)), float(np.mean(after))
    print(f"Concrete, pruned from 201 weights to {np.mean(weights):.1f}, with Levenberg-Marquardt")
    print(f"  test RMSE {whole:.3f} to {pruned:.3f}: {100 * (pruned / whole - 1):+.1f}%"
          f" (at most 7%: {verdict(pruned <= 1.07 * whole)})")


def proben1(library: Library, data: Path) -> None:
    print("Proben1: the published hidden sizes, five members, default options, the training rows only; 10 seeds")
    for name, hidden, softmax, published in ("building2", [16, 8], False, 0.26), ("diabetes1", [32], True, 17.0):
        path = data / f"proben1-{name}.dt"
        counts = [int(line.split("=")[1]) for line in path.read_text().splitlines()[:7]]
        x, targets = np.hsplit(np.loadtxt(path, skiprows=7), [counts[0] + counts[1]])
        training, test = counts[4], counts[6]
        split = Split(x[:training], targets[:training], x[-test:], targets[-test:])
        sizes = [x.shape[1], *hidden, targets.shape[1]]
        scores = [score_nodal(Model(library, sizes, 5, seed, softmax), split) for seed in range(10)]
        errors = [100 * score.error**2 for score in scores]
        print(f"  {name}: {np.mean(errors):.3f} ± {np.std(errors):.3f} in {summary(scores).seconds:.3f} s"
              f" (at most {published}: {verdict(bool(np.mean(errors) <= published))})")


def unseen_sets(seed: int) -> Iterator[tuple[str, int, int, tuple[Array, Array]]]:
    """Name, training rows, hidden units and data. None of these took part in choosing the library's defaults."""
    sets = importlib.import_module("sklearn.datasets")
    yield "diabetes", 300, 10, sets.load_diabetes(return_X_y=True, scaled=False)
    yield "diabetes", 300, 50, sets.load_diabetes(return_X_y=True, scaled=False)
    yield "linnerud", 15, 5, sets.load_linnerud(return_X_y=True)
    wine = sets.load_wine().data
    yield "wine alcohol", 120, 20, (wine[:, 1:], wine[:, 0])
    yield "friedman1, noisy", 100, 10, sets.make_friedman1(1100, noise=3, random_state=seed)
    yield "friedman1", 1000, 20, sets.make_friedman1(2000, noise=1, random_state=seed)
    yield "friedman1", 5000, 100, sets.make_friedman1(6000, noise=1, random_state=seed)
    yield "friedman1", 40000, 30, sets.make_friedman1(45000, noise=1, random_state=seed)
    yield "friedman2", 200, 10, sets.make_friedman2(1200, noise=125, random_state=seed)
    yield "friedman3", 200, 20, sets.make_friedman3(1200, noise=0.1, random_state=seed)
    yield "friedman3, clean", 2000, 30, sets.make_friedman3(3000, random_state=seed)
    yield "sparse linear", 60, 10, sets.make_sparse_uncorrelated(1060, random_state=seed)
    yield "linear, 100 inputs", 500, 30, sets.make_regression(1500, noise=30, random_state=seed)
    yield "linear, 3 outputs", 400, 20, sets.make_regression(1400, 15, n_targets=3, noise=50, random_state=seed)
    yield "swiss roll", 500, 20, sets.make_swiss_roll(1500, noise=0.5, random_state=seed)


def defaults(library: Library) -> None:
    scores: dict[tuple[str, int, int], dict[str, list[Score]]] = {}
    for seed in range(5):
        for name, rows, hidden, (x, targets) in unseen_sets(seed):
            order = np.random.default_rng(seed).permutation(len(x))
            x, targets = x[order], targets.reshape(len(x), -1)[order]
            split = Split(x[:rows], targets[:rows], x[rows:], targets[rows:])
            found = scores.setdefault((name, rows, hidden), {"nodal": [], "lbfgs": [], "adam": []})
            found["nodal"].append(score_nodal(Model(library, [x.shape[1], hidden, targets.shape[1]], seed=seed), split))
            for solver in "lbfgs", "adam":
                found[solver].append(score_sklearn(split, hidden, seed, solver=solver))
    print("Defaults on raw data, against scikit-learn's better trainer on standardised data; 5 seeds")
    print(f"  {'set':20}{'rows':>6}{'units':>6}{'RMSE':>10}{'ratio':>7}{'ms':>8}{'ratio':>7}  against  error, time")
    for (name, rows, hidden), found in scores.items():
        ours = summary(found.pop("nodal"))
        peer, solver = min((summary(each), solver) for solver, each in found.items())
        error, seconds = ours.error / peer.error, ours.seconds / peer.seconds
        print(f"  {name:20}{rows:6}{hidden:6}{ours.error:10.4g}{error:7.2f}{1000 * ours.seconds:8.1f}{seconds:7.2f}"
              f"  {solver:8} {verdict(error <= 1)}, {verdict(seconds <= 0.5)}")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    library = Library(str(Path(sys.argv[1]).resolve()))
    for measure in concrete, pruning, proben1:
        try:
            measure(library, Path(sys.argv[2]))
        except FileNotFoundError as error:
            print(f"Skipped {measure.__name__}: {error}")
    if HAVE_SKLEARN:
        defaults(library)
    else:
        print("Skipped the comparison of defaults: scikit-learn is not installed.")


if __name__ == "__main__":
    main()
