"""Pictures show upright and sharp, and bad ones are refused by name."""

import gzip
import io
import struct
import subprocess
import zlib

import pictures
from PIL import ExifTags, Image
from wallpaper_case import SIZE, WALLPAPER, WallpaperCase, canvas, view

# How a camera stores an upright scene under each EXIF orientation.
STORED_AS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}

# pictures.quarters(canvas()), at a twelfth of its size.
SVG = b"""<svg xmlns="http://www.w3.org/2000/svg" width="84" height="54">
<path d="M0 0h42v27h-42z" fill="#f00"/><path d="M42 0h42v27h-42z" fill="#0f0"/>
<path d="M0 27h42v27h-42z" fill="#00f"/><path d="M42 27h42v27h-42z" fill="#ff0"/>
<circle cx="42" cy="27" r="13.5" fill="#fff"/></svg>"""


def encode(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


class GoodPictures(WallpaperCase):
    def test_formats(self):
        picture = pictures.quarters(canvas())
        for name, content in {
            "baseline.jpg": encode(picture, "JPEG", quality=95),
            "progressive.jpg": encode(picture, "JPEG", quality=95, progressive=True),
            "motion photo.jpg": encode(picture, "JPEG", quality=95) + b"\0\0\0\x18ftypmp42" * 999,
            "palette.png": encode(picture.quantize(), "PNG"),
            "lossy.webp": encode(picture, "WEBP", quality=95),
            "lossless.webp": encode(picture, "WEBP", lossless=True),
            "really a PNG, é.jpg": encode(picture, "PNG"),
            "animated.png": encode(
                picture, "PNG", save_all=True, append_images=[picture.rotate(9)]
            ),
            "drawn at the size of the screen.svg": SVG,
            "licensed.svg": b"<!-- " + b"terms " * 999 + b"-->" + SVG,
            "compressed.svgz": gzip.compress(SVG),
        }.items():
            with self.subTest(name):
                path = self.desktop.folder / name
                path.write_bytes(content)
                self.show(path)
                self.assert_shows(view(picture))

    def test_an_svg_of_any_shape_covers_the_screen(self):
        path = self.desktop.folder / "shape.svg"
        for width, mode in ((100, "stretch"), (4000, "fill")):
            with self.subTest(mode):
                path.write_text(
                    f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="100">'
                    f'<rect width="{width}" height="100" fill="#f00"/></svg>'
                )
                self.show(path, "--mode", mode)
                self.assert_shows(view(Image.new("RGB", canvas(), "#f00")))

    def assert_upright(self, name, orientation):
        stored = pictures.quarters([2 * side for side in canvas()])
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = orientation
        self.show(self.save(stored.transpose(STORED_AS[orientation]), name, exif=exif, quality=95))
        self.assert_shows(view(pictures.quarters(canvas())))

    def test_exif_orientations(self):
        for orientation in STORED_AS:
            with self.subTest(orientation):
                self.assert_upright("photo.jpg", orientation)

    def test_exif_in_other_formats(self):
        for name in ("photo.png", "photo.webp"):
            with self.subTest(name):
                self.assert_upright(name, 6)

    def test_pixel_for_pixel_at_each_scale(self):
        self.tip(right=8, bottom=-4)
        for scale in (1, 1.25, 1.5, 2):
            with self.subTest(scale=scale):
                self.desktop.tell(f"output * scale {scale}")
                picture = pictures.noise(canvas(scale=scale))
                self.show(self.save(picture))
                moved = round(-8 * scale), round(4 * scale)
                self.assert_shows(view(picture, moved=moved), exactly=True)

    def test_sharp_after_the_scale_changes(self):
        picture = pictures.noise(canvas(scale=1.5))
        self.desktop.tell("output * scale 2")
        self.show(self.save(picture))
        self.eventually(lambda: self.assertIsNone(self.desktop.screenshot().getcolors()))
        self.desktop.tell("output * scale 1.5")
        self.assert_shows(view(picture), exactly=True)

    def test_fine_detail_is_averaged_when_shrunk(self):
        width, height = (3 * side for side in canvas())
        stripes = Image.frombytes("L", (width, height), b"\0\0\xff" * (width * height // 3))
        self.show(self.save(stripes))
        self.assert_shows(Image.new("RGB", SIZE, (85, 85, 85)))


def huge_png(width, height):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + zlib.crc32(content).to_bytes(4)

    header = struct.pack(">4s2I5B", b"IHDR", width, height, 1, 0, 0, 0, 0)
    rows = zlib.compress(bytes((1 + (width + 7) // 8) * height))
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + rows) + chunk(b"IEND")


def with_size(content, mark, distance, size):
    """Overwrites the size in a header, which lies that far past the mark."""
    start = content.index(mark) + distance
    return content[:start] + size + content[start + len(size) :]


class BadPictures(WallpaperCase):
    def assert_refused(self, name, content, cause=""):
        path = self.desktop.folder / name
        if content is not None:
            path.write_bytes(content)
        good = self.save(pictures.quarters((64, 64)), "good.png")
        for how, arguments, display in (
            ("alone", [path], {}),
            ("as a layer", [good, path], {}),
            ("with no display", ["-i", path], {"WAYLAND_DISPLAY": "absent"}),
        ):
            with self.subTest(name, how=how):
                # Too little memory for 200 megapixels.
                result = subprocess.run(
                    ["prlimit", f"--as={500 << 20}", WALLPAPER, *arguments],
                    env=self.desktop.environment | display,
                    capture_output=True,
                    text=True,
                    timeout=5,
                )
                self.assertEqual(result.returncode, 2, result.stderr)
                self.assertIn(str(path), result.stderr)
                self.assertIn(cause, result.stderr)

    def test_missing(self):
        self.assert_refused("missing.jpg", None)

    def test_unknown(self):
        self.assert_refused("notes.jpg", b"This is not a picture.\n" * 100)
        self.assert_refused("empty.png", b"")
        (self.desktop.folder / "album").mkdir()
        self.assert_refused("album", None)

    def test_cut_off(self):
        picture = pictures.noise((400, 300))
        for name, content in {
            "baseline.jpg": encode(picture, "JPEG"),
            "progressive.jpg": encode(picture, "JPEG", progressive=True),
            "picture.png": encode(picture, "PNG"),
            "lossy.webp": encode(picture, "WEBP"),
            "lossless.webp": encode(picture, "WEBP", lossless=True),
            "drawing.svg": SVG,
        }.items():
            for length in (24, len(content) // 2, len(content) * 97 // 100):
                self.assert_refused(f"{length}-of-{name}", content[:length])

    def test_over_200_megapixels(self):
        small = pictures.noise((64, 64))
        jpeg, webp = encode(small, "JPEG"), encode(small, "WEBP")
        for name, content in {
            "huge.png": huge_png(20000, 10001),
            "huge.jpg": with_size(jpeg, b"\xff\xc0", 5, struct.pack(">2H", 60000, 60000)),
            "huge.webp": with_size(webp, b"\x9d\x01\x2a", 3, struct.pack("<2H", 16000, 16000)),
        }.items():
            self.assert_refused(name, content, "200 megapixels")
