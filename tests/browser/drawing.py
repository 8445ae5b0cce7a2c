"""A visitor's pens, and what ends up in their drawing."""

from xml.etree import ElementTree

import numpy as np

from browser.visitor import PHONE

TINY = PHONE | {"viewport": {"width": 320, "height": 568}}


def choose_pen(visitor, *names):
    if visitor.page.locator("#tray").is_hidden():
        visitor.button("Pens and eraser").click()
    for name in names:
        visitor.page.get_by_role("radio", name=name, exact=True).click()


def fills(visitor):
    """The colour of each stroke in the saved picture."""
    svg = ElementTree.fromstring(visitor.save("Save as SVG")[1])
    return [path.get("fill") for path in svg.findall("{*}path")]


def kept(visitor):
    """Each stroke's places, as the page holds them for a reload."""
    strokes = visitor.page.evaluate(
        "JSON.parse(sessionStorage.getItem('inkling.' + location.pathname.slice(1)))"
    )
    return [np.array(stroke["points"])[:, :2] for stroke in strokes]
