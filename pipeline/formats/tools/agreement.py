"""One annotation of a text, from the work of all its annotators."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pipeline.formats.tools.items import REJECTED, Item, Link


def majority_vote(items: Sequence[Item]) -> Item:
    """Merge annotators' items for one text by majority vote on each one's latest. The latest of all breaks ties."""
    # A tool that keeps no times may list a text again untouched, and that takes back no answer.
    deciding = [item for item in items if item.is_final] or items
    in_order = sorted(deciding, key=lambda item: (item.time, not item.left_out))
    latest = sorted({item.annotator: item for item in in_order}.values(), key=lambda item: item.time)
    voters = [item for item in latest if not item.left_out]
    rejections = [item for item in latest if item.left_out == REJECTED]
    if len(voters) <= len(rejections):
        return (rejections or latest)[-1]
    keyed = [_by_content(item) for item in voters]
    votes = Counter(key for item in keyed for key in (*(span.id for span in item.spans), *item.links))
    votes += votes + Counter((*(span.id for span in keyed[-1].spans), *keyed[-1].links))  # two for each, and one more
    spans = {span.id: span for item in keyed for span in item.spans if votes[span.id] > len(voters)}
    links = dict.fromkeys(link for item in keyed for link in item.links if votes[link] > len(voters))
    kept = [link for link in links if link.source in spans and link.target in spans]
    return replace(voters[-1], spans=list(spans.values()), links=kept) if voters[1:] else voters[0]


def _by_content(item: Item) -> Item:
    """Return the item with span ids made of offsets and labels, so that they agree between annotators."""
    seen: Counter[tuple] = Counter()
    ids = {}
    for span in item.spans:
        seen[place := (span.start, span.end, span.label)] += 1
        ids[span.id] = (*place, seen[place])
    links = dict.fromkeys(Link(ids[link.source], ids[link.target], link.label) for link in item.links)
    return replace(item, spans=[span._replace(id=ids[span.id]) for span in item.spans], links=list(links))
