import ast
import pickle
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
import requests
from babel.messages import extract, pofile

import inkling
import inkling_models
from inkling.feature import GROUPS
from inkling.features import FEATURES
from inkling.game import names
from inkling.game.modes import MODES
from inkling.locales import ENGLISH, LOCALES
from inkling.refusals import refusal
from inkling_models import sketch
from inkling_models.errors import InputError
from inkling_models.sketch import large
from inkling_models.sketch.vocabulary import Vocabulary
from shapes import SHAPES

PACKAGE = Path(inkling.__file__).parent
PLACEHOLDER = re.compile(r"\{\w+\}|%\(\w+\)\w|%%|<[^>]+>")
translations = pytest.mark.parametrize("code", sorted(LOCALES.keys() - {ENGLISH.code}))


def coded_errors():
    """Yield each reason that the source gives an error, with that error's parameters."""
    for path in [*PACKAGE.rglob("*.py"), *Path(inkling_models.__file__).parent.rglob("*.py")]:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            made = isinstance(call, ast.Call) and ast.unparse(call.func)
            if made in ("InputError", "CodedError", "super().__init__") and len(call.args) == 2:
                for each in ast.walk(call.args[1]):
                    if isinstance(each, ast.Constant) and isinstance(each.value, str):
                        yield each.value, {x.arg for x in call.keywords}


@translations
def test_every_line_is_translated_with_its_placeholders(code):
    with (PACKAGE / "locales" / code / "messages.po").open("rb") as file:
        translated = {each.id: each.string for each in pofile.read_po(file)}
    lines = {x[2] for x in extract.extract_from_dir(PACKAGE, [("**.html", "jinja2")])}
    assert len(lines) > 400
    lines |= {link.title for each in FEATURES.values() for link in each.links}
    lines |= {*GROUPS, *(each.title for each in MODES.values())}
    assert not lines - translated.keys()
    for line in lines:
        assert sorted(PLACEHOLDER.findall(line)) == sorted(PLACEHOLDER.findall(translated[line]))


@translations
def test_every_reason_is_translated_with_its_own_parameters(code):
    lines, raised = LOCALES[code].refusals, list(coded_errors())
    assert {reason for reason, _ in raised} == lines.keys()
    for reason, parameters in raised:
        assert {x[1] for x in Formatter().parse(lines[reason]) if x[1]} <= parameters, reason


def test_a_changed_limit_is_still_translated(monkeypatch):
    monkeypatch.setattr(names, "LONGEST", 7)
    with pytest.raises(InputError) as raised:
        names.checked("Wolfgang", [])
    assert refusal(raised.value, LOCALES["zh"]).error == "名字最多只能有 7 个字符"
    assert refusal(raised.value, ENGLISH).error == "a name may have at most 7 characters"


def test_an_error_comes_back_whole_from_a_worker():
    with pytest.raises(sketch.UnknownWordError) as raised:
        sketch.guess([], words=["{catt}"])
    back = pickle.loads(pickle.dumps(raised.value))
    assert refusal(back, ENGLISH) == refusal(raised.value, ENGLISH)
    assert "'{catt}'" in str(back)


def test_http_and_the_socket_refuse_alike(server, connect):
    chinese = {"Accept-Language": "zh-CN"}
    asked = {"strokes": [], "word": "catt"}
    over_http = requests.post(f"{server.url}/api/finish", json=asked, headers=chinese).json()
    client = connect(server, headers=chinese)
    client.call("finish", id=7, word="catt")
    assert client.wait_for("ending") == {"id": 7, **over_http}
    assert (over_http["reason"], over_http["parameters"]["word"]) == ("unknownWord", "catt")
    assert over_http["error"].startswith("不认识“catt”")


@pytest.mark.parametrize(
    ("accepted", "lang"),
    [
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh-Hans"),
        ("fr,en;q=0.5,zh;q=0.1", "en"),
        ("", "en"),
        ("es-419", "es"),
    ],
)
def test_the_browser_chooses_the_language(server, accepted, lang):
    assert (
        f'<html lang="{lang}"'
        in requests.get(server.url, headers={"Accept-Language": accepted}).text
    )


def test_the_switch_overrules_the_browser_and_is_remembered(server):
    browser = requests.Session()
    browser.get(f"{server.url}/draw?lang=zh")
    assert "提取" in browser.get(f"{server.url}/palette").text
    assert "这不是" in browser.post(f"{server.url}/api/palette", b"no picture").json()["error"]


def every_word():
    listed = Path(large.__file__).with_name("words.txt").read_text(encoding="utf-8").splitlines()
    return {*sketch.words(), *listed}


@translations
def test_every_word_of_both_models_has_a_name_of_its_own(code):
    assert LOCALES[code].words.keys() == every_word()
    every_name = Counter(name for word in every_word() for name in LOCALES[code].names_of(word))
    assert [name for name, count in every_name.items() if count > 1] == []


def test_an_english_synonym_is_no_other_words_name():
    assert ENGLISH.words.keys() <= every_word()
    every_name = Counter(name for word in every_word() for name in ENGLISH.names_of(word))
    # A British child who lists "torch" means a flashlight.
    assert [name for name, count in every_name.items() if count > 1] == ["torch"]


def test_the_library_knows_everyday_names_but_not_fair_guesses():
    vocabulary = sketch.load().vocabulary
    assert [vocabulary.find(x) for x in ("TV", "lorry", "kitten")] == ["television", "truck", None]
    assert sketch.guess(SHAPES["sun"], words=["tv"])[0].word == "television"
    assert Vocabulary(["television", "TV"]).find("tv") == "TV"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["a unicorn", "an axe", "a hand", "scissors", "the Earth", "honey"]),
        ("es", ["un unicornio", "un hacha", "una mano", "unas tijeras", "la Tierra", "miel"]),
    ],
)
def test_words_in_a_sentence(code, expected):
    words = ["unicorn", "axe", "hand", "scissors", "Earth", "honey"]
    assert list(map(LOCALES[code].phrase, words)) == expected


def test_made_up_names_agree_and_get_in():
    assert {"León Curioso", "Nutria Curiosa", "Nutria Feliz"} <= set(LOCALES["es"].names.every())
    for locale in LOCALES.values():
        assert all(names.checked(name, []) == name for name in locale.names.every())
