"""What the processor offers."""

import math
import os
from contextlib import suppress
from pathlib import Path

CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")  # a container's share of the host, on Linux


def usable_cores() -> int:
    """The cores that this process may use, which may be far fewer than the host has."""
    allowed = getattr(os, "sched_getaffinity", None)
    cores = len(allowed(0)) if allowed else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # no container, or no quota
        quota, period = map(int, CPU_QUOTA.read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores
