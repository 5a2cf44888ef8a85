"""Exact comparison of entropies, which floats cannot be trusted to tie."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, total_ordering


@total_ordering
class Bits:
    """The sum of n·log₂ n over `added`, less that over `taken`: the logarithm of a ratio of powers nⁿ."""

    __slots__ = ("_size", "_terms", "_value")

    def __init__(self, added: Iterable[int], taken: Iterable[int]) -> None:
        self._terms = [(n, n) for n in added if n > 1] + [(n, -n) for n in taken if n > 1]
        logarithms = [power * math.log2(n) for n, power in self._terms]
        self._value = math.fsum(logarithms)
        self._size = sum(map(abs, logarithms))

    def __float__(self) -> float:
        return self._value

    def __neg__(self) -> Bits:
        return Bits(
            (n for n, power in self._terms if power < 0), (n for n, power in self._terms if power > 0)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bits) and self._excess(other) == 0

    def __lt__(self, other: Bits) -> bool:
        return self._excess(other) < 0

    def _excess(self, other: Bits) -> float:
        """A number with the sign of `self - other`."""
        if abs(self._value - other._value) > 1e-14 * (self._size + other._size):
            return self._value - other._value
        # Cancelling prime by prime settles a tie without raising 100,000 to its own power.
        powers: Counter[int] = Counter()
        for terms, sign in ((self._terms, 1), (other._terms, -1)):
            for n, power in terms:
                for prime in _prime_factors(n):
                    powers[prime] += sign * power
        above: int = math.prod(prime**power for prime, power in powers.items() if power > 0)
        below: int = math.prod(prime**-power for prime, power in powers.items() if power < 0)
        return (above > below) - (above < below)


@lru_cache(maxsize=4096)
def _prime_factors(n: int) -> tuple[int, ...]:
    factor = next((k for k in range(2, math.isqrt(n) + 1) if n % k == 0), None)
    return (n,) if factor is None else (factor, *_prime_factors(n // factor))
