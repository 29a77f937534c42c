"""How fast a seat may send."""

from fightlog.gateway.clock import now_s


class Allowance:
    """A token bucket that holds one second's worth."""

    def __init__(self, per_second: int) -> None:
        self.per_second = per_second
        self._left = float(per_second)
        self._counted_s = now_s()

    def spend(self) -> bool:
        last_s, self._counted_s = self._counted_s, now_s()
        self._left = min(self.per_second, self._left + (self._counted_s - last_s) * self.per_second)
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left += 1
