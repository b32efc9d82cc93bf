"""Pictures from ved and from emulators, and how they differ."""
import struct
import zlib
from dataclasses import dataclass

BLACK = b"\0\0\0"


@dataclass
class Picture:
    width: int
    height: int
    rgb: bytes

    def pixels(self, bits=8):
        """Emulators widen a channel in different ways, so only the machine's own bits count."""
        kept = self.rgb.translate(bytes(value >> 8 - bits for value in range(256)))
        return [kept[i:i + 3] for i in range(0, len(kept), 3)]

    def png(self):
        def chunk(body):
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        row = 3 * self.width
        rows = b"".join(b"\0" + self.rgb[i:i + row] for i in range(0, len(self.rgb), row))
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 2, 0, 0, 0)
        return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) +
                chunk(b"IDAT" + zlib.compress(rows, 9)) + chunk(b"IEND"))


def from_png(data):
    """Only as ved writes them: 8-bit RGBA in one chunk."""
    width, height = struct.unpack_from(">II", data, 16)
    rows = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4:])
    size = 4 * width
    above, rgba = bytes(size + 4), bytearray()
    for start in range(0, len(rows), size + 1):
        kind, row = rows[start], bytearray(4) + rows[start + 1:start + 1 + size]
        for i in range(4, size + 4 if kind else 0):
            left, up, corner = row[i - 4], above[i], above[i - 4]
            if kind == 4:
                guess = min(left, up, corner, key=lambda near: abs(left + up - corner - near))
            else:
                guess = (left, up, (left + up) // 2)[kind - 1]
            row[i] = row[i] + guess & 255
        above = row
        rgba += row[4:]
    del rgba[3::4]
    return Picture(width, height, bytes(rgba))


def from_xwd(data):
    """From Xvfb's screen file, which ends with rows of blue, green, red and a spare byte."""
    width, height = struct.unpack_from(">II", data, 16)
    rgb = bytearray(3 * width * height)
    for channel in range(3):
        rgb[channel::3] = data[-4 * width * height + 2 - channel::4]
    return Picture(width, height, bytes(rgb))


class Reference:
    """The pixels of a picture that lie on no edge, as a machine should show them."""

    def __init__(self, picture, near, bits, outlines=None):
        """A face between two shades may have that of a `near` picture, as ved rounds twice.

        Edges are found in `outlines`, if dithering hides them in the picture.
        """
        self.picture, self.bits = picture, bits
        self.wanted = list(zip(picture.pixels(bits), *(other.pixels(bits) for other in near)))
        flat, width = (outlines or picture).pixels(), picture.width
        on_edge = set()
        for i in range(len(flat) - width):
            if flat[i] != flat[i + 1] or flat[i] != flat[i + width]:
                on_edge.update((i, i + 1, i + width, i + width + 1))
        self.inner = [i for i in range(len(flat)) if i not in on_edge]
        self.lit = sum(BLACK not in self.wanted[i] for i in self.inner)
        assert self.lit > 500, "the reference shows too little to judge by"

    def wrong_pixels(self, picture):
        shown = picture.pixels(self.bits)
        return sum(shown[i] not in self.wanted[i] for i in self.inner)

    def matches(self, picture):
        # A sliver can be too thin for one picture and not for the other.
        return self.wrong_pixels(picture) <= self.lit // 500
