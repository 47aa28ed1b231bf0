"""The gain of the compact parser's accelerated path over Stanza's public calls: python -m benchmarks.accelerated."""

import argparse
import time
from pathlib import Path

from pipeline.documents import Document
from pipeline.parsing.packages import COMPACT, COMPACT_FOLDER, find_parser
from pipeline.parsing.parser import Parser
from pipeline.runtime.startup import start_process


def main() -> None:
    """Parse each article both ways in turn, so that a slow spell of the machine falls on both alike."""
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("articles", type=Path, nargs="+", help="Text files in UTF-8")
    documents = [Document(path.name, path.read_text("utf-8")) for path in arguments.parse_args().articles]
    start_process()
    # Named by its folder, compact is run as any other package is.
    parsers = {"accelerated": Parser(find_parser(COMPACT)), "public": Parser(find_parser(str(COMPACT_FOLDER)))}
    for parser in parsers.values():
        parser.parse(Document("warm-up", "Hackers stole the data."))
    seconds, differing = dict.fromkeys(parsers, 0.0), 0
    for document in documents:
        parses = {}
        for name, parser in parsers.items():
            start = time.process_time()
            parses[name] = parser.parse(document)
            seconds[name] += time.process_time() - start
        differing += parses["accelerated"] != parses["public"]
    print(f"Stanza's public calls take {seconds['public'] / seconds['accelerated']:.2f} times the CPU time.")
    print(f"The parses of {differing} of {len(documents)} articles differ.")


if __name__ == "__main__":
    main()
