"""The labels of the PropBank model: its one event type, its mention types and its roles."""

PREDICATE = "Predicate"  # the one event type of such a model
PERSON, ORGANIZATION, LOCATION, OTHER = MENTION_TYPES = ("Person", "Organization", "Location", "Other")
NUMBERED = tuple(f"ARG{number}" for number in range(5))
CIRCUMSTANCES = ("Time", "Place")
ROLES = (*NUMBERED, *CIRCUMSTANCES)
# A types file may also name what follows one of these, whatever number PropBank gives it.
PREPOSITIONS = (
    "to", "into", "toward", "from", "against", "on", "at", "with", "between", "for", "of", "by", "over", "as",
)  # fmt: skip
PRICE = "price"  # and a sum of money, as in "for $3" or "a $3 purchase"
MODIFIER = "modifier"  # and a noun before the event's own, as in "a police raid"
BY_FORM = (*PREPOSITIONS, PRICE, MODIFIER)
IMPLIED = "implied"  # the category of an argument that PropBank would not mark, and that a rule has added
