"""The small copy of a photo that a page shows. This runs in a worker."""

import numpy as np
import PIL.Image

from inkling_models import images


def preview(image: images.Image, side: int) -> bytes:
    """Return a PNG of no more than `side` pixels each way."""
    # Averaging blocks first spares two copies at full size, which would be a job's peak of memory.
    block = max(max(image.shape) // (2 * side), 1)
    reduced = np.asarray(PIL.Image.fromarray(image).reduce(block))
    return images.encode(images.shrunk(reduced, side))
