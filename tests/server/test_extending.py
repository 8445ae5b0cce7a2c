"""A game, a page and a language are each added by their own files alone."""

import shutil
from pathlib import Path

import pytest
import requests

import inkling
from client import new_player
from running import Server
from shapes import SHAPES

ADDED = {
    "game/modes/first.py": """
from inkling.game.modes.race import Race


class First(Race):
    title = "Winner takes all"
    order = 30

    def over(self, turn, players, elapsed):
        return bool(turn.times)

    def score(self, turn, span):
        return dict.fromkeys(turn.times, 7)


MODE = First()
""",
    "features/hello/__init__.py": """
from inkling.feature import Feature, Link

FEATURE = Feature([Link("Draw", 15, "hello.page", "Say hello")])
""",
    "features/hello/routes.py": """
from flask import Blueprint, render_template

blueprint = Blueprint("hello", __name__, template_folder="templates")


@blueprint.get("/hello")
def page():
    return render_template("hello.html")
""",
    "features/hello/templates/hello.html": (
        '{% extends "base.html" %}{% block main %}Hello there{% endblock %}'
    ),
    "locales/eo/language.toml": r"""
name = "Esperanto"
tag = "eo"
articles = ['la\s+']
phrases = [['(.*)', '\1n']]
names = {pattern = "{adjective} {animal}", adjectives = ["Gaja"], animals = ["Lutro", "Vulpo"]}
""",
    "locales/eo/messages.po": 'msgid "Free draw"\nmsgstr "Libera desegno"\n',
    "locales/eo/refusals.toml": 'longName = "maksimume {most} signoj"',
    "locales/eo/words.tsv": "".join(f"{x}\t{x}ejo\t\talia {x[::-1]}\n" for x in SHAPES),
}


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extended")
    shutil.copytree(Path(inkling.__file__).parent, folder / "inkling")
    for name, text in ADDED.items():
        (folder / "inkling" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "inkling" / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def extended(package, shapes_model):
    with Server(package / "data", PYTHONPATH=package, INKLING_MODEL=shapes_model) as server:
        yield server


def test_one_file_adds_a_room_game(extended, party):
    host, quick, slow = party(extended, extended, extended, mode="first")
    assert '<option value="first">Winner takes all' in requests.get(f"{extended.url}/r/X").text
    host.host("start")
    quick.until(phase="drawing")
    assert quick.draw_in_room()["won"]
    host.until(phase="review")
    assert [host.member(each)["score"] for each in (quick, slow)] == [7, 0]


def test_one_folder_adds_a_page_that_is_in_the_menu_and_can_be_switched_off(extended, package):
    assert "Hello there" in requests.get(f"{extended.url}/hello").text
    menu = requests.get(extended.url).text
    assert menu.index("Free draw") < menu.index('"/hello">Say hello') < menu.index("Draw with me")
    with Server(package / "off", PYTHONPATH=package, INKLING_PAGES_OFF="hello") as server:
        assert requests.get(f"{server.url}/hello").status_code == 404
        assert "/hello" not in requests.get(server.url).text


def test_one_folder_adds_a_language(extended, party, connect):
    assert 'hreflang="eo">Esperanto' in requests.get(extended.url).text
    browser = new_player(f"{extended.url}?lang=eo")
    page = browser.get(f"{extended.url}/draw").text
    assert all(x in page for x in ('<html lang="eo"', "Libera desegno", '"sunejo"', '"sunejon"'))
    speaker = connect(extended, browser)
    speaker.enter(speaker.call("open", language="eo")["code"])
    assert speaker.member()["name"] in ("Gaja Lutro", "Gaja Vulpo")
    assert speaker.call("take_part", plays=True, name="x" * 99)["error"] == "maksimume 24 signoj"

    host, drawer, guesser = party(extended, extended, extended, mode="duel")
    host.host("start")
    word, room = drawer.until(phase="drawing")["word"], guesser.until(phase="drawing")
    assert room["blanks"]["eo"] == "_" * len(f"{word}ejo")
    assert guesser.call("answer", round=room["round"], text=f"La alia {word[::-1]}")["right"]
