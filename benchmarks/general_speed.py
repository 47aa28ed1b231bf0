"""The general model's speed beside a transformer's: `python -m benchmarks.general_speed TEXTS...`, on 120 articles."""

import sys
from itertools import islice

from benchmarks.in_process import Stopwatch
from benchmarks.speed import speed_table
from pipeline.formats.texts import TextSource
from pipeline.runtime.startup import start_process

_ROUNDS, _ARTICLES_A_ROUND = 3, 20

if __name__ == "__main__":
    start_process()
    stopwatch, unread = Stopwatch({}), iter(TextSource(tuple(sys.argv[1:])))
    timers = {"articles": stopwatch.from_raw_text, "rows": stopwatch.rows}
    rounds = [
        {name: timer(list(islice(unread, _ARTICLES_A_ROUND))) for name, timer in timers.items()} for _ in range(_ROUNDS)
    ]
    print(speed_table(rounds).markdown())
