"""What an element looks like on screen."""

import io

from PIL import Image


def shot(locator):
    return Image.open(io.BytesIO(locator.screenshot())).convert("RGB")


def same(first, second):
    return first.size == second.size and first.tobytes() == second.tobytes()


def count(image, test):
    """How many pixels have a colour that passes the test."""
    return sum(n for n, colour in image.getcolors(image.width * image.height) if test(colour))
