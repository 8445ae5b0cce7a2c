"""How a folder in `features` describes itself. Titles are in English, and the menu translates."""

from typing import Literal, NamedTuple, TypeAlias, get_args

Group: TypeAlias = Literal["Play", "Draw", "Photos"]
GROUPS: tuple[Group, ...] = get_args(Group)


class Link(NamedTuple):
    group: Group
    order: int  # Within its group.
    endpoint: str
    title: str


class Feature(NamedTuple):
    links: list[Link]
    optional: bool = True  # Whether INKLING_PAGES_OFF may name it.
