"""The geometry of a small line chart. The page's template draws it as SVG."""

import math
from dataclasses import dataclass

_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 470, 10, 200


@dataclass
class LineChart:
    title: str
    axis: str
    lines: dict[str, list[float]]

    def _bounds(self) -> tuple[int, int, int]:
        values = [value for line in self.lines.values() for value in line] or [0.0]
        low = 5 * math.floor(min(values) / 5)
        return low, max(5 * math.ceil(max(values) / 5), low + 5), max(map(len, self.lines.values()), default=1)

    def _point(self, step: int, value: float) -> tuple[float, float]:
        low, high, steps = self._bounds()
        x = _LEFT + (_RIGHT - _LEFT) * (step - 1) / max(steps - 1, 1)
        return round(x, 1), round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low), 1)

    def points(self, name: str) -> list[tuple[float, float, float]]:
        return [(*self._point(step, value), round(value, 1)) for step, value in enumerate(self.lines[name], 1)]

    def x_ticks(self) -> list[tuple[int, float]]:
        steps = self._bounds()[2]
        return [(step, self._point(step, 0)[0]) for step in range(1, steps + 1, math.ceil(steps / 12))]

    def y_ticks(self) -> list[tuple[int, float]]:
        low, high, _ = self._bounds()
        return [(value, self._point(1, value)[1]) for value in range(low, high + 1, (high - low) // 5)]
