"""PNG and GIF, written from their specifications, to check lope's files with other code."""
import struct
import zlib

import numpy as np

PNG_MARK = b"\x89PNG\r\n\x1a\n"


def write_png(rgba):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = np.array(rgba, np.uint8)
    header = struct.pack(">IIBBBBB", rows.shape[1], rows.shape[0], 8, 6, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows))
    return PNG_MARK + chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")


def unfilter(kind, row, above):
    for i in range(len(row)):
        a, b, c = (row[i - 3], above[i], above[i - 3]) if i >= 3 else (0, above[i], 0)
        if kind == 4:
            guess = min((a, b, c), key=lambda value, p=a + b - c: abs(p - value))
        else:
            guess = (0, a, b, (a + b) // 2)[kind]
        row[i] = (row[i] + guess) & 255
    return row


def read_png(data):
    """Rows of 8-bit RGB, as signed numbers."""
    assert data.startswith(PNG_MARK)
    at, chunks = len(PNG_MARK), {}
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = chunks.get(kind, b"") + data[at + 8:at + 8 + size]
        at += size + 12
    width, height, *layout = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    assert layout == [8, 2, 0, 0, 0]
    raw, stride = zlib.decompress(chunks[b"IDAT"]), width * 3 + 1
    rows = [bytes(stride)]
    for start in range(0, len(raw), stride):
        rows.append(unfilter(raw[start], list(raw[start + 1:start + stride]), rows[-1]))
    return np.array(rows[1:]).reshape(height, width, 3)


def expand_lzw(data, least_bits):
    clear, out, at = 1 << least_bits, bytearray(), 0
    table, bits, last = [], least_bits + 1, None
    while True:
        code = int.from_bytes(data[at // 8:at // 8 + 3], "little") >> at % 8 & (1 << bits) - 1
        at += bits
        if code == clear + 1:
            return np.frombuffer(out, np.uint8)
        if code == clear:
            table, bits, last = [bytes([i]) for i in range(clear)] + [b"", b""], least_bits + 1, None
            continue
        entry = table[code] if code < len(table) else last + last[:1]
        if last and len(table) < 4096:
            table.append(last + entry[:1])
            bits += len(table) == 1 << bits and bits < 12
        out += entry
        last = entry


class Gif:
    """Whole frames as RGB, their delays in hundredths of a second, and loops (0 is for ever)."""

    def __init__(self, data):
        assert data.startswith(b"GIF89a")
        width, height, flags = struct.unpack_from("<HHB", data, 6)
        self.data, self.at = data, 13
        self.palette = np.array(list(self.take(6 << (flags & 7)))).reshape(-1, 3)
        self.canvas, self.transparent = np.zeros((height, width, 3), int), -1
        self.frames, self.delays, self.loops = [], [], None
        while (mark := self.take(1)) != b";":
            {b"!": self.read_extension, b",": self.read_frame}[mark]()

    def take(self, size):
        self.at += size
        return self.data[self.at - size:self.at]

    def blocks(self):
        return b"".join(iter(lambda: self.take(self.take(1)[0]), b""))

    def read_extension(self):
        label, body = self.take(1), self.blocks()
        if label == b"\xf9":
            flags, delay, index = struct.unpack("<BHB", body)
            assert flags >> 2 & 7 <= 1, "each frame is left in place"
            self.delays.append(delay)
            self.transparent = index if flags & 1 else -1
        elif body.startswith(b"NETSCAPE2.0"):
            self.loops = int.from_bytes(body[-2:], "little")

    def read_frame(self):
        x, y, width, height, flags, least_bits = struct.unpack("<HHHHBB", self.take(10))
        assert flags == 0, "one palette, and no interlacing"
        indices = expand_lzw(self.blocks(), least_bits).astype(int).reshape(height, width)
        drawn = indices != self.transparent
        self.canvas[y:y + height, x:x + width][drawn] = self.palette[indices[drawn]]
        self.frames.append(self.canvas.copy())
