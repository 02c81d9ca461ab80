#!/usr/bin/env python3
"""Fits a noisy curve with nodal, through ctypes, and plots the fit with its 95% interval.

Usage: fit_curve.py [LIBRARY [PICTURE]]
"""

import ctypes
import sys

try:
    import numpy as np
    from matplotlib.figure import Figure
except ImportError as error:
    print(f"This example needs NumPy and Matplotlib: {error}", file=sys.stderr)
    sys.exit(77)

library = sys.argv[1] if len(sys.argv) > 1 else "libnodal.so.1"
picture = sys.argv[2] if len(sys.argv) > 2 else "fit_curve.png"

Handle, Size = ctypes.c_void_p, ctypes.c_size_t
Array = np.ctypeslib.ndpointer(np.float64, flags="C_CONTIGUOUS")
Progress = ctypes.CFUNCTYPE(ctypes.c_int, Handle, Size, ctypes.c_double, ctypes.c_double)

nodal = ctypes.CDLL(library)
nodal.nodal_last_error.restype = ctypes.c_char_p
nodal.nodal_mlp_new.argtypes = [Size, ctypes.POINTER(Size), ctypes.POINTER(Handle)]
nodal.nodal_model_set_members.argtypes = [Handle, Size]
nodal.nodal_options_set_progress.argtypes = [Handle, Progress, Handle]
nodal.nodal_fit.argtypes = [Handle, Size, Array, Array, Handle]
nodal.nodal_predict.argtypes = nodal.nodal_predict_deviations.argtypes = [Handle, Size, Array, Array]


def check(status: int) -> None:
    if status != 0:
        sys.exit(nodal.nodal_last_error().decode(errors="replace"))


def show_progress(user: None, iteration: int, loss: float, validation_loss: float) -> int:
    print(f"\riteration {iteration:3}  loss {loss:.5f}", end="", flush=True)
    return 0


# A damped oscillation, in milliseconds and millivolts: nothing needs scaling.
NOISE = 15
time = np.linspace(0, 900, 300)
truth = 400 * np.exp(-time / 400) * np.cos(time / 60)
measured = truth + np.random.default_rng(1).normal(0, NOISE, time.size)

model, options = Handle(), Handle()
progress = Progress(show_progress)  # must outlive the fit
check(nodal.nodal_mlp_new(3, (Size * 3)(1, 10, 1), ctypes.byref(model)))
check(nodal.nodal_model_set_members(model, 3))
check(nodal.nodal_options_new(ctypes.byref(options)))
check(nodal.nodal_options_set_progress(options, progress, None))
check(nodal.nodal_fit(model, time.size, time, measured, options))

fitted, deviation = np.empty_like(time), np.empty_like(time)
check(nodal.nodal_predict(model, time.size, time, fitted))
check(nodal.nodal_predict_deviations(model, time.size, time, deviation))
nodal.nodal_options_free(options)
nodal.nodal_model_free(model)

figure = Figure(figsize=(8, 4), layout="constrained")
axes = figure.add_subplot(xlabel="time (ms)", ylabel="signal (mV)")
axes.fill_between(time, fitted - 1.96 * deviation, fitted + 1.96 * deviation, alpha=0.25, label="95% interval")
axes.plot(time, measured, "k.", markersize=3, label="measured")
axes.plot(time, fitted, label="fitted")
axes.legend()
figure.savefig(picture)

miss = np.sqrt(np.mean((fitted - truth) ** 2))
print(f"\nThe fit is {miss:.1f} mV from the true curve, under {NOISE} mV of noise. See {picture}.")
sys.exit(0 if miss < NOISE / 2 else 1)
