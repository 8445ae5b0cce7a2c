import pytest
import requests
from hypothesis import given, settings
from hypothesis import strategies as st

from inkling.game import judges, packs, wordlist
from inkling.game.words import spellings
from inkling.locales import ENGLISH, LOCALES
from inkling_models import sketch
from inkling_models.errors import InputError
from inkling_models.sketch import large


def parsed(text):
    entries = wordlist.parse(text)
    return [x.label if x.label == x.word else (x.label, x.word) for x in entries]


def judged(text, taught=(), large=True, host=ENGLISH):
    found = judges.assign(wordlist.parse(text), sketch.words(), taught, large, host)
    return [f"{each.judge} {each.word}" for each in found]


@pytest.mark.parametrize(
    "text",
    [
        "cat\r\n\r\nhot dog\nt-shirt\n",
        " cat,hot  dog ; t-shirt.",
        "cat\uff0chot dog\u3001t-shirt\u3002",
        "cat\u060c hot dog\u061b t-shirt",
        "- cat\n* hot dog\n• t-shirt\n-----",
        "1. cat\n2) hot dog\n(3) t-shirt",
        "1\u3001cat\n2\u3001hot dog\n③t-shirt",
        "1.\tcat\n2\thot dog\n\uf0b7\tt-shirt\t\t",
        "\"cat\", 'hot dog', “t-shirt”",
        "cat\thot dog\tt-shirt",
        "Week 3:\nThings: cat, hot dog, t-shirt",
        "\ufeffcat, CAT, hot dog, \u202et-shirt\0, Cat",
    ],
)
def test_ways_to_write_one_list(text):
    assert parsed(text) == ["cat", "hot dog", "t-shirt"]


@pytest.mark.parametrize(
    "text",
    [
        "perro = dog\n猫=cat",
        "perro=dog, 猫\uff1dcat",
        "perro\tdog\n猫\tcat",
        "\nSpanish\tEnglish\nperro\tdog\n猫\tcat",
        "No.\tPalabra\tInglés\n1\tperro\tdog\n2\t猫\tcat",
        "1\tperro\tdog\n2\t猫\tcat",
        '1. "perro" = "dog"\n2. 猫 -> cat',
        "perro - dog\n猫\uff1acat",
        "perro\nperro = dog\n猫: cat",
    ],
)
def test_ways_to_give_a_label(text):
    assert parsed(text) == [("perro", "dog"), ("猫", "cat")]


@pytest.mark.parametrize(
    "text", ["1,000", "3.5", "7", "3:30", "U.F.O.", "<b>it's</b>", "🦄", "3 little pigs", "-5"]
)
def test_what_stays_as_it_was_typed(text):
    assert parsed(text) == [text]


def test_quotes_keep_a_comma_and_accents_make_another_word():
    assert parsed('"salt, pepper", papa, papá') == ["salt, pepper", "papa", "papá"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("," * (wordlist.MOST_CHARACTERS + 1), "longList"),
        ("x" * (wordlist.LONGEST + 1), "longEntry"),
        ("\n".join(f"w{n}" for n in range(wordlist.MOST_ENTRIES + 1)), "tooManyEntries"),
    ],
    ids=lambda each: each[:14],
)
def test_limits(text, reason):
    with pytest.raises(InputError) as raised:
        wordlist.parse(text)
    assert raised.value.reason == reason


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from('a1 \t\n,="-.:)•\u202e\0é') | st.characters(), max_size=40))
def test_any_text_gives_entries_that_can_be_shown(text):
    for entry in judges.assign(wordlist.parse(text), ["cat"], [], True):
        assert entry.label == entry.label.strip() != ""
        assert entry.word
        assert not set(entry.label + entry.word) & set("\t\n\0\u202e")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cat, tv, apples, the moon", "small cat, small television, small apple, small moon"),
        ("el perro, 一本书, arbol", "small dog, small book, small tree"),
        ("chien = dog, dog = Hund, cat = gato", "small dog, small dog, small cat"),
        ("volcano, 机器人, Vulkan = volcano", "large volcano, large robot, large volcano"),
        ("kitten, a sleepy yak, 3D printer", "large kitten, large a sleepy yak, large 3D printer"),
        ("Pikachu = Pikachu, perro = dgo", "large Pikachu, people dgo"),
        ("Uncle Zbig", "people Uncle Zbig"),
        ("cat, volcano, Uncle Zbig", "small cat, large volcano, people Uncle Zbig"),
        ("Katze, Maus, 光合作用, 42", "people Katze, people Maus, people 光合作用, people 42"),
        ("gato, perro, pie", "small cat, small dog, small foot"),
        ("cat, dog, pie", "small cat, small dog, large pie"),
        ("dad = papa, libertad", "large papa, people libertad"),
    ],
)
def test_who_judges(text, expected):
    assert judged(text) == expected.split(", ")


def test_the_english_column_may_come_first():
    entries = wordlist.parse("dog\tperro\nfoot\tpie\ncat\tKatze\nsol\tsun")
    found = [(x.label, x.word) for x in judges.assign(entries, sketch.words(), [], True)]
    assert found == [("perro", "dog"), ("pie", "foot"), ("Katze", "cat"), ("sol", "sun")]


@pytest.mark.parametrize("between", [" - ", ": ", " = ", "\t"])
def test_a_definition_stays_whole_with_its_term(between):
    definition = "when rock wears away, slowly"
    assert parsed(f"erosion{between}{definition}") == [("erosion", definition)]


def test_what_only_looks_like_a_heading_is_kept():
    assert parsed("inglés\tEnglish") == [("inglés", "English")]
    assert parsed("perro - dog, cat") == [("perro", "dog"), "cat"]


def test_a_misspelling_gets_a_suggestion():
    typed = ["elefant", "dgo", "dog", "libertad", "Uncle Zbig", "42", "猫咪咪"]
    assert list(map(judges.meant, typed)) == ["elephant", "dog", *[None] * 5]
    assert judges.meant("jirrafa", LOCALES["es"]) == "jirafa"


def test_an_entry_that_is_too_long_is_named_by_its_line():
    with pytest.raises(InputError, match="on line 3 "):
        wordlist.parse("cat, dog\n\n" + "x" * 61)


def test_the_hosts_language_settles_a_word_that_two_languages_have():
    assert judged("pie", host=LOCALES["es"]) == ["small foot"]
    assert judged("papa", host=LOCALES["es"]) == ["small potato"]
    assert "small potato" not in judged("papá", host=LOCALES["es"])


def test_a_taught_word_comes_before_a_synonym_and_the_large_model():
    taught = ["Turtle", "kite"]
    assert judged("turtle, kite, 风筝", taught) == ["taught Turtle", "taught kite", "taught kite"]


def test_without_the_large_model_its_words_are_left_to_people():
    found = judges.assign(wordlist.parse("cat, volcano, 光合作用"), sketch.words(), [], False)
    expected = [("small", False), ("people", True), ("people", False)]
    assert [(each.judge, each.needs_large) for each in found] == expected


def test_the_childrens_packs_are_new_words_with_a_name_in_every_language():
    words = sorted(word for pack in packs.WISHED_FOR.values() for word in pack)
    assert {"heart", "robot", "unicorn", "volcano"} <= set(words)
    assert judged("\n".join(words)) == [f"large {word}" for word in words]
    assert all(len(spellings(word)) > len(LOCALES) for word in words)
    assert all(set(words) <= LOCALES[code].words.keys() for code in LOCALES.keys() - {"en"})


def test_over_http(server):
    url, spanish = f"{server.url}/api/lists", {"Accept-Language": "es-MX"}
    answer = requests.post(url, json={"text": "Hund = dog, volcán"}, headers=spanish).json()
    dog, volcano = answer["entries"]
    assert (dog["label"], dog["word"], dog["meaning"]) == ("Hund", "dog", "perro")
    assert (volcano["word"], volcano["meaning"]) == ("volcano", "")
    assert (dog["judge"], volcano["needs_large"]) == ("small", not large.installed())
    refused = requests.post(url, json={"text": "x" * 99}, headers=spanish)
    assert (refused.status_code, refused.json()["reason"]) == (400, "longEntry")
    assert requests.post(url, json={"text": 7}).status_code == 400
