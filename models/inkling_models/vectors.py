"""An SVG as a picture. Nothing that it refers to is fetched, from the network or from disk."""

import base64
import re
from xml.etree import ElementTree

import resvg_py

from inkling_models import images
from inkling_models.errors import InputError

MAX_BYTES = 16 << 20
MAX_ELEMENTS = 100_000
MAX_EMBEDDED_PIXELS = 25_000_000
# A line that draws itself begins as one gap of a dashed line.
FULLY_DRAWN = "* { stroke-dashoffset: 0 !important }"
COLOUR = r"\s*((?:[^(),]|\([^()]{0,200}\)){0,200})"
NAMESPACE = "http://www.w3.org/2000/svg"


def render(content: bytes, side: int) -> images.Image:
    """Return it with `side` pixels along its longer side. Text and filters are left out."""
    if len(content) > MAX_BYTES:
        raise InputError(f"an SVG may be at most {MAX_BYTES >> 20} MB", "largeSvg")
    try:
        # Expat loads no outside entities, and limits how far inside ones expand.
        root = ElementTree.fromstring(content)  # noqa: S314
        _make_safe(root)
        text = _plain_colours(ElementTree.tostring(root, encoding="unicode"))
        png = resvg_py.svg_to_bytes(
            text, width=side, height=side, dpi=96, skip_system_fonts=True, style_sheet=FULLY_DRAWN
        )
    except InputError:
        raise
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise _unreadable(str(error)) from error
    return images.read(png)


def _plain_colours(text: str) -> str:
    """The renderer knows neither CSS variables nor `light-dark()`, and would draw nothing."""
    values = dict(re.findall(r"(--[\w-]{1,80})\s*:([^;}\"<]{1,80})", text))
    variable = rf"var\(\s*(--[\w-]+)\s*(?:,{COLOUR})?\)"
    text = re.sub(variable, lambda found: values.get(found[1]) or found[2] or "black", text)
    return re.sub(rf"light-dark\({COLOUR},{COLOUR}\)", r"\1", text)


def _unreadable(cause: str) -> InputError:
    return InputError("this is not an SVG that can be read ({cause})", "badSvg", cause=cause)


def _make_safe(root: ElementTree.Element) -> None:
    elements = list(root.iter())
    if root.tag.rpartition("}")[2] != "svg":
        raise _unreadable("it is other XML")
    if len(elements) > MAX_ELEMENTS:
        raise InputError(f"an SVG may have at most {MAX_ELEMENTS:,} elements", "largeSvg")
    embedded = 0
    for element in elements:
        name = element.tag.rpartition("}")[2]
        if "}" not in element.tag:  # As when it was copied out of a web page.
            element.tag = f"{{{NAMESPACE}}}{name}"
        if name == "filter":  # A filter can take minutes, and only blurs or shades a line.
            element[:] = [ElementTree.Element(f"{{{NAMESPACE}}}feOffset")]
        for key in [key for key in element.attrib if key.rpartition("}")[2] == "href"]:
            link = element.attrib.pop(key).strip()
            if name != "image" and link.startswith("#"):
                element.set(key, link)
            elif name == "image" and link.startswith("data:") and "svg" not in link[:20]:
                # Read by our own reader first, so that the renderer never meets a hostile one.
                image = images.read(base64.b64decode(link.partition(",")[2]))
                embedded += image.size // 4
                if embedded > MAX_EMBEDDED_PIXELS:
                    raise InputError("the pictures inside this SVG are too large", "largeSvg")
                encoded = base64.b64encode(images.encode(images.shrunk(image, 2000))).decode()
                element.set(key, f"data:image/png;base64,{encoded}")
