"""Word packs: by theme, by difficulty, and for children. The themes are model-labelled."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

Theme: TypeAlias = Literal["all", "animals", "food", "home", "travel", "nature", "play", "taught"]
Level: TypeAlias = Literal["any", "easy", "medium", "hard"]


def _words(listed: str) -> frozenset[str]:
    return frozenset(word.strip() for word in listed.split(","))


THEMES: dict[Theme, frozenset[str]] = {
    "animals": _words(
        """ant, bat, bear, bee, bird, butterfly, camel, cat, cow, crab, crocodile, dog, dolphin,
        dragon, duck, elephant, fish, flamingo, frog, giraffe, hedgehog, horse, kangaroo, lion,
        lobster, monkey, mosquito, mouse, octopus, owl, panda, parrot, penguin, pig, rabbit,
        raccoon, rhinoceros, scorpion, sea turtle, shark, sheep, snail, snake, spider, squirrel,
        swan, tiger, whale, zebra"""
    ),
    "food": _words(
        """apple, asparagus, banana, birthday cake, blackberry, blueberry, bread, broccoli, cake,
        carrot, cookie, donut, grapes, hamburger, hot dog, ice cream, lollipop, mushroom, onion,
        peanut, pear, peas, pineapple, pizza, popsicle, potato, sandwich, steak, strawberry,
        string bean, watermelon"""
    ),
    "home": _words(
        """alarm clock, bathtub, bed, book, broom, bucket, calendar, candle, ceiling fan, chair,
        chandelier, clock, computer, couch, cup, dishwasher, door, dresser, fan, fireplace,
        floor lamp, fork, frying pan, house, house plant, key, ladder, laptop, light bulb,
        microwave, mug, oven, picture frame, pillow, power outlet, radio, remote control, scissors,
        sink, spoon, stairs, stove, table, teapot, telephone, television, toaster, toothbrush,
        vase, washing machine"""
    ),
    "travel": _words(
        """airplane, ambulance, backpack, bicycle, bridge, bulldozer, bus, camera, canoe, car,
        castle, compass, cruise ship, firetruck, flying saucer, helicopter, hot air balloon,
        lighthouse, map, motorbike, parachute, passport, pickup truck, police car, postcard,
        sailboat, school bus, speedboat, stop sign, submarine, suitcase, tent, The Eiffel Tower,
        The Great Wall of China, tractor, traffic light, train, truck, van, wheel, windmill"""
    ),
    "nature": _words(
        """beach, bush, cactus, campfire, cloud, feather, flower, garden, grass, hurricane, leaf,
        lightning, moon, mountain, mushroom, ocean, palm tree, pond, rain, rainbow, river,
        snowflake, snowman, star, sun, tornado, tree"""
    ),
    "play": _words(
        """baseball, baseball bat, basketball, boomerang, cello, clarinet, crayon, diving board,
        drums, dumbbell, golf club, guitar, harp, headphones, helmet, hockey puck, hockey stick,
        microphone, paintbrush, piano, pool, roller coaster, rollerskates, saxophone, see saw,
        skateboard, snorkel, soccer ball, swing set, teddy-bear, tennis racquet, trombone, trumpet,
        violin, waterslide, yoga"""
    ),
}
# Words that children ask for and the small model lacks. They are played as a host's list is.
WISHED_FOR: dict[str, frozenset[str]] = {
    "tales": _words(
        """fairy, ghost, knight, magic wand, monster, pirate, princess, treasure chest, unicorn,
        vampire, witch, wizard"""
    ),
    "space": _words(
        """alien, astronaut, battery, comet, magnet, microscope, planet, robot, rocket, satellite,
        superhero, telescope"""
    ),
    "wild": _words(
        """caterpillar, chicken, deer, dinosaur, fox, igloo, jellyfish, ladybug, seahorse,
        starfish, volcano, waterfall"""
    ),
    "party": _words(
        """balloon, bell, candy cane, Christmas tree, cupcake, fireworks, heart, kite, party hat,
        present, pumpkin, trophy"""
    ),
}
NOT_FOR_CHILDREN = _words(
    """aircraft carrier, axe, cannon, jail, knife, lighter, matches, rifle, skull, sword, syringe,
    toilet, underwear, wine bottle, wine glass"""
) | _words(  # Those that only the large model names.
    """ashtray, battleship, bikini, bomb, champagne glass, coffin, corkscrew, crossbow, dagger,
    devil, dynamite, fighter jet, handcuffs, meat cleaver, pill, pipe, pistol, pocket knife, spear,
    tank"""
)
LEVELS: dict[Level, tuple[float, float]] = {
    "any": (0, 1),
    "easy": (0, 0.4),
    "medium": (0.3, 0.7),
    "hard": (0.6, 1),
}


def pack(ease: Mapping[str, float], theme: Theme, level: Level, children: bool) -> dict[str, float]:
    """Return part of `ease`. A level is a part of the theme, from its easiest word on."""
    allowed = [word for word in ease if not (children and word in NOT_FOR_CHILDREN)]
    # A model with other words may have none of a theme's.
    words = [word for word in allowed if word in THEMES.get(theme, ())] or allowed
    words.sort(key=ease.__getitem__, reverse=True)
    first, last = (round(share * len(words)) for share in LEVELS[level])
    return {word: ease[word] for word in words[first:last] or words}
