import re
from pathlib import Path

import pytest
import requests
from babel.messages import extract, pofile

import inkling

PACKAGE = Path(inkling.__file__).parent
PLACEHOLDER = re.compile(r"\{\w+\}|%\(\w+\)\w|%%|<[^>]+>")


def test_every_line_is_translated_with_its_placeholders():
    with (PACKAGE / "translations/zh/LC_MESSAGES/messages.po").open("rb") as file:
        chinese = {each.id: each.string for each in pofile.read_po(file)}
    lines = {x[2] for x in extract.extract_from_dir(PACKAGE, [("templates/*.html", "jinja2")])}
    assert len(lines) > 400
    assert not lines - chinese.keys()
    for line in lines:
        assert sorted(PLACEHOLDER.findall(line)) == sorted(PLACEHOLDER.findall(chinese[line]))


@pytest.mark.parametrize(
    ("accepted", "lang"),
    [("zh-CN,zh;q=0.9,en;q=0.8", "zh-Hans"), ("fr,en;q=0.5,zh;q=0.1", "en"), ("", "en")],
)
def test_the_browser_chooses_the_language(server, accepted, lang):
    assert (
        f'<html lang="{lang}">'
        in requests.get(server.url, headers={"Accept-Language": accepted}).text
    )


def test_the_switch_overrules_the_browser_and_is_remembered(server):
    browser = requests.Session()
    browser.get(f"{server.url}/draw?lang=zh")
    assert "提取" in browser.get(f"{server.url}/palette").text
    assert "这不是" in browser.post(f"{server.url}/api/palette", b"no picture").json()["error"]
