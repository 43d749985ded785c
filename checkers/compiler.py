"""Our changes to Numba, so that a first launch compiles quickly and a bad cache does no harm.

These are names that Numba does not promise to keep, so `requirements.txt` bounds its version.
"""

import gc
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from numba import types
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.core.runtime import rtsys
from numba.core.typeinfer import TypeInferer


class _KernelCode(JITCodeLibrary):  # type: ignore[misc]
    """Optimized once. Numba's two earlier rounds serve counts of references, and we have none."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _StepCode(_KernelCode):
    """Only ever a part of kernels, so it needs no optimizing and no machine code of its own."""

    def _optimize_final_module(self) -> None:
        shared = self._shared_module = self._final_module.clone()
        for kept, own in zip(shared.functions, self._final_module.functions, strict=True):
            if not kept.is_declaration:
                kept.linkage, own.linkage = "linkonce_odr", "available_externally"


class Pipeline(Compiler):  # type: ignore[misc]
    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        code = _StepCode if self.state.flags.no_cpython_wrapper else _KernelCode
        self.state.library = code(self.state.targetctx.codegen(), code.__name__)
        self.state.library.enable_object_caching()

    def compile_extra(self, function: object) -> Any:
        """Meanwhile no garbage is collected, which would walk through all of Numba, and a
        recursive function's result is typed once, and not again at each look at each call."""
        resume, usual = (
            gc.enable if gc.isenabled() else gc.disable,
            TypeInferer.return_types_from_partial,
        )
        gc.disable()
        TypeInferer.return_types_from_partial = cache(usual)
        try:
            return super().compile_extra(function)
        finally:
            TypeInferer.return_types_from_partial = usual
            resume()


class Step(CPUDispatcher):  # type: ignore[misc]
    """Compiled once for its types, and not again for each constant that it is called with."""

    def get_call_template(self, given: Sequence[Any], named: Any) -> Any:
        return super().get_call_template([*map(types.unliteral, given)], named)


class ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A damaged cache or a full disk costs a compilation, not the launch."""

    def load_overload(self, sig: object, target_context: object) -> object:
        """Numba's own first imports all that compiling needs, which takes a third of a launch."""
        rtsys.initialize(target_context)
        try:
            return self._load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)
