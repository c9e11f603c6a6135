"""
What a model costs the shop: calls, prompt sizes and the wait for first cards. docs/model.md gives the method.

The endpoint is scripted. It is no model, so nothing here says how good any model's answers are.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from benchmarks import synthetic
from benchmarks.shops import SETTINGS, Chat, Times, Visitor, catalog_file, chat, seconds
from tests.llm.endpoint import Answer, Endpoint, Request, calls, says, scripted_endpoint
from tests.servers import ROOT, running_shop

MODEL_SECONDS = 2
SHOPPERS_AT_ONCE = 8
EARLY, LATE = 6, 50
LONG_CONVERSATIONS = 6
NEW_TOPIC = {"command": {"type": "new_topic"}}
WORDINGS = {
    "English": "For what you describe I would start with [{0}], as it meets all that you asked for with room to spare. "
    "If you would like another to weigh against it, [{1}] is close behind. Tell me what matters most to you.",
    "Chinese": "按你的需求，我会先看[{0}]，它满足你提的所有条件，而且还留有余地。"
    "想再比一比的话，[{1}]也很接近。告诉我你最看重什么。",
}

Turn = dict[str, Any]


@dataclass(frozen=True)
class Trial:
    name: str
    catalog: Path
    settings: dict[str, str]
    conversations: list[list[str]]


def trial_in(folder: Path) -> Trial:
    cases = tomllib.loads((folder / "conversations.toml").read_text(encoding="utf-8"))
    conversations = [[turn["say"] for turn in conversation["turns"]] for conversation in cases["conversation"]]
    settings = {"SHOP_CURRENCY": cases["currency"], "LANGUAGE_CODE": cases["language"]}
    return Trial(folder.name, folder.resolve() / "catalog.csv", settings, conversations)


def salesperson(request: Request) -> Answer:
    """One call to read, one look-up if a product or a policy was asked about, and three sentences."""
    if request.reading:
        return calls("revise")
    if not request.results and request.section("Asked about"):
        return calls("product_details", product=request.section("Asked about").split()[0])
    if not request.results and "reply OK" in request.section("Task"):
        return calls("policy", topic="returns")
    wording = WORDINGS["Chinese" if "in Chinese" in request.section("Task") else "English"]
    return says(wording.format(request.tags[0], request.tags[-1]) if request.tags else "OK")


def characters(request: Request) -> int:
    return len(json.dumps([request.body["messages"], request.body["tools"]], ensure_ascii=False, separators=(",", ":")))


def converse(url: str, turns: Sequence[Turn]) -> Iterator[dict[str, Any]]:
    client, recall = Visitor(url), ""
    opened = client.call("/api/conversations/", {})
    for turn in turns:
        body = {"key": uuid4().hex, "recall": recall} | turn
        panel = client.call(f"/api/conversations/{opened['id']}/turns/", body, opened["token"])
        recall = panel.pop("recall")
        yield panel


def panels(url: str, trial: Trial) -> list[dict[str, Any]]:
    return [panel for texts in trial.conversations for panel in converse(url, [{"text": text} for text in texts])]


def late_against_early(url: str, trial: Trial, endpoint: Endpoint) -> list[float]:
    """The same six sentences open one conversation and close another, of fifty."""

    def last_prompt(sentences: Sequence[list[Turn]]) -> int:
        for _ in converse(url, [turn for turns in sentences for turn in turns]):
            largest = max(map(characters, endpoint.requests), default=0)
            endpoint.requests.clear()
        return largest

    sentences: list[list[Turn]] = []
    starts = []
    for texts in trial.conversations:
        starts.append(len(sentences))
        sentences += [[*[NEW_TOPIC] * (not place), {"text": text}] for place, text in enumerate(texts)]
    ratios = []
    for start in starts:
        others = (sentences[start:] + sentences[:start]) * LATE
        if len(ratios) < LONG_CONVERSATIONS and (early := last_prompt(others[:EARLY])):
            ratios.append(last_prompt([*others[EARLY:LATE], *others[:EARLY]]) / early)
    return ratios


def first_cards(plain: str, helped: str, trial: Trial) -> tuple[Times, Times]:
    """Each sentence goes to both shops, in a random order and after a pause, so that both meet the same machine."""
    took: dict[str, list[float]] = {plain: [], helped: []}

    def say(url: str, shopper: Chat, text: str) -> None:
        took[url].append(seconds(shopper.say, text))
        while shopper.frame.get("refining"):
            shopper.frame |= json.loads(shopper.socket.recv())

    def shop(texts: list[str]) -> None:
        chance = random.Random(texts[0])
        with chat(plain) as first, chat(helped) as second:
            for text in texts:
                for url, shopper in chance.sample([(plain, first), (helped, second)], 2):
                    time.sleep(chance.uniform(0.1, 0.5))
                    say(url, shopper, text)

    with ThreadPoolExecutor(SHOPPERS_AT_ONCE) as pool:
        list(pool.map(shop, trial.conversations))
    return Times.of(took[plain]), Times.of(took[helped])


@contextmanager
def imported(trial: Trial) -> Iterator[tuple[Path, Path]]:
    """Two folders with the same shop."""
    with tempfile.TemporaryDirectory() as scratch:
        first, second = Path(scratch, "plain"), Path(scratch, "helped")
        own = {"DATA_DIR": str(first), "DATABASE_URL": "", "REDIS_URL": ""}
        for step in (["migrate"], ["import_catalog", str(trial.catalog)]):
            environment = os.environ | SETTINGS | trial.settings | own
            subprocess.run(
                [sys.executable, "manage.py", *step], cwd=ROOT, env=environment, check=True, capture_output=True
            )
        yield first, shutil.copytree(first, second)


def measure(trial: Trial) -> list[str]:
    settings = SETTINGS | trial.settings
    with imported(trial) as folders, scripted_endpoint() as endpoint:
        endpoint.otherwise = salesperson
        model = {"AGENT_MODEL": "scripted", "OPENAI_BASE_URL": endpoint.url, "OPENAI_API_KEY": "none", "no_proxy": "*"}
        with (
            running_shop(folders[0], demo=False, **settings) as plain,
            running_shop(folders[1], demo=False, **settings | model) as helped,
        ):
            helped.python("from agent.models import ModelSettings; ModelSettings(daily_tokens=10**9).save()")
            alone, turns = panels(plain.url, trial), len(panels(helped.url, trial))
            sizes = [characters(request) for request in endpoint.requests]
            growth = late_against_early(helped.url, trial, endpoint)

            endpoint.otherwise = lambda request: salesperson(request).after(lambda: time.sleep(MODEL_SECONDS))
            without, slow = first_cards(plain.url, helped.url, trial)

            endpoint.die()
            same = sum(one == other for one, other in zip(alone, panels(helped.url, trial), strict=True))
    return [
        trial.name,
        f"{len(sizes) / turns:.2f}",
        f"{statistics.mean(sizes):,.0f} / {max(sizes):,}",
        f"{statistics.mean(growth):.2f}× / {max(growth):.2f}×",
        f"{slow.p50:.1f} ms against {without.p50:.1f}: {slow.p50 / without.p50:.2f}×",
        f"{same} of {turns}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    folders = "folders with catalog.csv and conversations.toml; with none, a synthetic catalog is used"
    parser.add_argument("trials", nargs="*", type=Path, help=folders)
    trials = [trial_in(folder) for folder in parser.parse_args().trials]
    headings = ["Trial", "Calls a turn", "Characters a call, mean / most", "Turn 50 against turn 6, mean / most"]
    headings += [f"First cards, median, while calls take {MODEL_SECONDS} s", "Same panel with the endpoint dead"]
    print("The endpoint is scripted: these are the shop's costs, not a model's quality.\n")
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for trial in trials or [Trial("synthetic", catalog_file(6000), {}, [synthetic.sentences(n, 8) for n in range(12)])]:
        print(f"| {' | '.join(measure(trial))} |", flush=True)


if __name__ == "__main__":
    main()
