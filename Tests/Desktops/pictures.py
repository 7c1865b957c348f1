"""Test pictures, and where things are in a screenshot."""

import numpy
from PIL import Image

RED, GREEN, BLUE, GREY = (255, 0, 0), (0, 255, 0), (0, 0, 255), (128, 128, 128)
CLEAR = (0, 0, 0, 0)


def marked(colour=RED, ground=GREY, across=0.5):
    """A square marker, halfway down and the fraction `across` from the left."""
    picture = Image.new("RGBA", (1000, 800), ground)
    left = round(1000 * across) - 20
    picture.paste(colour, (left, 380, left + 40, 420))
    return picture


def noise(size):
    """Any shift or resampling changes nearly every pixel of this."""
    pixels = numpy.random.default_rng(1).integers(0, 256, (size[1], size[0], 3), numpy.uint8)
    return Image.fromarray(pixels)


def quarters(size):
    """Four colours and a disc: turning, mirroring, cropping and stretching all show."""
    width, height = size
    y, x = numpy.mgrid[:height, :width]
    colours = numpy.array([RED, GREEN, BLUE, (255, 255, 0)], numpy.uint8)
    pixels = colours[(x >= width // 2) + 2 * (y >= height // 2)]
    pixels[numpy.hypot(x - width / 2, y - height / 2) < min(size) / 4] = (255, 255, 255)
    return Image.fromarray(pixels)


def differences(picture, other):
    """For each pixel, the largest difference in a channel. `other` may be a colour."""
    return abs(numpy.asarray(picture, numpy.int16) - numpy.asarray(other, numpy.int16)).max(axis=2)


def marker_box(screenshot, colour):
    """Left, top, right and bottom of the pixels of that colour."""
    box = Image.fromarray(differences(screenshot, colour) < 64).getbbox()
    assert box, f"no marker of colour {colour} shows"
    return box


def marker_place(screenshot, colour=RED):
    """From the screenshot's centre, x right and y down."""
    left, top, right, bottom = marker_box(screenshot, colour)
    return (left + right - screenshot.width) / 2, (top + bottom - screenshot.height) / 2
