"""A row of 32 numbers as one value, so that compiled code works on it with vector instructions.

Numba does not vectorise such short loops by itself. `+` and `*` work lane by lane.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

import checkers.jit  # noqa: F401  (marks this file as a part of the compiled code)

WIDTH = 32
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZERO = ir.Constant(_VECTOR, None)


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_LANES = _Lanes("Lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
    return builder.shuffle_vector(vector, vector, mask)


def _address(context: Any, builder: Any, kind: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, row).data
    return builder.bitcast(data, _VECTOR.as_pointer())


@intrinsic
def load(_: Any, row: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, row, args[0]), align=4)

    return _LANES(row), code


@intrinsic
def store(_: Any, row: Any, lanes: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, args: Any) -> Any:
        builder.store(args[1], _address(context, builder, row, args[0]), align=4)

    return types.void(row, lanes), code


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def code(_: Any, builder: Any, __: Any, args: Any) -> Any:
        first = builder.insert_element(_ZERO, args[0], ir.IntType(32)(0))
        return _shuffle(builder, first, [0] * WIDTH)

    return _LANES(types.float32), code


@intrinsic
def positive(_: Any, lanes: Any) -> Any:
    """The lanes that are above zero, and zero in the others."""

    def code(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], _ZERO), args[0], _ZERO)

    return _LANES(lanes), code


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    def code(_: Any, builder: Any, __: Any, args: Any) -> Any:
        vector = args[0]
        while (width := vector.type.count) > 1:
            halves = range(width // 2), range(width // 2, width)
            vector = builder.fadd(*(_shuffle(builder, vector, list(half)) for half in halves))
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float32(lanes), code


@intrinsic
def prefetch(_: Any, row: Any) -> Any:
    """Ask the processor to fetch the start of an array, which will soon be read."""

    def code(context: Any, builder: Any, _: Any, args: Any) -> None:
        to_read_into_every_cache = [ir.IntType(32)(option) for option in (0, 3, 1)]
        given = [_address(context, builder, row, args[0]), *to_read_into_every_cache]
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in given])
        builder.call(get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), given)

    return types.void(row), code


def _define(symbol: Any, instruction: str) -> None:
    type_callable(symbol)(lambda _: lambda a, b: _LANES if a == b == _LANES else None)
    lower_builtin(symbol, _Lanes, _Lanes)(
        lambda _, builder, __, args: getattr(builder, instruction)(*args)
    )


_define(operator.add, "fadd")
_define(operator.mul, "fmul")
