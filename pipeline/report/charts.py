"""The geometry of a small line chart. The page's template draws it as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.report.summary import HEADLINE, SYSTEM_TITLES

_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 460, 10, 200
_TICK_STEPS = (0.2, 0.5, 1, 2, 5, 10, 20)
_STYLES = {name: style for names in (SYSTEM_TITLES, HEADLINE) for style, name in enumerate(names.values())}


@dataclass
class LineChart:
    """A chart of named series of scores, which computes its own SVG coordinates."""

    title: str
    axis: str
    lines: dict[str, list[float]]
    steps: Sequence[str] = ()  # the names of the places along the axis, which otherwise count from 1

    def style_of(self, name: str) -> int:
        """Return the number of a line's style, which is the same for a system or a score in every chart."""
        return _STYLES[name]

    def _ticks(self) -> list[float]:
        values = [value for line in self.lines.values() for value in line] or [0.0]
        step = next((step for step in _TICK_STEPS if max(values) - min(values) <= 5 * step), _TICK_STEPS[-1])
        low = math.floor(min(values) / step)
        return [round(number * step, 1) for number in range(low, max(math.ceil(max(values) / step), low + 1) + 1)]

    def _length(self) -> int:
        return max(map(len, self.lines.values()), default=1)

    def _point(self, step: int, value: float) -> tuple[float, float]:
        low, *_, high = self._ticks()
        x = _LEFT + (_RIGHT - _LEFT) * step / max(self._length() - 1, 1)
        return round(x, 1), round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low), 1)

    def points(self, name: str) -> list[tuple[float, float, float]]:
        """Return the x, the y and the rounded value of each point of one line."""
        return [(*self._point(step, value), round(value, 1)) for step, value in enumerate(self.lines[name])]

    def x_ticks(self) -> list[tuple[object, float]]:
        """Return the label and the x of each tick on the horizontal axis, 12 at most."""
        shown = range(0, self._length(), math.ceil(self._length() / 12))
        return [(self.steps[step] if self.steps else step + 1, self._point(step, 0)[0]) for step in shown]

    def y_ticks(self) -> list[tuple[float, float]]:
        """Return the value and the y of each tick on the vertical axis."""
        return [(value, self._point(0, value)[1]) for value in self._ticks()]
