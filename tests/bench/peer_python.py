"""PyTorch's or JAX's side of the comparison with peers. Usage: peer_python.py torch|jax PATH_TO_BENCH_NODAL.

It talks as serve() in problem.h does, except that a line "JOB SHAPE PATTERNS" starts another job, since importing
these libraries is slow. Where a job can be written in several ways, each is tried and the fastest kept.
"""
import importlib
import itertools
import math
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

Array = Any
Call = Callable[[], Any]

# Imported by name, so that checking this file needs none of them.
np: Any = importlib.import_module("numpy")


def load_problem(program: str, job: str, shape: str, patterns: str) -> tuple[list[Array], Array, Array]:
    """Returns the matrix and the bias of each layer in turn, the inputs and the targets."""
    sizes = [int(size) for size in shape.split("-")]
    shapes: list[tuple[int, ...]] = [part for n, m in itertools.pairwise(sizes) for part in ((m, n), (m,))]
    shapes += [(int(patterns), sizes[0]), (int(patterns), sizes[-1])]
    values = np.frombuffer(subprocess.check_output([program, job, shape, patterns, "dump"]))
    *weights, x, t = split(values, shapes)
    return weights, x, t


def split(values: Array, shapes: list[tuple[int, ...]]) -> list[Array]:
    ends = itertools.accumulate(math.prod(shape) for shape in shapes)
    return [values[end - math.prod(shape):end].reshape(shape) for shape, end in zip(shapes, ends)]


class Formulas:
    """The nets, in the operations that both libraries share."""

    def __init__(self, functions: Any, linear: Callable[[Array, Array, Array], Array]) -> None:
        self.functions = functions
        self.linear = linear

    def hidden(self, weights: list[Array], x: Array) -> Array:
        for matrix, bias in zip(weights[:-2:2], weights[1:-2:2]):
            x = self.functions.tanh(self.linear(x, matrix, bias))
        return x

    def outputs(self, weights: list[Array], x: Array) -> Array:
        return self.linear(self.hidden(weights, x), *weights[-2:])

    def radial_by_differences(self, weights: list[Array], x: Array) -> Array:
        centres, widths, matrix, bias = weights
        distances = ((x[:, None, :] - centres) ** 2).sum(2)
        return self.linear(self.functions.exp(distances * (-0.5 / widths**2)), matrix, bias)

    def radial_by_product(self, weights: list[Array], x: Array) -> Array:
        centres, widths, matrix, bias = weights
        distances = self.linear(x, -2 * centres, (centres**2).sum(1)) + (x**2).sum(1)[:, None]
        return self.linear(self.functions.exp(distances * (-0.5 / widths**2)), matrix, bias)


def torch_calls(job: str, weights: list[Array], x: Array, t: Array) -> list[Call]:
    torch: Any = importlib.import_module("torch")
    torch.set_grad_enabled(job in ("grad", "rbf", "hessian"))
    formulas = Formulas(torch, torch.nn.functional.linear)
    mse = torch.nn.functional.mse_loss
    shapes = [part.shape for part in weights]
    weights = [torch.tensor(part, requires_grad=job in ("grad", "rbf")) for part in weights]
    x, t = torch.tensor(x), torch.tensor(t)

    def gradient(outputs: Callable[[list[Array], Array], Array]) -> list[Array]:
        error = mse(outputs(weights, x), t) / 2
        return [error.detach(), *torch.autograd.grad(error, weights)]

    if job == "solve":
        def solve() -> list[Array]:
            columns = torch.nn.functional.pad(formulas.hidden(weights, x), (0, 1), value=1)
            solution = torch.linalg.lstsq(columns, t, driver="gels").solution
            return [solution[:-1].T, solution[-1]]
        return [solve]
    if job == "hessian":
        flat = torch.cat([part.ravel() for part in weights])
        hessian = torch.func.hessian(lambda w: ((formulas.outputs(split(w, shapes), x) - t) ** 2).sum() / (2 * len(x)))
        return [lambda: [hessian(flat)]]
    return [{"grad": lambda: gradient(formulas.outputs),
             "rbf": lambda: gradient(formulas.radial_by_product),
             "test": lambda: [mse(formulas.outputs(weights, x), t) / 2],
             "forward": lambda: [formulas.outputs(weights, x)]}[job]]


def jax_calls(job: str, weights: list[Array], x: Array, t: Array) -> list[Call]:
    jax: Any = importlib.import_module("jax")
    jax.config.update("jax_enable_x64", True)
    jnp = jax.numpy
    formulas = Formulas(jnp, lambda x, matrix, bias: x @ matrix.T + bias)
    shapes = [part.shape for part in weights]

    def error(outputs: Callable[[list[Array], Array], Array]) -> Callable[[list[Array], Array, Array], Array]:
        return lambda w, x, t: ((outputs(w, x) - t) ** 2).mean() / 2

    def solve(w: list[Array], x: Array, t: Array) -> list[Array]:
        n = shapes[-2][1] + 1
        r = jnp.linalg.qr(jnp.hstack([formulas.hidden(w, x), jnp.ones((len(x), 1)), t]), mode="r")
        solution = jax.lax.linalg.triangular_solve(r[:n, :n], r[:n, n:], left_side=True)
        return [solution[:-1].T, solution[-1]]

    def hessian(w: list[Array], x: Array, t: Array) -> Array:
        flat = jnp.concatenate([part.ravel() for part in w])
        return jax.hessian(lambda v: error(formulas.outputs)(split(v, shapes), x, t) * t.shape[1])(flat)

    def compiled(function: Callable[..., Any]) -> Call:
        arguments = jax.device_put((weights, x, t))
        leaves = jax.jit(lambda *given: jax.tree.leaves(function(*given)))
        return lambda: wait(leaves(*arguments))

    def wait(results: list[Array]) -> list[Array]:
        results[-1].block_until_ready()  # one computation makes them all
        return results

    ways: dict[str, list[Callable[..., Any]]] = {
        "grad": [jax.value_and_grad(error(formulas.outputs))],
        "rbf": [jax.value_and_grad(error(f)) for f in (formulas.radial_by_product, formulas.radial_by_differences)],
        "test": [error(formulas.outputs)],
        "forward": [lambda w, x, t: formulas.outputs(w, x)],
        "solve": [solve],
        "hessian": [hessian],
    }
    return [compiled(way) for way in ways[job]]


def best_time(call: Call, seconds: float) -> float:
    """Measures as best_time() in problem.c does."""
    end, best, calls = time.perf_counter() + seconds, math.inf, 1
    while best == math.inf or time.perf_counter() < end:
        start = time.perf_counter()
        for _ in range(calls):
            call()
        elapsed = time.perf_counter() - start
        if elapsed < 1e-4:
            calls *= 2
        else:
            best = min(best, elapsed / calls)
    return best


def main(library: str, program: str) -> None:
    make_calls = {"torch": torch_calls, "jax": jax_calls}[library]
    print(importlib.import_module(library).__version__, flush=True)
    for line in sys.stdin:
        words = line.split()
        if len(words) == 3:
            calls = make_calls(words[0], *load_problem(program, *words))
            results = [call() for call in calls]
            fastest = min(range(len(calls)), key=lambda way: best_time(calls[way], 0.1)) if len(calls) > 1 else 0
            print(*np.concatenate([np.asarray(part).ravel() for part in results[fastest]]).tolist(), flush=True)
        else:
            print(best_time(calls[fastest], float(line)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
