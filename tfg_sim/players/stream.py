"""Random numbers: splitmix64 (Steele, Lea and Flood, 2014), with its state in the open."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic
from numpy import int64, uint64

from tfg_sim.engine.compiler import inline
from tfg_sim.engine.layout import I64

_STEP = uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = uint64(0xBF58476D1CE4E5B9), uint64(0x94D049BB133111EB)


class Stream:
    state: I64


@inline
def mix(number: int) -> int:
    """A scrambled number; also the hash of this package."""
    z = uint64(number) + _STEP
    z = (z ^ z >> uint64(30)) * _FIRST
    z = (z ^ z >> uint64(27)) * _SECOND
    return int(int64(z ^ z >> uint64(31)))


def hasher(words: int) -> Callable[[object], int]:
    """A compiled hash of a record's first words, which multiplies them in pairs, as wyhash does."""
    word, wide = ir.IntType(64), ir.IntType(128)
    salts = [word(pow(int(_STEP), power + 1, 1 << 63)) for power in range(words + 1)]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start, key = builder.bitcast(args[0], word.as_pointer()), wide(0)
        values = [builder.load(builder.gep(start, [word(index)])) for index in range(words)]
        pairs = zip([*values, word(0)], salts, strict=True)
        salted = [builder.zext(builder.xor(value, salt), wide) for value, salt in pairs]
        for first, second in zip(salted[::2], salted[1::2], strict=False):
            key = builder.xor(key, builder.mul(first, second))
        return builder.trunc(builder.xor(key, builder.lshr(key, wide(64))), word)

    def hash_record(context: Any, record: Any) -> Any:
        return types.int64(record), emit

    return cast(Callable[[object], int], intrinsic(hash_record))


@inline
def start_stream(stream: Stream, seed: int, pair: int, purpose: int) -> None:
    stream.state = mix(mix(mix(seed) ^ pair) ^ purpose)


@inline
def next_bits(stream: Stream) -> int:
    """Thirty-two random bits."""
    state = stream.state
    stream.state = int(int64(uint64(state) + _STEP))
    return mix(state) >> 32 & 0xFFFFFFFF


@inline
def below(stream: Stream, limit: int) -> int:
    return next_bits(stream) * limit >> 32


@inline
def fraction(stream: Stream) -> float:
    return next_bits(stream) / 2.0**32
