import pytest

from inkling.game.wishes import Wish, understand
from inkling.locales import LOCALES
from inkling_models import sketch

RED = "#e8384f"


@pytest.mark.parametrize(
    ("typed", "wish"),
    [
        ("add another tree", Wish("tree", True)),
        ("add a big tree", Wish("tree", True)),
        ("add a red car", Wish("car", True, RED)),
        ("Add two birds", Wish("bird", True, None, 2)),
        ("draw a cat please", Wish("cat", True)),
        ("Can you draw a fluffy cat next to the house?", Wish("cat", True)),
        ("add a girafe", Wish("giraffe", True)),
        ("add a blue berry", Wish("blueberry", True)),
        ("add a paint can", Wish("paint can", True)),
        ("make it a red cat", Wish("cat", False, RED)),
        ("añade otro árbol", Wish("tree", True)),
        ("Dibuja dos coches rojos, por favor", Wish("car", True, RED, 2)),
        ("请再画一棵大树", Wish("tree", True)),
        ("加上两辆红色的汽车", Wish("car", True, RED, 2)),
        ("在房子旁边画一只毛茸茸的猫", Wish("cat", True)),
        ("add a quokka beside the house", Wish("a quokka", True)),
    ],
)
def test_the_known_word_is_found_in_a_request(typed, wish):
    assert understand(typed, sketch.words()) == wish


@pytest.mark.parametrize(("code", "verb"), [("en", "add "), ("es", "añade "), ("zh", "加上")])
def test_no_name_is_taken_for_a_part_of_the_request(code, verb):
    for word in sketch.words():
        asked = verb + LOCALES[code].phrase(word)
        assert understand(asked, [word]) == Wish(word, True), asked
