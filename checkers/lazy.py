"""Package exports that load on first use, so that `--help` does not wait for Numba."""

from collections.abc import Callable
from importlib import import_module


def lazy_exports(package: str, **names_by_module: list[str]) -> Callable[[str], object]:
    """A module-level `__getattr__` that finds each name in its submodule."""

    def find(name: str) -> object:
        for module, names in names_by_module.items():
            if name in names:
                return getattr(import_module(f"{package}.{module}"), name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
