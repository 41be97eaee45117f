#!/usr/bin/env python3
"""Fits the polynomials of the device math library: tools/fit_math.py [GROUP...]. Needs mpmath and clang-format-19.

Each group becomes one header in include/softwarp/math/fitted/. A fit is weighted least squares on Chebyshev nodes,
which is close to minimax. Its degree is the lowest that meets the tolerance. Coefficients are rounded from the
constant term up, and the later ones make up for each rounding.
"""

import bisect
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mpmath as mp  # type: ignore

mp.mp.prec = 320
Real = Any
Function = Callable[[Real], Real]
FOLDER = Path(__file__).resolve().parent.parent / "include/softwarp/math/fitted"
PRECISION = {"float": 24, "double": 53}
NODES = 100


@dataclass
class Fit:
    name: str
    meaning: str
    function: Function
    low: Real
    high: Real
    weight: Function | None = None  # turns an error of the polynomial into the relative error of the result
    tolerance: float = 0.15  # of that relative error, in units of 2^-precision
    types: tuple[str, ...] = ("float", "double")


def rounded(value: Real, kind: str, mode: str = "n") -> Real:
    return mp.fadd(value, 0, prec=PRECISION[kind], rounding=mode)


def literal(value: Real, kind: str) -> str:
    digits, exponent = float(value).hex().split("p")
    return f"{digits.rstrip('0').rstrip('.')}p{exponent}{'f' if kind == 'float' else ''}"


def solve(moments: list[Real], targets: list[Real], count: int, rounding: Function) -> list[Real]:
    """Solves the normal equations, highest power first. Back substitution then fixes the constant term first."""
    powers = range(count - 1, -1, -1)
    rows = [[moments[i + j] for j in powers] + [targets[i]] for i in powers]
    for i, pivot in enumerate(rows):
        for row in rows[i + 1 :]:
            factor = row[i] / pivot[i]
            row[i:] = [a - factor * b for a, b in zip(row[i:], pivot[i:])]
    found: list[Real] = []
    for i in powers:
        found.insert(0, rounding((rows[i][-1] - mp.fdot(rows[i][i + 1 : -1], found)) / rows[i][i]))
    return found


def polynomials(fit: Fit) -> Iterator[str]:
    low, high = mp.mpf(fit.low), mp.mpf(fit.high)
    nodes = [(high + low + (high - low) * mp.cospi(mp.mpf(2 * i + 1) / (2 * NODES))) / 2 for i in range(NODES)]
    values = [fit.function(t) for t in nodes]
    weights = [fit.weight(t) if fit.weight else 1 / value for t, value in zip(nodes, values)]
    terms, moments, targets = [w * w for w in weights], [], []
    for _ in range(NODES):
        moments.append(mp.fsum(terms))
        targets.append(mp.fdot(terms, values))
        terms = [term * t for term, t in zip(terms, nodes)]

    def error(count: int) -> Real:
        exact = solve(moments, targets, count, lambda c: c)
        return max(abs((mp.polyval(exact, t) - value) * w) for t, value, w in zip(nodes, values, weights))

    for kind in fit.types:
        limit = mp.ldexp(fit.tolerance, -PRECISION[kind])
        count = bisect.bisect(range(NODES // 2), False, 2, key=lambda n: bool(error(n) < limit))
        if count == NODES // 2:
            sys.exit(f"{fit.name} does not converge in {kind}")
        found = solve(moments, targets, count, lambda c: rounded(c, kind))
        listed = ", ".join(literal(c, kind) for c in found)
        yield f"__SW_DEVICE {kind} {fit.name}({kind} t) {{ return horner(t, {listed}); }}"


def split(name: str, value: Real, kind: str, parts: int, mode: str = "n") -> str:
    """A constant as a sum of ever smaller parts."""
    declarators = []
    for suffix in ["", "_low", "_lowest"][:parts]:
        part = rounded(value, kind, mode)
        declarators.append(f"{name}{suffix} = {literal(part, kind)}")
        value -= part
    return f"static constexpr {kind} {', '.join(declarators)};"


def constants() -> Iterator[str]:
    yield "/* Each constant is the sum of its parts. They are rounded down, and so all positive, where an infinity"
    yield " * or the sign of a zero must pass through them. */"
    yield "template <class _Fp> struct constants;"
    for kind in PRECISION:
        yield f"template <> struct constants<{kind}> {{"
        yield split("ln2", mp.ln2, kind, 2)
        yield split("log2_e", 1 / mp.ln2, kind, 2)
        yield split("log2_10", mp.log(10, 2), kind, 1)
        yield split("log10_2", mp.log10(2), kind, 2, "d")
        yield split("log10_e", 1 / mp.ln10, kind, 2)
        yield split("pi", mp.pi, kind, 2)
        yield split("quarter_turn", mp.pi / 2, kind, 3, "d")
        yield split("two_over_pi", 2 / mp.pi, kind, 1)
        yield split("two_thirds", mp.mpf(2) / 3, kind, 2)
        yield split("sqrt_half", mp.sqrt(0.5), kind, 1)
        yield "};"
    with mp.workprec(1400):
        bits = int(mp.ldexp(2 / mp.pi, 19 * 64))
    words = ", ".join(f"{bits >> (64 * i) & (2**64 - 1):#018x}" for i in range(19, -1, -1))
    yield "\n/* The bits of 2 / pi, from 64 places before the binary point. */"
    yield "__SW_DEVICE unsigned long long two_over_pi_word(unsigned index) {"
    yield f"static const unsigned long long words[] = {{{words}}}; return words[index]; }}"


def odd_tail(name: str, function: Function, high: Real, text: str) -> Fit:
    """function(x) = x + x^3 P(x^2)."""

    def tail(t: Real) -> Real:
        return (function(mp.sqrt(t)) / mp.sqrt(t) - 1) / t

    return Fit(name, f"({text}(x) - x) / x^3, with t = x^2", tail, 0, high**2, lambda t: t / (1 + t * tail(t)), 0.25)


def elementary() -> Iterator[Fit | str]:
    def exp_tail(t: Real) -> Real:
        return (mp.expm1(t) - t) / t**2

    def atanh_tail(t: Real) -> Real:
        return (2 * mp.atanh(mp.sqrt(t)) / mp.sqrt(t) - 2) / t

    def power(base: int, reach: float) -> Fit:
        return Fit(
            f"exp{base}_tail", f"({base}^t - 1) / t", lambda t: (base**t - 1) / t, -reach, reach, lambda t: t / base**t
        )

    yield from constants()
    yield Fit("exp_tail", "(e^t - 1 - t) / t^2", exp_tail, -0.347, 0.347, lambda t: t * t / mp.exp(t))
    yield Fit("expm1_tail", "(e^t - 1 - t) / t^2", exp_tail, -0.41, 0.41, lambda t: t)
    yield power(2, 0.5)
    yield power(10, 0.151)
    yield Fit(
        "log_tail",
        "(log(1 + t) - t) / t^2",
        lambda t: (mp.log1p(t) - t) / t**2,
        -0.293,
        0.4143,
        lambda t: t,
        0.2,
        ("float",),
    )
    yield Fit(
        "atanh_tail",
        "(2 atanh(s) - 2s) / s^3, with t = s^2",
        atanh_tail,
        0,
        0.02944,
        lambda t: t / 2,
        0.15,
        ("double",),
    )
    yield Fit(
        "pow_tail",
        "(2 atanh(s) - 2s - 2s^3 / 3) / s^5, with t = s^2",
        lambda t: (atanh_tail(t) - mp.mpf(2) / 3) / t,
        0,
        0.02944,
        lambda t: t * t / 2,
        0.0005,
    )
    yield odd_tail("sin_tail", mp.sin, 0.79, "sin")
    yield Fit(
        "cos_tail", "(cos(x) - 1) / x^2, with t = x^2", lambda t: (mp.cos(mp.sqrt(t)) - 1) / t, 0, 0.79**2, lambda t: t
    )
    yield odd_tail("asin_tail", mp.asin, 0.5, "asin")
    yield odd_tail("atan_tail", mp.atan, 1, "atan")
    yield odd_tail("sinh_tail", mp.sinh, 1, "sinh")
    yield odd_tail("tanh_tail", mp.tanh, 0.625, "tanh")
    yield Fit("rcbrt_estimate", "t^(-1/3), to 13 bits", lambda t: 1 / mp.cbrt(t), 1, 2, None, 2**11, ("float",))


def erfcx(x: Real) -> Real:
    return mp.erfc(x) * mp.exp(x * x)


def erfinv_ratio(w: Real) -> Real:
    """erfinv(x) / x, where w = -log(1 - x^2)."""
    x = mp.sqrt(-mp.expm1(-w))
    log_complement = -w - mp.log1p(x)
    root = mp.sqrt(w)
    for _ in range(9):
        root += (mp.log(mp.erfc(root)) - log_complement) * erfcx(root) * mp.sqrt(mp.pi) / 2
    return root / x


def error_function() -> Iterator[Fit | str]:
    def scaled(t: Real) -> Real:
        x = 4 * (1 + t) / (1 - t)
        return (1 + 2 * x) * erfcx(x) - 1

    def tail(name: str, centre: float, low: float, high: float) -> Fit:
        meaning = f"erfinv(x) / (x sqrt(w)), with w = -log(1 - x^2) and t = log(w) - {centre}"
        return Fit(
            name, meaning, lambda t: erfinv_ratio(mp.exp(t + centre)) / mp.exp((t + centre) / 2), low, high, None, 0.4
        )

    yield Fit(
        "erf_near",
        "erf(x) / x - 1, with t = x^2",
        lambda t: mp.erf(mp.sqrt(t)) / mp.sqrt(t) - 1,
        0,
        1,
        lambda t: 1,
        0.5,
    )
    for kind, high in ("float", 3), ("double", 5):
        yield Fit(
            "erf_far",
            "log(erfc(1 + t))",
            lambda t: mp.log(mp.erfc(1 + t)),
            0,
            high,
            lambda t: mp.erfc(1 + t),
            0.2,
            (kind,),
        )
    yield Fit("erfcx_scaled", "(1 + 2x) erfcx(x) - 1, with t = (x - 4) / (x + 4)", scaled, -1, 1, lambda t: 1, 0.4)
    yield Fit(
        "erfinv_near",
        "erfinv(x) / x - 1, with t = -log(1 - x^2)",
        lambda t: erfinv_ratio(t) - 1,
        0,
        5,
        lambda t: 1 / (1 + t / 4),
        0.3,
        ("float",),
    )
    yield Fit(
        "erfinv_near",
        "the same, with t = -log(1 - x^2) - 2",
        lambda t: erfinv_ratio(t + 2) - 1,
        -2,
        3,
        lambda t: 1,
        0.3,
        ("double",),
    )
    yield tail("erfinv_far", 2.5, -0.9, 0.5)
    yield tail("erfinv_farthest", 5, -2, 1.62)


def double_fit(name: str, meaning: str, function: Function, low: Real, high: Real) -> Fit:
    return Fit(name, meaning, function, low, high, None, 0.4, ("double",))


def gamma() -> Iterator[Fit | str]:
    def stirling(t: Real) -> Real:
        x = 1 / mp.sqrt(t)
        return (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2) * x

    yield double_fit(
        "reciprocal_gamma_tail", "(1 / gamma(1 + t) - 1) / t", lambda t: (mp.rgamma(1 + t) - 1) / t, -0.5, 0.5
    )
    yield double_fit("lgamma_near_1", "lgamma(1 + t) / t", lambda t: mp.loggamma(1 + t) / t, -0.3, 0.7)
    yield double_fit("lgamma_near_2", "lgamma(2 + t) / t", lambda t: mp.loggamma(2 + t) / t, -0.5, 1)
    yield Fit(
        "stirling_tail",
        "x times what Stirling's formula lacks of lgamma(x), with t = 1 / x^2",
        stirling,
        0,
        1 / 64,
        lambda t: 1 / 64,
        0.15,
        ("double",),
    )


def bessel_around_zeros(name: str, function: Function, pieces: list[tuple[float, float]]) -> Iterator[Fit | str]:
    for number, (low, high) in enumerate(pieces, 1):
        zero = mp.findroot(function, (low, high), solver="anderson")
        yield split(f"{name}_zero_{number}", zero, "double", 2)
        meaning = f"{name}(x) / t, with t = x - {name}_zero_{number}"
        yield double_fit(
            f"{name}_near_zero_{number}", meaning, lambda t: function(zero + t) / t, low - zero, high - zero
        )


def bessel_of_order(n: int) -> Iterator[Fit | str]:
    def j(x: Real) -> Real:
        return mp.besselj(n, x)

    def y(x: Real) -> Real:
        with mp.workprec(100):
            return mp.bessely(n, x)

    def y_regular(t: Real) -> Real:
        x = mp.sqrt(t)
        return (y(x) - 2 / mp.pi * (mp.log(x) * j(x) - n / x)) / x**n

    def hankel(t: Real) -> Real:
        x = 1 / mp.sqrt(t)
        return mp.mpc(j(x), y(x)) * mp.expj((2 * n + 1) * mp.pi / 4 - x) * mp.sqrt(x)

    def i_far(t: Real) -> Real:
        x = 1 / (t + mp.mpf(1) / 16)
        return mp.besseli(n, x) * mp.exp(-x) * mp.sqrt(x)

    power, pole = (" / x", " - 1 / x") if n else ("", "")
    yield double_fit(f"j{n}_small", f"j{n}(x){power}, with t = x^2", lambda t: j(mp.sqrt(t)) / mp.sqrt(t) ** n, 0, 4)
    yield from bessel_around_zeros(f"j{n}", j, [(2, 5.5), (5.5, 8)] if n else [(2, 4), (4, 8)])
    meaning = f"(y{n}(x) - 2 / pi (log(x) j{n}(x){pole})){power}, with t = x^2"
    yield Fit(f"y{n}_small", meaning, y_regular, 0, 2.25 if n else 0.36, lambda t: 2, 0.4, ("double",))
    yield from bessel_around_zeros(f"y{n}", y, [(1.5, 4), (4, 8)] if n else [(0.6, 2), (2, 5.5), (5.5, 8)])
    meaning = f"of Hankel's expansion of order {n}, times sqrt(2 / pi), with t = 1 / x^2"
    yield Fit(f"hankel_p{n}", f"P {meaning}", lambda t: hankel(t).real, 0, 1 / 64, lambda t: 1, 1, ("double",))
    yield Fit(
        f"hankel_q{n}", f"x Q {meaning}", lambda t: hankel(t).imag / mp.sqrt(t), 0, 1 / 64, mp.sqrt, 1, ("double",)
    )
    yield double_fit(
        f"i{n}_small", f"i{n}(x){power}, with t = x^2", lambda t: mp.besseli(n, mp.sqrt(t)) / mp.sqrt(t) ** n, 0, 36
    )
    yield double_fit(
        f"i{n}_far", f"i{n}(x) sqrt(x) / e^x, with t = 1 / x - 1 / 16", i_far, 1 / 720 - 1 / 16, 1 / 6 - 1 / 16
    )


def bessel() -> Iterator[Fit | str]:
    yield from bessel_of_order(0)
    yield from bessel_of_order(1)


def write(name: str, items: Iterator[Fit | str]) -> None:
    lines = [
        "/* Written by tools/fit_math.py. */",
        "#pragma once",
        '#include "../format.h"',
        "",
        "namespace __sw_math {",
        "",
    ]
    for item in items:
        if isinstance(item, Fit):
            lines += [
                "",
                f"/* {item.meaning}, for t in [{float(item.low):.4g}, {float(item.high):.4g}]. */",
                *polynomials(item),
                "",
            ]
        else:
            lines.append(item)
    path = FOLDER / f"{name}.h"
    path.write_text("\n".join([*lines, "} // namespace __sw_math", ""]))
    subprocess.run(["clang-format-19", "-i", str(path)], check=True)


def main() -> None:
    groups = {group.__name__: group for group in (elementary, error_function, gamma, bessel)}
    if not set(sys.argv[1:]) <= set(groups):
        sys.exit(f"the groups are: {', '.join(groups)}")
    for name in sys.argv[1:] or groups:
        write(name, groups[name]())


if __name__ == "__main__":
    main()
