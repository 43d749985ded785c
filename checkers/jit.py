"""The one place that sets Numba's options and its cache.

Compiled code allocates nothing: callers hand it the arrays that it fills. With NUMBA_DISABLE_JIT=1,
all that the six features need is plain Python, for a debugger to step through.
"""

import inspect
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, wraps
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core.cgutils import alloca_once, get_or_insert_function, unpack_tuple
from numba.extending import intrinsic, overload, register_jitable

from checkers.code_cache import code_folder
from checkers.compiler import ForgivingCache, Pipeline, Step

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINE = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}
_choosing_folder = threading.Lock()


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a loop that may run long. Other threads, the window's too, run meanwhile."""
    return _compile(function, nogil=True)


def short_kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a step that Python calls very often. It is over too soon to let other threads in."""
    return _compile(function)


def inline[F: Callable[..., Any]](function: F) -> F:
    """A small step, built into the kernels that call it. Python may call it too.

    Its entry for Python is made only on demand, which saves much of the time of compiling.
    """
    if numba.config.DISABLE_JIT:
        return function
    compiled = cache(lambda: short_kernel(function))

    @wraps(function)
    def call(*arguments: object) -> object:
        return compiled()(*arguments)

    return cast(F, _in_kernels(call, function))


def by_class[F: Callable[..., Any]](default: F) -> F:
    """A step that its first argument, a NamedTuple, may replace with an inline method."""

    @wraps(default)
    def call(first: object, *rest: object) -> object:
        return getattr(type(first), default.__name__, default)(first, *rest)

    def choose(first: Any, *_: object) -> object:
        return inspect.unwrap(getattr(first.instance_class, default.__name__, default))

    overload(call, jit_options={**_INLINE, "pipeline_class": Pipeline}, strict=False)(choose)
    return cast(F, call)


def compiled_as[F: Callable[..., Any]](instruction: Any) -> Callable[[F], F]:
    """Plain Python for what kernels do with one instruction of the processor."""
    return lambda function: _in_kernels(function, lambda x: instruction(x))


def call_llvm(builder: Any, name: str, returns: Any, given: Sequence[Any]) -> Any:
    """For an intrinsic: call one of LLVM's own functions."""
    kind = ir.FunctionType(returns, [value.type for value in given])
    return builder.call(get_or_insert_function(builder.module, kind, name), given)


def stack_room(size: int) -> Callable[[], Any]:
    """A step that gives an array of integers, which lasts until its caller returns."""
    if numba.config.DISABLE_JIT:
        return lambda: np.empty(size, np.int64)
    kind, whole = numba.int64[::1], ir.IntType(64)

    def build(context: Any, builder: Any, *_: object) -> Any:
        array, data = context.make_array(kind)(context, builder), alloca_once(builder, whole, size)
        layout = {"shape": [whole(size)], "strides": [whole(8)], "itemsize": 8}
        context.populate_array(array, data=data, meminfo=None, **layout)
        return array._getvalue()

    return cast(Callable[[], Any], intrinsic(lambda _: (kind(), build)))


def by_address(plain: Callable[..., float]) -> Callable[..., float]:
    """A step that calls Python from a kernel. It takes the address of a `ctypes` callback for
    `plain`, and then a tuple of integers."""
    if numba.config.DISABLE_JIT:
        return lambda _, numbers: plain(*map(int, numbers))

    def build(_: object, builder: Any, __: object, given: Any) -> Any:
        numbers = unpack_tuple(builder, given[1])
        kind = ir.FunctionType(ir.DoubleType(), [number.type for number in numbers])
        return builder.call(builder.inttoptr(given[0], kind.as_pointer()), numbers)

    def call(_: object, address: Any, numbers: Any) -> Any:
        return numba.float64(address, numbers), build

    return cast(Callable[..., float], intrinsic(call))


def inline_source[F: Callable[..., Any]](function: F) -> F:
    """Only for kernels to call. Its source is merged into theirs, so it may return an array."""
    return cast(F, numba.njit(inline="always")(function))


@cache
def on_demand[F: Callable[..., Any]](loop: F, *steps: Callable[..., Any]) -> F:
    """A kernel for a loop that stays plain Python, as do the `steps` that it calls."""
    for step in steps:
        register_jitable(_nrt=False, forceinline=True)(step)
    return kernel(loop)


def _in_kernels[F: Callable[..., Any]](function: F, body: Callable[..., Any]) -> F:
    """Kernels that call the function get this body built in."""
    step = Step(body, {}, {**_INLINE, "nopython": True}, Pipeline)
    vars(function).update(step=step, _numba_type_=numba.typeof(step))  # the type holds it weakly
    return function


def _compile[F: Callable[..., Any]](function: F, **options: bool) -> F:
    compiled = numba.njit(pipeline_class=Pipeline, **_OPTIONS, **options)(function)
    if numba.config.DISABLE_JIT:
        return function
    # Numba picks the folder now, from a global setting that belongs to the user's program.
    with _choosing_folder:
        theirs = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(code_folder())
        with suppress(RuntimeError):  # no folder can be written: compile on every launch
            compiled._cache = ForgivingCache(function)
        numba.config.CACHE_DIR = theirs
    return cast(F, compiled)
