"""What follows the search. A new step is a file here with a `Step` in it, and an entry in STEPS."""

from model.steps.attributes import Attributes
from model.steps.confidence import Confidence
from model.steps.coreference import EntityCoreference
from model.steps.event_coreference import EventCoreference
from model.steps.linker import Linker
from model.steps.predicates import PredicateDetails
from model.steps.senses import Senses
from model.steps.several_events import SeveralEvents
from model.steps.step import Step

STEPS: tuple[type[Step], ...] = (
    Confidence,
    SeveralEvents,
    Linker,
    Attributes,
    Senses,
    PredicateDetails,
    EventCoreference,
    EntityCoreference,
)
