"""CPU time and peak memory to load a large deck in each format, each in a fresh process.

python -m tests.benchmarks.deck_loading [--formats csv,xlsx] [QUESTIONS ...]
"""

import argparse
import json
import multiprocessing
import resource
import tempfile
import time
from pathlib import Path
from random import Random

import decks
from tests.decks.files import workbook

# Each takes the question, the answer and three wrong choices.
TEMPLATES = {
    "sideline": (
        "sideline trivia deck 1\n",
        "\nquestion: {}\nanswer: {}\nwrong: {}\nwrong: {}\nwrong: {}\n",
    ),
    "json": ("", '{{"question": "{}", "answer": "{}", "wrong": ["{}", "{}", "{}"]}}\n'),
    "csv": ("question,a,b,c,d,correct\n", '"{}",{},{},{},{},A\n'),
    "anki": ("#separator:tab\n#html:true\n", "{}\t<b>{}</b>\n"),
    "quizlet": ("", "{} - {};"),
    "opentriviaqa": ("", "#Q {0}\n^ {1}\nA {1}\nB {2}\nC {3}\nD {4}\n\n"),
    "red": ("", "{}:\n- {}\n- {}\n"),
    "gift": ("", "{}{{={} ~{} ~{} ~{}}}\n\n"),
    "aiken": ("", "{}\nA. {}\nB. {}\nC. {}\nD. {}\nANSWER: A\n\n"),
    "text": ("", "Q. {}\n*a) {}\nb) {}\nc) {}\nd) {}\n\n"),
    "text:markdown": ("# Quiz\n", "\n**Q:** {}\n- [x] {}\n- [ ] {}\n- [ ] {}\n- [ ] {}\n"),
    "json:records": ("", '{{"prompt": "{}", "options": ["{}", "{}", "{}", "{}"], "key": 0}}\n'),
    "yaml": (
        "",
        "- question: {0}\n  answer: {1}\n  choices:\n  - {1}\n  - {2}\n  - {3}\n  - {4}\n",
    ),
    "xml": (
        "<quiz>\n",
        '<question type="multichoice"><name><text>Scoring</text></name>\n'
        '<questiontext format="html"><text><![CDATA[<p>{}</p>]]></text></questiontext>\n'
        '<answer fraction="100"><text>{}</text></answer>\n'
        + '<answer fraction="0"><text>{}</text></answer>\n' * 3
        + "</question>\n",
    ),
}


def write(path, name, count):
    rows = [
        [f"In season {n}, who led the league in scoring?", *(f"Player {n + k}" for k in range(4))]
        for n in range(count)
    ]
    if name == "xlsx":
        header = ["question", "answer", "wrong", "wrong", "wrong"]
        path.write_bytes(workbook(Sheet1=[header, *rows]))
    elif name == "opentdb":
        records = [
            {"question": question, "correct_answer": answer, "incorrect_answers": wrong}
            for question, answer, *wrong in rows
        ]
        path.write_text(json.dumps({"results": records}))
    elif name == "text:sheet":
        asked, answered = ([f"{n}. {row[k]}\n" for n, row in enumerate(rows, 1)] for k in (0, 1))
        path.write_text("".join([*asked, "\nAnswers\n", *answered]))
    else:
        first, card = TEMPLATES[name]
        last = "</quiz>" if name == "xml" else ""
        path.write_text(first + "".join(card.format(*row) for row in rows) + last)


def measure(path, name, count):
    start = time.process_time()
    deck = decks.load(path)
    decks.deal(deck.cards, met=(), rng=Random(1))
    seconds = time.process_time() - start
    assert (deck.format, len(deck.cards)) == (name.partition(":")[0], count)
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024  # Linux counts in KiB.
    size_mb = path.stat().st_size / 1e6
    print(f"{name:14}{count:9,} questions {size_mb:6.1f} MB {seconds:6.2f} s {peak_mb:5} MB peak")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", nargs="*", type=int, default=[50_000, 500_000])
    parser.add_argument(
        "--formats", default=",".join([*TEMPLATES, "text:sheet", "opentdb", "xlsx"])
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.formats.split(","):
            for count in arguments.questions:
                for step in (write, measure):
                    apart = multiprocessing.get_context("spawn").Process(
                        target=step, args=(Path(folder, name), name, count)
                    )
                    apart.start()
                    apart.join()


if __name__ == "__main__":
    main()
