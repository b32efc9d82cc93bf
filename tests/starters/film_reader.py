"""Reads a film as docs/films.md describes it, with none of the starters' code."""
import math
import struct

from picture import Picture


class Film:
    def __init__(self, data):
        order = {b"VF": ">", b"FV": "<"}[data[:2]]
        words = struct.unpack(f"{order}{len(data) // 2}H", data)
        (_, self.version, self.width, self.height, self.colors, self.bits, count, self.rate,
         self.most_words, self.most_strokes, self.rows) = words[:11]
        self.frames, at = [], 11
        for _ in range(count):
            self.frames.append(words[at + 1:at + 1 + words[at]])
            at += 1 + words[at]
        assert at == len(words)

    def palette(self, number):
        colors = {}
        for frame in self.frames[:number + 1]:
            for i in range(frame[0]):
                index, *channels = struct.pack(">HH", *frame[1 + 2 * i:3 + 2 * i])
                colors[index] = bytes(channel << 8 - self.bits for channel in channels)
        return colors

    def edges(self, number):
        frame = self.frames[number]
        words, top = iter(frame[5 + 2 * frame[0]:]), 0
        while (start := next(words)) >> 7 != 511:
            top += start & 127
            x, y, is_last = start >> 7, top, start >> 7 == 510
            while not is_last:
                step = next(words)
                is_last, down = step >> 15, step >> 10 & 31
                if down:
                    across, change = (step >> 4 & 63) - 32, step & 15
                else:
                    rows, change = divmod(next(words), 256)
                    across, down = (step & 1023) - 512, rows + 1
                yield x, y, across, down, change
                x, y = x + across, y + down

    def picture(self, number):
        changes = [[0] * (self.width + 1) for _ in range(self.height)]
        for x, y, across, down, change in self.edges(number):
            for row in range(down):
                changes[y + row][math.ceil(x + across * (row + 0.5) / down - 0.5)] ^= change
        palette, rgb = self.palette(number), []
        for row in changes:
            color, pixels = 0, []
            for change in row[:0:-1]:
                color ^= change
                pixels.append(palette.get(color, b"\xff\0\xff"))
            rgb += pixels[::-1]
        return Picture(self.width, self.height, b"".join(rgb))
