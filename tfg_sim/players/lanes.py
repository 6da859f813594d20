"""The evaluation's hidden layer as one vector that stays in registers.

numba has no vector type, so this adds one. Sums are taken in a fixed order and nothing is fused,
which makes the results the same on every processor.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NewType, cast

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic, models, register_model

from tfg_sim.players.features import HIDDEN

Lanes = NewType("Lanes", object)
Row = list[float]

_VECTOR = ir.VectorType(ir.FloatType(), HIDDEN)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, kind: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, row).data
    return builder.bitcast(data, _VECTOR.as_pointer())


def _load(context: Any, builder: Any, kind: Any, row: Any) -> Any:
    return builder.load(_address(context, builder, kind, row), align=4, typ=_VECTOR)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
    return builder.shuffle_vector(vector, vector, mask)


def _lanes_of(context: Any, row: Any) -> Any:
    return _LANES(row), lambda context, builder, _, args: _load(context, builder, row, args[0])


def _store(context: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[1], _address(context, builder, row, args[0]), align=4)
        return context.get_dummy_value()

    return types.none(row, lanes), emit


def _plus(context: Any, lanes: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.fadd(args[0], _load(context, builder, row, args[1]))

    return _LANES(lanes, row), emit


def _plus_scaled(context: Any, lanes: Any, row: Any, scale: Any) -> Any:
    def pick(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zeros = context.insert_unique_const(builder.module, "zeros", _VECTOR([0.0] * HIDDEN))
        address = builder.select(args[2], _address(context, builder, row, args[1]), zeros)
        return builder.fadd(args[0], builder.load(address, align=4, typ=_VECTOR))

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[2], ir.IntType(32)(0))
        scales = _shuffle(builder, first, [0] * HIDDEN)
        return builder.fadd(args[0], builder.fmul(_load(context, builder, row, args[1]), scales))

    if isinstance(scale, types.Boolean):  # add the row or a row of zeros, and spare the products
        return _LANES(lanes, row, types.boolean), pick
    return _LANES(lanes, row, types.float32), emit


def _rectified_dot(context: Any, lanes: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = _VECTOR(None)
        positive = builder.select(builder.fcmp_ordered(">", args[0], zero), args[0], zero)
        total, width = builder.fmul(positive, _load(context, builder, row, args[1])), HIDDEN
        while width := width // 2:
            low = _shuffle(builder, total, list(range(width)))
            total = builder.fadd(low, _shuffle(builder, total, list(range(width, 2 * width))))
        return builder.fpext(builder.extract_element(total, ir.IntType(32)(0)), ir.DoubleType())

    return types.float64(lanes, row), emit


def _larger(context: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *args), *args)

    return types.float64(types.float64, types.float64), emit


larger = cast(Callable[[float, float], float], intrinsic(_larger))  # `max` in one instruction
lanes_of = cast(Callable[[Row], Lanes], intrinsic(_lanes_of))
store = cast(Callable[[Row, Lanes], None], intrinsic(_store))
plus = cast(Callable[[Lanes, Row], Lanes], intrinsic(_plus))
plus_scaled = cast(Callable[[Lanes, Row, float], Lanes], intrinsic(_plus_scaled))
rectified_dot = cast(Callable[[Lanes, Row], float], intrinsic(_rectified_dot))
