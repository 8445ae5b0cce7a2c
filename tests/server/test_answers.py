import pytest

from inkling.game import answers, names
from inkling.locales import LOCALES
from inkling_models import sketch


def cases(listed):
    return [tuple(each.strip().split(":")) for each in listed.split(";")]


def judged(typed, word):
    return answers.judge(typed, [word], sketch.words())


@pytest.mark.parametrize(
    ("typed", "word"),
    cases(
        """tv:television; plane:airplane; bike:bicycle; glasses:eyeglasses; doughnut:donut;
        sofa:couch; phone:telephone; phone:cell phone; burger:hamburger; rhino:rhinoceros;
        turtle:sea turtle; lorry:truck; kitten:cat; knives:knife; mice:mouse; cta:cat; catt:cat;
        it's a hedgehog:hedgehog; Is it a cat?:cat; I think it\u2019s an elefant lol:elephant;
        a big red apple:apple; a pair of glasses:eyeglasses; 一头大象:elephant; 一本书:book;
        是不是一匹马:horse; 我猜是两只小狗吧:dog; 这是一架飞机吗:airplane; 小提琴:violin;
        蘋果:apple; 這是一隻貓嗎:cat; 我覺得是兩條魚:fish; 腳踏車:bicycle; 貓熊:panda; 麵包:bread;
        我猜是一个红苹果吧:apple; 一朵白云:cloud; 红红的苹果:apple; 粉色的花:flower;
        黑莓:blackberry; starr:star; carr:car; a steve:stove; ¿Es un pinguino?:penguin;
        creo que es un ábrol:tree; los lápices:pencil; el carro rojo:car"""
    ),
)
def test_everyday_names_sentences_and_typos_are_right(typed, word):
    assert judged(typed, word) == "right"


@pytest.mark.parametrize(
    ("typed", "word"),
    cases(
        """rat:cat; dish:fish; gun:sun; fridge:bridge; a nut:ant; is it a rat?:cat; hot dog:dog;
        cat dog fish:cat; cat or dog:dog; not a cat:cat; tower:The Eiffel Tower; 熊猫:cat;
        猫狗鱼:dog; kangeru:kangaroo; pato:cat; gate:cat; arepa:harp; 蓝牙:tooth;
        熊貓:cat; stair:star; noose:nose; leo:leg"""
    ),
)
def test_other_real_words_and_lists_are_only_close(typed, word):
    assert judged(typed, word) == "close"


@pytest.mark.parametrize(
    ("typed", "word"), cases("dog:cat; :ant; ?!:ant; it's a:cat; 狗:cat; x:axe; it is a bus:cat")
)
def test_the_rest_is_wrong(typed, word):
    assert judged(typed, word) == "wrong"


@pytest.mark.parametrize(
    ("typed", "wanted", "verdict"),
    [
        ("PERRO", ["dog", "perro"], "right"),
        ("is it a photosynthesys?", ["photosynthesis"], "right"),
        ("eclair", ["éclair"], "right"),
        ("écliar", ["éclair"], "right"),
        ("собка", ["dog", "собака"], "right"),
        ("trowel", ["trowels"], "right"),
        ("towel", ["trowel"], "close"),
        ("1067", ["1066"], "close"),
        ("काल", ["कल"], "wrong"),
        ("🦄", ["🦄"], "right"),
        ("飞机", ["飛機"], "right"),
    ],
)
def test_a_hosts_own_words(typed, wanted, verdict):
    assert answers.judge(typed, wanted) == verdict


def test_in_a_game_of_colours_a_colour_is_a_guess():
    colours = ["red", "blue", "green"]
    assert answers.judge("it's green", ["green"], colours) == "right"
    assert answers.judge("red blue green", ["green"], colours) == "close"


def test_a_guess_is_shown_without_hidden_characters():
    assert answers.clean(" a\0b\u202ec\n\td\ud800 👩\u200d🚀 ") == "abc d 👩\u200d🚀"
    assert len(answers.clean("z" + "\u0336" * 50)) < 10


SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
KISS = "👩🏽\u200d❤\ufe0f\u200d💋\u200d👨🏿"


@pytest.mark.parametrize(
    "name", [SCOTLAND * 4, KISS * 24, "🇪🇸" * 24, "1\ufe0f\u20e3", "\U0001fae9", "လျှော့", "\uf8ff"]
)
def test_any_name_that_a_phone_can_type_gets_in(name):
    assert names.checked(name, []) == name


def test_marks_that_a_keyboard_adds_unseen_are_dropped_from_a_name():
    assert names.checked("\u200fשרה\u200e\u200b\U000e0067", []) == "שרה"


def test_every_name_of_every_word_is_right_in_a_sentence():
    sentences = {"en": "is it a {}?", "es": "creo que es {}", "zh": "是不是一个{}"}
    for word in sketch.words():
        for code, sentence in sentences.items():
            for name in LOCALES[code].names_of(word):
                assert word in answers.meant(sentence.format(name), sketch.words()), name


def test_every_chinese_character_has_a_form_that_taiwan_types():
    chinese = LOCALES["zh"]
    used = {x for word in chinese.words for name in chinese.names_of(word) for x in name}
    assert used.isdisjoint(chinese.variants)
    # Big5 holds the traditional characters. It lacks these few, which are rare in any form.
    simplified = {x for x in used if not x.encode("big5", "ignore")}
    assert simplified - set(chinese.variants.values()) == set("擀獴鮟鱇")


@pytest.mark.parametrize("typed", ["🍎", "applepie"])
def test_what_would_give_the_word_away_is_close(typed):
    assert answers.judge(typed, ["apple"], sketch.words()) == "close"
