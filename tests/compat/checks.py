"""The kinds of check. Each runs the `mote` program on a cart, and raises Miss if the result is not the console's."""

import random
import re
import subprocess
import tempfile
import wave
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Finished = subprocess.CompletedProcess[bytes]
Pixels = NDArray[np.uint8]
Samples = NDArray[np.float64]

SIDE = 128
TIME_LIMIT_S = 30
PALETTE_HEX = """
    000000 1d2b53 7e2553 008751 ab5236 5f574f c2c3c7 fff1e8 ff004d ffa300 ffec27 00e436 29adff 83769c ff77a8 ffccaa
    291814 111d35 422136 125359 742f29 49333b a28879 f3ef7d be1250 ff6c24 a8e72e 00b543 065ab5 754665 ff6e59 ff9d81
"""
PALETTE = np.frombuffer(bytes.fromhex(PALETTE_HEX), np.uint8).reshape(-1, 3)


class Miss(Exception):
    """A check did not hold; the message says how."""


@dataclass
class Check:
    """One check under way. `reference` holds the right answer, and is the cart itself for kinds that need no other."""

    mote: str
    cart: Path
    reference: Path
    detail: str
    scratch: Path

    def call(self, *args: object) -> Finished:
        try:
            return subprocess.run(
                [self.mote, *map(str, args)],
                cwd=self.scratch,
                capture_output=True,
                stdin=subprocess.DEVNULL,
                timeout=TIME_LIMIT_S,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise Miss(f"no answer in {TIME_LIMIT_S} s") from None

    def run(self, frames: int, *args: object, cart: Path | None = None) -> Finished:
        saves = tempfile.mkdtemp(dir=self.scratch)
        return self.call(
            "run", cart or self.cart, "--headless", "--frames", frames, "--seed", 1, "--save-dir", saves, *args
        )

    def watch(self, frames: int, *args: object, cart: Path | None = None) -> Pixels:
        """Every frame of a clean run, as rows of 16384 colours."""
        dump = self.scratch / "frames.bin"
        succeed(self.run(frames, "--dump-frames", dump, *args, cart=cart))
        pixels = np.fromfile(dump, np.uint8) if dump.exists() else np.zeros(0, np.uint8)
        if not pixels.size or pixels.size % (SIDE * SIDE):
            raise Miss(f"the frame dump has {pixels.size} bytes")
        return pixels.reshape(-1, SIDE * SIDE)


def succeed(done: Finished) -> Finished:
    if done.returncode:
        raise Miss(f"exit {done.returncode}: {' '.join(done.stderr.decode(errors='replace').split())[:160]}")
    return done


def lines(text: bytes) -> list[str]:
    return [line.rstrip("\r") for line in text.decode(errors="replace").rstrip("\r\n").split("\n") if text.strip()]


def same_lines(got: list[str], want: list[str]) -> None:
    for number in range(max(len(got), len(want))):
        if got[number : number + 1] != want[number : number + 1]:
            raise Miss(
                f"line {number + 1}: got {str(got[number : number + 1])[:90]}, "
                f"want {str(want[number : number + 1])[:90]}"
            )


def colours(rgb: NDArray[np.integer]) -> Pixels:
    """The nearest colour of the palette to each pixel."""
    distances = ((rgb.reshape(-1, 1, 3).astype(int) - PALETTE) ** 2).sum(2)
    return np.asarray(distances.argmin(1), np.uint8)


def some_frame_equals(frames: Pixels, picture: Pixels) -> None:
    wrong = (frames != picture).sum(1)
    if wrong.min():
        raise Miss(f"the closest frame, {wrong.argmin()}, differs in {wrong.min()} pixels")


def label_of(cart: Path) -> Pixels:
    data = cart.read_bytes()
    if data.startswith(b"\x89PNG"):
        return colours(np.array(Image.open(cart).convert("RGBA"))[24:152, 16:144, :3] & 0xFC | 2)
    rows = data.split(b"__label__")[1].split(b"__")[0].split()[:SIDE]
    digits = b"".join(row[:SIDE].ljust(SIDE, b"0") for row in rows).ljust(SIDE * SIDE, b"0")
    return np.array([int(chr(digit), 32) for digit in digits], np.uint8)


def button_mashing(first: int, last: int) -> str:
    """An input file: a fixed run of presses, with O and X let go between them."""
    dice, rows = random.Random(8), []
    for frame in range(first, last, 12):
        way = [dice.choice(["", "left", "right", "right"]), dice.choice(["", "", "up", "down"])]
        for at, held in ((frame, [*way, dice.choice(["", "o", "x", "o x"])]), (frame + 8, way)):
            rows.append(f"{at} {' '.join(filter(None, held)) or '-'}\n")
    return "".join(rows)


def samples(path: Path) -> Samples:
    with wave.open(str(path)) as file:
        if (file.getframerate(), file.getnchannels(), file.getsampwidth()) != (22050, 1, 2):
            raise Miss("the WAV file is not 22050 Hz mono 16-bit")
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(float)


def sound_distance(got: Samples, want: Samples, noisy: bool) -> float:
    """Relative distance of two spectrograms, at the best lead-in. Noise is compared in coarse bands."""
    size, edges = (2048, [1, 64, 256, 1024]) if noisy else (1024, np.unique(np.geomspace(2, 512, 96).astype(int)))
    length = len(want)

    def bands(sound: Samples) -> Samples:
        padded = np.pad(sound[:length], (size, 2 * size + length - len(sound[:length])))
        windows = np.lib.stride_tricks.sliding_window_view(padded, size)[:: size // 2] * np.hanning(size)
        energy: Samples = np.add.reduceat(abs(np.fft.rfft(windows)) ** 2, edges[:-1], axis=1)
        return np.sqrt(energy)

    target = bands(want)
    distances = [np.linalg.norm(bands(np.pad(got, (lead, 0))) - target) for lead in range(0, 200, 33)]
    return float(np.min(distances) / np.linalg.norm(target))


def check_case(check: Check) -> None:
    same_lines(lines(succeed(check.run(600)).stdout), lines(check.reference.read_bytes()))


def check_printh(check: Check) -> None:
    """detail: a pattern for the lines that count; or [section] for a sorted set of lines in a shared file."""
    got, want = lines(check.run(600).stdout), lines(check.reference.read_bytes())
    if check.detail.startswith("["):
        section = "\n".join(want).split(check.detail)[1].split("\n[")[0].split("\n")
        got, want = (sorted({line for line in side if line.startswith("CONF")}) for side in (got, section))
    else:
        got, want = ([line for line in side if re.match(check.detail, line)] for side in (got, want))
    same_lines(got, want)


def check_refusal(check: Check) -> None:
    done = check.run(10)
    if done.returncode != 1 or done.stdout or not done.stderr:
        raise Miss(f"want exit 1, a message and no output; got exit {done.returncode}")


def check_screen(check: Check) -> None:
    picture = Image.open(check.reference).convert("RGB").resize((SIDE, SIDE), Image.Resampling.NEAREST)
    some_frame_equals(check.watch(20), colours(np.array(picture)))


def check_label(check: Check) -> None:
    some_frame_equals(check.watch(600), label_of(check.cart))


def check_play(check: Check) -> None:
    script = check.scratch / "mash.input"
    script.write_text(button_mashing(600, 1800))
    frames = check.watch(1800, "--input", script)
    if (frames.min(1) == frames.max(1)).all():
        raise Miss("every frame is blank")


def check_pair(check: Check) -> None:
    images = []
    for number, cart in enumerate((check.cart, check.reference)):
        rom = check.scratch / f"{number}.p8.rom"
        succeed(check.call("convert", cart, rom))
        images.append(np.fromfile(rom, np.uint8)[:0x4300])
    if any(image.size != 0x4300 for image in images) or (images[0] != images[1]).any():
        raise Miss("the two saves of this cart give different data")
    first, second = (check.watch(120, cart=check.scratch / f"{number}.p8.rom") for number in (0, 1))
    if not np.array_equal(first, second):
        raise Miss("the two saves of this cart play differently")


def check_sound(check: Check) -> None:
    """detail: the sfx number, then 'noise' where the sound can match only statistically."""
    number, *flags = check.detail.split()
    out = check.scratch / "sfx.wav"
    succeed(check.call("export", check.cart, out, "--sfx", number))
    limit = 0.35 if flags else 0.10
    distance = sound_distance(samples(out), samples(check.reference), noisy=bool(flags))
    if not distance <= limit:
        raise Miss(f"spectral distance {distance:.2f}, over {limit}")


def check_state(check: Check) -> None:
    """A state from a random frame, loaded in a new process, goes on as the unbroken play does."""
    script = check.scratch / "mash.input"
    script.write_text(button_mashing(300, 1800))
    start = random.Random(check.cart.name).randrange(1, 1200)
    state, dump, sound, last = (check.scratch / name for name in ("then.state", "frames", "sound.wav", "last.state"))
    outputs = ("--input", script, "--dump-frames", dump, "--wav", sound, "--save-state", last)

    unbroken = check.run(start + 600, *outputs)
    frames, wave_samples, last_state = dump.read_bytes(), samples(sound), last.read_bytes()
    start = min(start, len(frames) // (SIDE * SIDE) - 1)  # The cart may have ended by then.
    before = succeed(check.run(start, "--input", script, "--save-state", state))
    saves = tempfile.mkdtemp(dir=check.scratch)
    after = check.call(
        "run", check.cart, "--headless", "--load-state", state, "--frames", start + 600, "--save-dir", saves, *outputs
    )
    agreements = {
        "exit code": after.returncode == unbroken.returncode,
        "output": before.stdout + after.stdout == unbroken.stdout,
        "picture": dump.read_bytes() == frames[start * SIDE * SIDE :],
        "sound": np.array_equal(samples(sound), wave_samples[start * 22050 // 60 :]),
        "last state": last.read_bytes() == last_state,
    }
    if differences := [what for what, agrees in agreements.items() if not agrees]:
        raise Miss(f"after a state of frame {start}, these differ: {', '.join(differences)}")


KINDS: dict[str, Callable[[Check], None]] = {
    "case": check_case,
    "printh": check_printh,
    "refusal": check_refusal,
    "screen": check_screen,
    "label": check_label,
    "pair": check_pair,
    "sound": check_sound,
    "play": check_play,
    "state": check_state,
}
