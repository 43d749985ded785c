"""A row of weights as one value, so that compiled code works on it with vector instructions.

Numba does not vectorise such short loops by itself. `+` and `*` work lane by lane. A row of 16-bit
steps can only be added up, and then turned into numbers by `real`.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from checkers.jit import call_llvm
from learner.value.patterns.layout import STEP, WIDTH

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_STEPS_VECTOR = ir.VectorType(ir.IntType(16), WIDTH)
_ZERO = ir.Constant(_VECTOR, None)


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_LANES, _STEPS = _Lanes("Lanes"), _Lanes("Steps")
_VECTORS = {_LANES: _VECTOR, _STEPS: _STEPS_VECTOR}
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTORS[kind]))


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
    return builder.shuffle_vector(vector, vector, mask)


def _address(context: Any, builder: Any, kind: Any, row: Any, vector: Any = _VECTOR) -> Any:
    data = context.make_array(kind)(context, builder, row).data
    return builder.bitcast(data, vector.as_pointer())


@intrinsic
def load(_: Any, row: Any) -> Any:
    kind = _STEPS if row.dtype == types.int16 else _LANES

    def code(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, row, args[0], _VECTORS[kind]), align=2)

    return kind(row), code


@intrinsic
def real(_: Any, lanes: Any) -> Any:
    """The numbers that steps stand for. Lanes that already hold numbers stay as they are."""

    def code(_: Any, builder: Any, __: Any, args: Any) -> Any:
        if lanes == _LANES:
            return args[0]
        step = ir.Constant(_VECTOR, [STEP] * WIDTH)
        return builder.fmul(builder.sitofp(args[0], _VECTOR), step)

    return _LANES(lanes), code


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


@lower_builtin(operator.add, _Lanes, _Lanes)
def _add(_: Any, builder: Any, signature: Any, args: Any) -> Any:
    if signature.return_type == _STEPS:  # a sum that is too large stops at the limit
        return call_llvm(builder, f"llvm.sadd.sat.v{WIDTH}i16", _STEPS_VECTOR, args)
    return builder.fadd(*args)


lower_builtin(operator.mul, _Lanes, _Lanes)(lambda _, builder, __, args: builder.fmul(*args))
type_callable(operator.add)(lambda _: lambda a, b: a if a == b and a in _VECTORS else None)
type_callable(operator.mul)(lambda _: lambda a, b: a if a == b == _LANES else None)
