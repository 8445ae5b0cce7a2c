"""Write the figures that the habits page ships with."""

from pathlib import Path

import click
import msgspec

from benchmarks import common
from inkling_models.sketch.files import Source, records
from inkling_models.sketch.habits import measure

SHIPPED = Path(__file__).parents[1] / "server/inkling/features/habits/habits.ndjson"
WORDS = ("backpack", "car", "power outlet", "shoe", "sun", "circle")
# These excerpts name a continent where the format has a country: SA is not Saudi Arabia.
CONTINENTS = {"AF": "002", "OA": "009", "SA": "005", None: None}


@click.command()
@common.data_option
def main(data):
    excerpts = (
        each for word in WORDS for each in records(Source(data / "train" / f"{word}.bin", word))
    )
    by_word = measure(each._replace(country=CONTINENTS[each.country]) for each in excerpts)
    # Whole rounds have true countries and times, but too few of any one word.
    by_country = measure(records(Source(data / "live.ndjson.gz", "")), least=10)
    kept = [x for x in by_word if x.word] + [x for x in by_country if not x.word]
    SHIPPED.write_bytes(msgspec.json.Encoder().encode_lines(kept))


if __name__ == "__main__":
    main()
