"""The operands of the instruction suite: every pair of edge values, then seeded random ones.

The recorded results belong to exactly these values, so a change here needs a new recording.
"""

import functools
import math
import random
import struct
from collections.abc import Sequence
from typing import TypeVar

EDGES = 32
COUNT = 2 * EDGES * EDGES
FORMATS = {"f16": (5, 10), "bf16": (8, 7), "f32": (8, 23), "f64": (11, 52)}  # bits of exponent and of fraction
Item = TypeVar("Item")


class Dice(random.Random):
    """Uses getrandbits alone, whose sequence is the same in every version of Python."""

    def between(self, low: int, high: int) -> int:
        return low + self.getrandbits(32) % (high - low + 1)

    def one_of(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]


def bits_of(kind: str) -> int:
    return 32 if kind in ("pred", "amount", "position") or kind.endswith("x2") else int(kind.lstrip("bfi"))


def decode(kind: str, bits: int) -> float:
    size, code = {"f16": (2, "e"), "bf16": (4, "f"), "f32": (4, "f"), "f64": (8, "d")}[kind]
    value: float = struct.unpack("<" + code, (bits << 16 if kind == "bf16" else bits).to_bytes(size, "little"))[0]
    return value


def encode(kind: str, value: float) -> int:
    """Close to `value`, which is all that choosing an operand needs."""
    try:
        packed = struct.pack({"f16": "<e", "f64": "<d"}.get(kind, "<f"), 0.0 if math.isnan(value) else value)
    except OverflowError:
        return 0
    return int.from_bytes(packed, "little") >> (16 if kind == "bf16" else 0)


def float_edges(kind: str) -> list[int]:
    exponent, fraction = FORMATS[kind]
    sign, normal, one = 1 << (exponent + fraction), 1 << fraction, encode(kind, 1.0)
    infinity, quiet = sign - normal, normal >> 1
    paired = [0, 1, normal - 1, normal, one - 1, one, one + 1, infinity - 1, infinity]
    paired += [encode(kind, value) for value in (0.5, 1.5, 2.5)]
    rest = [infinity + quiet, infinity + 1, sign + infinity + quiet + 5, sign - 1, normal + 1, quiet, infinity - normal]
    return [*paired, *(sign + value for value in paired), *rest, encode(kind, 3.0)]


def integer_edges(bits: int) -> list[int]:
    top = 1 << (bits - 1)
    values = [0, 1, 2, 3, 7, 31, 32, 33, 127, 128, 255, 256, -1, -2, -3, -128, -129, top, top - 1, top + 1, 0x7FFF]
    values += [0x8000, 0xFFFF, 0x10000, 0x7FFFFF, 0x800000, 0x1000001, 0x7F80017F, 0x80808080, 0x7FFFFFFF]
    return [value % (1 << bits) for value in (*values, 0xFFFFFFFF, (1 << 53) + 1)]


@functools.cache
def edges(kind: str) -> list[int]:
    if kind in FORMATS:
        return float_edges(kind)
    if kind.endswith("x2"):
        halves = float_edges(kind[:-2])
        return [low | halves[(7 * i + 3) % EDGES] << 16 for i, low in enumerate(halves)]
    if kind == "amount":
        return [*range(9), 15, 16, 17, 23, 24, 30, 31, 32, 33, 48, 62, 63, 64, 65, 127, 128, 255, 256, 257] + [
            value % (1 << 32) for value in (0x10001, 1 << 31, -2, -1)
        ]
    return [i % (2 if kind == "pred" else 32) for i in range(EDGES)] if kind[0] == "p" else integer_edges(bits_of(kind))


def random_integer(dice: Dice, bits: int) -> int:
    power = 1 << dice.between(0, bits - 1)
    near_tie = (dice.getrandbits(dice.one_of([8, 11, 24, 53])) * 2 + 1) * power + dice.between(-1, 1)
    plain = dice.getrandbits(bits)
    choices = [plain, plain, plain, plain % power, dice.between(0, 40), power + dice.between(-2, 2), near_tie]
    return dice.one_of(choices) * dice.one_of([1, 1, -1]) % (1 << bits)


def random_float(dice: Dice, kind: str, earlier: list[int]) -> int:
    exponent_bits, fraction_bits = FORMATS[kind]
    bias, size = (1 << (exponent_bits - 1)) - 1, 1 << bits_of(kind)
    if earlier and dice.between(0, 2) == 0:
        a, b = decode(kind, earlier[0]), decode(kind, earlier[-1])
        tiny = math.ldexp(1, 1 - bias)
        related = [-a * b] if len(earlier) > 1 else [-a, a, tiny / a if a else 0, a / tiny, a / (2 << fraction_bits)]
        return (encode(kind, dice.one_of(related)) + dice.between(-1, 1)) % size
    if kind == "f64" and dice.between(0, 15) == 0:  # where an f32 begins, to a quarter of its last place
        return encode(kind, dice.one_of([1, -1]) * 2**-126 * (1 - dice.between(0, 12) * 2**-26))
    limits = [7, 8, 15, 16, 31, 32, 63, 64, 127, 128, -14, -24, -25, -126, -149, bias, 1 - bias]
    choices = [dice.between(-bias, bias), dice.between(-3, 7), dice.between(-3, 7), dice.between(-26, 34)]
    exponent = dice.one_of([*choices, dice.one_of(limits) - dice.between(0, 1), dice.one_of(limits) - 1])
    if not -bias <= exponent <= bias:
        exponent = dice.between(-bias, bias)
    plain, cut = dice.getrandbits(fraction_bits), dice.one_of([dice.between(0, fraction_bits), 12, 15, 28, 41])
    short = plain >> cut << cut
    fraction = dice.one_of([plain, plain, short + dice.between(-1, 1), -(1 << cut), short])
    return dice.getrandbits(1) * (size >> 1) | (exponent + bias) << fraction_bits | fraction % (1 << fraction_bits)


def random_operand(dice: Dice, kind: str, earlier: list[int]) -> int:
    if kind in FORMATS:
        return random_float(dice, kind, earlier)
    if kind.endswith("x2"):
        low = random_float(dice, kind[:-2], [value & 0xFFFF for value in earlier])
        return low | random_float(dice, kind[:-2], [value >> 16 for value in earlier]) << 16
    if kind == "amount":
        return dice.one_of([dice.between(0, 12), dice.between(0, 33), dice.between(-20, 70)]) % (1 << 32)
    return dice.one_of(edges(kind)) if kind[0] == "p" else random_integer(dice, bits_of(kind))


@functools.cache
def operand_rows(kinds: tuple[str, ...]) -> list[list[int]]:
    """COUNT rows, each with a value of every kind."""
    dice, table = Dice(" ".join(kinds)), []
    for index in range(COUNT):
        row: list[int] = []
        for position, kind in enumerate(kinds):
            if index < (EDGES * EDGES if len(kinds) > 1 else EDGES):
                row.append(edges(kind)[index // EDGES**position % EDGES] if position < 2 else dice.one_of(edges(kind)))
            else:
                earlier = [value for value, other in zip(row, kinds, strict=False) if other == kind]
                row.append(random_operand(dice, kind, earlier))
        table.append(row)
    return table
