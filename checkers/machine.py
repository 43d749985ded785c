"""What the processor offers."""

import math
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")  # a container's share of the host, on Linux


def usable_cores() -> int:
    """The cores that this process may use, which may be far fewer than the host has."""
    cores = os.process_cpu_count() or 1
    with suppress(OSError, ValueError):  # no container, or no quota
        quota, period = map(int, CPU_QUOTA.read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


def aligned_zeros(shape: tuple[int, ...], kind: DTypeLike) -> NDArray[Any]:
    """An array that starts on a cache line, so that no row of it straddles an extra one."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    room = np.zeros(size + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][:size].view(kind).reshape(shape)


def aligned(weights: NDArray[Any]) -> NDArray[Any]:
    copy = aligned_zeros(weights.shape, weights.dtype)
    copy[...] = weights
    return copy


class _Fields(np.void):  # type: ignore[misc]
    """NumPy's own record runs Python whenever Numba looks at it, which would garble a Ctrl-C."""

    def __getattr__(self, name: str) -> Any:
        return (
            self[name] if name in (self.dtype.names or ()) else object.__getattribute__(self, name)
        )

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def zeroed_record(layout: np.dtype[np.void]) -> Any:
    """A block of memory whose fields plain Python reaches by name, as kernels do."""
    return np.zeros(1, np.dtype((_Fields, layout)))[0]
