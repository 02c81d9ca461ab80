"""The part of <nodal.h> that the quality benchmark uses, through ctypes."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
SOFTMAX = 4
COUNT_WEIGHTS = 3


def convert(argument: Any) -> Any:
    """Arrays go by address, and Python's numbers as size_t and double."""
    if isinstance(argument, np.ndarray):
        return np.ascontiguousarray(argument, dtype=np.float64).ctypes.data_as(ctypes.c_void_p)
    if isinstance(argument, int):
        return ctypes.c_size_t(argument)
    return ctypes.c_double(argument) if isinstance(argument, float) else argument


class Library:
    def __init__(self, path: str) -> None:
        self.functions = ctypes.CDLL(path)
        self.functions.nodal_last_error.restype = ctypes.c_char_p
        self.functions.nodal_model_count.restype = ctypes.c_size_t

    def call(self, name: str, *arguments: Any) -> None:
        if self.functions["nodal_" + name](*map(convert, arguments)) != 0:
            raise RuntimeError(self.functions.nodal_last_error().decode())


class Model:
    def __init__(self, library: Library, sizes: list[int], members: int = 1, seed: int = 0,
                 softmax: bool = False) -> None:
        self.library, self.outputs = library, sizes[-1]
        self.handle, self.options = ctypes.c_void_p(), ctypes.c_void_p()
        library.call("mlp_new", len(sizes), (ctypes.c_size_t * len(sizes))(*sizes), ctypes.byref(self.handle))
        library.call("options_new", ctypes.byref(self.options))
        library.call("model_set_members", self.handle, members)
        library.call("model_set_seed", self.handle, ctypes.c_uint64(seed))
        if softmax:
            library.call("model_set_activation", self.handle, len(sizes) - 1, ctypes.c_int(SOFTMAX))

    def __del__(self) -> None:
        self.library.functions.nodal_options_free(self.options)
        self.library.functions.nodal_model_free(self.handle)

    def set(self, option: str, *arguments: Any) -> None:
        self.library.call("options_set_" + option, self.options, *arguments)

    def fit(self, x: Array, targets: Array) -> None:
        self.library.call("fit", self.handle, len(x), x, targets, self.options)

    def prune(self, x: Array, targets: Array, keep: int) -> None:
        self.library.call("prune", self.handle, len(x), x, targets, keep, self.options)

    def predict(self, x: Array, function: str = "predict") -> Array:
        y = np.empty((len(x), self.outputs))
        self.library.call(function, self.handle, len(x), x, y)
        return y

    def weights(self) -> int:
        return int(self.library.functions.nodal_model_count(self.handle, COUNT_WEIGHTS))
