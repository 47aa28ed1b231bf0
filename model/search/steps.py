"""What every step of the search shares: admitting hypotheses to the beam, and comparing it with gold."""

from model.search.gold import EARLY_UPDATE
from model.search.ranking import SHORTLIST, SURVIVORS, offer
from model.search.state import Search
from pipeline.accelerated.jit import NONE, inline

_ROUNDING = 1e-4  # violations that differ by less are equal


@inline
def keep_unchanged(search: Search, end: int, beam_width: int) -> None:
    """Start the next beam with the hypotheses that end at token `end`, for a step in which each may stay as it is."""
    search.rankings.sizes[SURVIVORS] = 0
    for rank in range(search.beam_sizes[end]):
        record = search.beams[end, rank]
        offer(search.rankings, SURVIVORS, beam_width, search.records[record].score, record, NONE)


@inline
def shortlisted(search: Search, rank: int) -> tuple[int, int, float]:
    """Return the shortlist's candidate of this rank: the hypothesis it extends, its packed node or arc, its score."""
    item = search.rankings.items[SHORTLIST, rank]
    return item.record, item.choice, item.score


@inline
def admit(search: Search, beam_width: int, score: float, is_gold: bool) -> None:
    """Keep the record just written as a hypothesis with this score, and let it compete for the next beam."""
    record = search.progress.records_used
    search.progress.records_used += 1
    search.records[record].score = score
    offer(search.rankings, SURVIVORS, beam_width, score, record, NONE)
    if is_gold:
        search.progress.gold = record


@inline
def close_step(search: Search, update: int, end: int, follows_gold: bool) -> None:
    """Make the hypotheses that survived this step the beam at token `end`.

    With `follows_gold`, in training, note if a rival beats gold (Algorithm 1, lines 5 and 11). `update` is
    EARLY_UPDATE, which stops once gold leaves the beam, or MAX_VIOLATION, which keeps the rival with the largest lead.
    """
    records, progress = search.records, search.progress
    search.beam_sizes[end], holds_gold = search.rankings.sizes[SURVIVORS], False
    for rank in range(search.beam_sizes[end]):
        search.beams[end, rank] = search.rankings.items[SURVIVORS, rank].record
        holds_gold |= search.beams[end, rank] == progress.gold
    if progress.records_used + search.rankings.items.shape[1] > len(records):  # too few for the next step
        progress.needs_records = progress.has_stopped = True
    best = search.beams[end, 0]
    if not follows_gold or best == progress.gold:
        return
    if update == EARLY_UPDATE:
        if not holds_gold:
            progress.violation_rival, progress.violation_gold, progress.has_stopped = best, progress.gold, True
        return
    worst = 0.0
    if progress.violation_rival != NONE:
        worst = records[progress.violation_rival].score - records[progress.violation_gold].score
    if records[best].score - records[progress.gold].score >= worst - _ROUNDING:  # of equal violations, the latest
        progress.violation_rival, progress.violation_gold = best, progress.gold
