"""Makes files of each format that mote reads, at any size."""

import base64
import io
import json
import random
import re
import struct
import wave
import zlib


def each(count: int, pattern: str, between: str = "\n") -> str:
    """The pattern `count` times, with a number from 0 in place of each @."""
    return between.join(pattern.replace("@", str(number)) for number in range(count)) + between


def noise(size: int) -> bytes:
    return random.Random(size).randbytes(size)


def cart(code: str = "function _draw() cls(1) end", *sections: str) -> str:
    return "\n".join(["mote cart 1", "== code ==", code, *sections]) + "\n"


def p8(code: str) -> str:
    return f"pico-8 cartridge\nversion 43\n__lua__\n{code}\n"


def functions(count: int, prefix: str = "f") -> str:
    return each(count, f"function {prefix}@(a)\n  if (a > @) return a * 2\n  return a + @\nend")


def sprites(count: int) -> str:
    return each(count, "== sprite s@ tags=t@ ==\n" + "12345678\n" * 8)


def maps(count: int) -> str:
    """Each of these uses the first of `sprites`."""
    return each(count, "== map m@ S=s0 ==\n" + "S.S.S.S.S.S.S.S.\n" * 16)


def one_map(rows: int) -> str:
    return "== map m0 S=s0 ==\n" + ("S." * 128 + "\n") * rows


def sounds(count: int) -> str:
    return each(count, "== sound n@ speed=2 ==\nc4 e4 g4 c5 c4 e4 g4 c5\n")


def songs(count: int, patterns: int = 8) -> str:
    """Each of these uses the first of `sounds`."""
    return each(count, "== music u@ ==\n" + "n0 . n0\n" * patterns)


def sample(seconds: int) -> str:
    return "== sample p ==\n" + base64.encodebytes(noise(2 * 22050 * seconds)).decode()


def presses(count: int) -> str:
    return "".join(f"{frame} {('left', 'right x')[frame % 2]}\n" for frame in range(count))


def png(width: int, height: int) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    pixels = noise(3 * width * height)
    rows = b"".join(b"\0" + pixels[3 * width * y : 3 * width * (y + 1)] for y in range(height))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(rows, 1)) + chunk(b"IEND")


def bmp(width: int, height: int) -> bytes:
    """The width must be a multiple of 4."""
    size = 3 * width * height
    header = struct.pack("<2sIII", b"BM", 54 + size, 0, 54)
    return header + struct.pack("<IiiHHII16x", 40, width, height, 1, 24, 0, size) + noise(size)


def wav(seconds: int) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 44100, 0, "NONE", ""))
        sound.writeframes(noise(2 * 44100 * seconds))
    return file.getvalue()


def tiled(form: str, tiles: int = 4, cells: int = 0, layers: int = 1, tilesets: int = 1) -> dict[str, str | bytes]:
    """A map named world.tmx or world.tmj, 50 cells wide, with its picture. Every tile has a class."""
    height = (max(cells, tiles * tilesets) + 49) // 50
    data = [1 + cell % (tiles * tilesets) for cell in range(50 * height)]
    if form == "tmx":
        size = f'width="50" height="{height}"'
        text = f'<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">'
        for number in range(tilesets):
            text += f'<tileset firstgid="{1 + number * tiles}" name="set{number}" tilewidth="8" tileheight="8">'
            text += '<image source="tiles.png"/>' + each(tiles, '<tile id="@" type="kind@"/>') + "</tileset>"
        csv = ",".join(map(str, data))
        text += each(layers, f'<layer name="layer@" {size}><data encoding="csv">{csv}</data></layer>') + "</map>"
    else:
        area = {"width": 50, "height": height}
        grid = {"tilewidth": 8, "tileheight": 8}
        tileset = {"image": "tiles.png", "tiles": [{"id": n, "type": f"kind{n}"} for n in range(tiles)], **grid}
        text = json.dumps(
            {
                "type": "map",
                "orientation": "orthogonal",
                "tilesets": [{"firstgid": 1 + n * tiles, "name": f"set{n}", **tileset} for n in range(tilesets)],
                "layers": [{"type": "tilelayer", "name": f"layer{n}", "data": data, **area} for n in range(layers)],
                **area,
                **grid,
            }
        )
    return {f"world.{form}": text, "tiles.png": png(80, 8 * ((tiles + 9) // 10))}


def tiled_pictures(tiles: int) -> dict[str, str | bytes]:
    """A map named world.tmx, whose tiles all have one class and each have a picture file."""
    files = tiled("tmx", tiles)
    text = re.sub(
        r'<tile id="(\d+)".*', r'<tile id="\1" type="rock"><image source="\1.png"/></tile>', str(files["world.tmx"])
    )
    return {
        "world.tmx": text.replace('<image source="tiles.png"/>', ""),
        **{f"{n}.png": png(8, 8) for n in range(tiles)},
    }
