"""Every setting and its default, and the recipes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from features.groups import BASE, GLOBAL, GROUPS, LOCAL
from pipeline.alignment.gold import Reach
from pipeline.corpora.adaptation import LEAVE_OUT_CHOICES, Adaptation
from pipeline.errors import IgiError, some, unknown
from pipeline.given import GIVEN_KINDS, parse_given
from pipeline.parsing.packages import ParserPackage
from pipeline.parsing.parser import Parser
from pipeline.runtime.files import with_tuples

SYSTEMS = {"baseline": (BASE,), "local": (BASE, LOCAL), "igi": (BASE, LOCAL, GLOBAL)}
DEFAULT_ENCODER, BUNDLED = "FacebookAI/roberta-base", "bundled"  # the second is the general model's


@dataclass(frozen=True)
class Settings:
    """The settings of training. The defaults are the standard recipe; docs/settings.md describes each."""

    leave_out: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    triggers: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    newlines: str = "wrap"
    clean_text: bool = True
    fine_tokens: bool = True
    beam: int = 8
    passes: int = 2
    longest_segment: int = 0
    overlaps: bool = True
    nested_events: bool = True
    double_triggers: bool = True
    barred_triggers: tuple[str, ...] = ()
    features: tuple[str, ...] = tuple(group for group in GROUPS if group not in ("encoder", "propbank"))
    update: str = "max-violation"
    batch: int = 16
    averaging: str = "weighted"
    margin: float = 30.0
    recall_cost: float = 4.0
    largest_change: int = 2
    dropout: float = 0.2
    empty_maps: float = 0.25
    map_dropout: float = 0.2
    map_epochs: int = 3
    tune_bias: bool = True
    attributes: bool = True
    across_sentences: bool = True
    coreference: bool = True
    senses: bool = False
    encoder: str = ""
    tuned_layers: int = 4
    encoder_epochs: int = 0
    encoder_weight: float = 30.0
    epochs: int = 30
    patience: int = 0
    least_gain: float = 0.3
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            value = getattr(self, name)
            for item in value if isinstance(value, tuple) else (value,):
                if item not in choices:
                    raise unknown(f"value of {name}", item, choices)
        for name, (low, high) in _RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise IgiError(f"setting {name} must be from {low} to {high}, not {getattr(self, name)}")

    @property
    def groups(self) -> frozenset[str]:
        """The feature groups that are switched on."""
        return frozenset(self.features)

    @property
    def reach(self) -> Reach:
        """What the search can produce under these settings."""
        return Reach(
            self.longest_segment,
            self.nested_events,
            self.double_triggers,
            self.barred_triggers,
            self.overlaps,
            self.given,
            self.across_sentences,
        )

    @property
    def adaptation(self) -> Adaptation:
        """How a corpus's annotation is changed before it is learned or scored."""
        return Adaptation(self.leave_out, self.drop, self.triggers)

    @property
    def may_fold(self) -> bool:
        """Whether a small corpus may be cross-validated. Tuning an encoder for each fold would take too long."""
        return not (self.encoder and self.tuned_layers)

    def given_in_use(self, wanted: str | Iterable[str] | None) -> tuple[str, ...]:
        """Return the kinds of span to take from the input: those wanted, which must include those of training."""
        given = parse_given(wanted or self.given)
        if missing := [name for name in self.given if name not in given]:
            raise IgiError(f"the model was trained with given {' and '.join(missing)}, so they must be given now too")
        return given

    def parser(self, package: ParserPackage, workdir: Path | None = None) -> Parser:
        """Return a parser that splits text as these settings say. With a work folder, it caches its parses there."""
        return Parser(package, self.newlines == "sentence", self.fine_tokens, self.clean_text, workdir)

    def for_system(self, system: str) -> "Settings":
        """Return a system's settings: `igi`, or in one pass `baseline` (no Table 2) or `local` (its local rows)."""
        if system not in SYSTEMS:
            raise unknown("system", system, SYSTEMS)
        features = tuple(group for group in self.features if GROUPS[group].tier in SYSTEMS[system])
        return replace(self, features=features, passes=self.passes if system == "igi" else 0)

    def changed(self, changes: Mapping[str, str]) -> "Settings":
        """Apply `name=value` pairs as users type them. `with` and `without` switch feature groups."""
        settings = self
        for name, text in changes.items():
            items = tuple(item.strip() for item in text.split(",") if item.strip())
            if name in ("with", "without"):
                replace(settings, features=items)  # checks the names
                wanted = settings.groups | set(items) if name == "with" else settings.groups - set(items)
                settings = replace(settings, features=tuple(group for group in GROUPS if group in wanted))
            elif name in _NAMES:
                default = getattr(Settings, name)
                value: Any = items if isinstance(default, tuple) else _parse(name, text.strip(), type(default))
                settings = replace(settings, **{name: value})
            else:
                raise unknown("setting", name, (*_NAMES, "with", "without"))
        return settings

    def to_json(self) -> dict[str, Any]:
        """Return every setting by name."""
        return asdict(self)

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> "Settings":
        """Build settings from their stored form. It must be complete, since the defaults may have changed."""
        if differing := sorted(values.keys() ^ set(_NAMES)):
            raise ValueError(f"the settings lack or add {some(differing)}")
        return cls(**with_tuples(values))


_NAMES = tuple(field.name for field in fields(Settings))
_CHOICES = {
    "leave_out": LEAVE_OUT_CHOICES,
    "given": tuple(GIVEN_KINDS),
    "newlines": ("wrap", "sentence"),
    "features": tuple(GROUPS),
    "update": ("early", "max-violation"),
    "averaging": ("plain", "weighted"),
}
_RANGES = {
    "beam": (1, 4096), "passes": (0, 20), "longest_segment": (0, 150), "margin": (0, 1000), "recall_cost": (0, 100),
    "dropout": (0, 0.9), "empty_maps": (0, 1), "map_dropout": (0, 1), "encoder_weight": (0, 100), "epochs": (1, 200),
    "patience": (0, 200), "seed": (0, 2**31), "largest_change": (0, 1000), "tuned_layers": (0, 100),
    "encoder_epochs": (0, 200), "batch": (1, 1000), "map_epochs": (0, 200), "least_gain": (0, 100),
}  # fmt: skip
_BOOLEANS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def _parse(name: str, text: str, kind: type) -> Any:
    try:
        return _BOOLEANS[text.lower()] if kind is bool else kind(text)
    except (KeyError, ValueError):
        expected = {bool: "true or false", int: "a whole number", float: "a number"}[kind]
        raise IgiError(f"setting {name} must be {expected}, not {text!r}") from None


def parse_changes(typed: str, earlier: Mapping[str, str] | None = None) -> dict[str, str]:
    """Parse space-separated `name=value` pairs, and merge them over any earlier ones. A value may hold spaces."""
    before, *pairs = re.split(r"(?:^|\s+)([\w-]+)=", typed.strip())
    if before:
        raise IgiError(f"--set expects name=value, not {before!r}")
    changes = dict(earlier or {})
    for name, value in zip((name.replace("-", "_") for name in pairs[::2]), pairs[1::2]):
        previous = changes.pop(name, "")
        changes[name] = f"{previous},{value}" if name in ("with", "without") else value
    return changes


# The paper's way of learning: an update after each sentence, new maps in each epoch, and many epochs.
_SLOW_LEARNING = Settings(batch=1, averaging="plain", map_epochs=0, patience=4, least_gain=0.0)
RECIPES = {
    "paper": replace(
        _SLOW_LEARNING,
        leave_out=("values", "times"),  # the paper's nodes are entities, triggers and null
        clean_text=False,
        fine_tokens=False,
        passes=3,
        longest_segment=10,
        overlaps=False,
        nested_events=False,
        double_triggers=False,
        features=tuple(name for name, group in GROUPS.items() if group.is_in_paper),
        update="early",
        margin=0.0,
        largest_change=0,
        dropout=0.0,
        map_dropout=0.5,
        tune_bias=False,
        attributes=False,
        across_sentences=False,
        coreference=False,
    ),
    "standard": Settings(),
    "small-encoder": Settings(encoder=BUNDLED, tuned_layers=0, encoder_weight=100.0, epochs=8),
    "encoder": replace(_SLOW_LEARNING, encoder=DEFAULT_ENCODER),  # tuning takes far longer anyway
}


def recipe(name: str) -> Settings:
    """Return the settings of the recipe with this name."""
    if name not in RECIPES:
        raise unknown("recipe", name, RECIPES)
    return RECIPES[name]


def settings_for(recipe_name: str, changes: Mapping[str, str]) -> Settings:
    """Return the settings to train with: a recipe's, with the user's changes."""
    settings = recipe(recipe_name).changed(changes)
    return settings.changed({"without": "encoder"})  # only format 1's perceptrons saw the encoder in training
