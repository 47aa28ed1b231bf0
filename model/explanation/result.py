"""An explanation, and its form as text and as a table."""

import textwrap
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas

FEATURES_SHOWN = 15
_WIDTH = 110


class Part(NamedTuple):
    """A decision that only one of the two readings makes."""

    name: str
    score: float  # what it adds to its reading


class Reason(NamedTuple):
    """A feature whose weight differs between the two readings."""

    weight: float  # above zero, it speaks for the decision
    feature: str
    group: str  # under its plain name
    evidence: str  # for a document feature, the sentence that it saw


@dataclass(repr=False)
class Explanation:
    """The best reading of a sentence with a decision, against the best reading without it.

    `margin` is the first one's score minus the second's. The weights of `reasons` sum to it, and so do the scores of
    `with_it`, less those of `without_it`, plus `effect_on_the_rest`.
    """

    decision: str
    is_chosen: bool
    margin: float  # minus infinity if the search can never make the decision
    with_it: list[Part] = field(default_factory=list)
    without_it: list[Part] = field(default_factory=list)
    effect_on_the_rest: float = 0.0  # on the scores of the decisions that both readings make
    reasons: list[Reason] = field(default_factory=list)  # strongest first
    note: str = ""

    @property
    def groups(self) -> dict[str, float]:
        """The total weight of each group of reasons, strongest first."""
        totals: dict[str, float] = {}
        for reason in self.reasons:
            totals[reason.group] = totals.get(reason.group, 0) + reason.weight
        return dict(sorted(totals.items(), key=lambda item: -abs(item[1])))

    def to_pandas(self) -> "pandas.DataFrame":
        """Return the reasons as a DataFrame, with a row for each."""
        import pandas

        return pandas.DataFrame(self.reasons, columns=Reason._fields)

    def to_text(self, top: int = FEATURES_SHOWN) -> str:
        """Format the explanation as text: every feature group, with the `top` strongest features, or with 0 all."""
        verdict = f"{self.decision[0].upper()}{self.decision[1:]}: {'chosen' if self.is_chosen else 'not chosen'}"
        if not self.with_it:
            return f"{verdict}. {self.note}"
        lines = [f"{verdict}, at {self.margin:+.2f} against the best reading without it."]
        lines += textwrap.wrap(self.note, _WIDTH, initial_indent="  ", subsequent_indent="  ")
        lines += ["  Only with it:", *(_line(part.score, part.name) for part in self.with_it)]
        if round(self.effect_on_the_rest, 2):
            lines.append(_line(self.effect_on_the_rest, "its effect on the sentence's other decisions"))
        lines += ["  Only without it:", *(_line(part.score, part.name) for part in self.without_it)]
        if not self.without_it:
            lines.append(_line(0, "nothing takes its place"))
        return "\n".join([*lines, "  The difference comes from:", *self._reason_lines(top or len(self.reasons))])

    def _reason_lines(self, top: int) -> list[str]:
        """Return a line for each group, for the `top` strongest features, and for a few that saw another sentence."""
        shown = self.reasons[:top] + [reason for reason in self.reasons[top:] if reason.evidence][: top // 3]
        lines = []
        for group, total in self.groups.items():
            lines.append(_line(total, group))
            for reason in (reason for reason in shown if reason.group == group):
                lines.append(f"{'':10}{_line(reason.weight, reason.feature)}")
                if reason.evidence:
                    lines.append(f"{'':24}from: {reason.evidence}")
        return lines

    def __repr__(self) -> str:
        return self.to_text()


def _line(number: float, text: str) -> str:
    return f"{number:+12.2f}  {text}"
