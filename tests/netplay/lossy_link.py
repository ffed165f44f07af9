"""Plays a cart between two real motes, over loopback sockets with a 120 ms round trip and 10% loss each way.

It fails unless both end well, neither has had to be mended, and their frames are those of the game played alone.
"""

import argparse
import asyncio
import base64
import hashlib
import random
import re
import sys
import tempfile
import time
from pathlib import Path

DELAY = 0.060
LOSS = 0.10
BUTTONS = ["left", "right", "up", "down", "o", "x"]
Address = tuple[str, int]


class Relay(asyncio.DatagramProtocol):
    """Passes datagrams between the host and whoever else writes to it, late or not at all."""

    def __init__(self, host: Address) -> None:
        self.host = host
        self.guest = host
        self.dice = random.Random(1)
        self.bytes_to_guest = 0
        self.socket: asyncio.DatagramTransport

    def datagram_received(self, data: bytes, addr: Address) -> None:
        if addr == self.host:
            self.bytes_to_guest += len(data)
        else:
            self.guest = addr
        if self.dice.random() >= LOSS:
            target = self.guest if addr == self.host else self.host
            asyncio.get_running_loop().call_later(DELAY, self.socket.sendto, data, target)


def write_inputs(folder: Path, frames: int) -> None:
    """Writes each side's input file, and one that has both."""
    dice = random.Random(2)
    held: list[list[str]] = [[], []]
    lines: dict[str, list[str]] = {"host": [], "guest": [], "both": []}
    for frame in range(frames):
        held = [dice.sample(BUTTONS, dice.randrange(3)) if dice.random() < 0.1 else each for each in held]
        both = held[0] + [f"1:{button}" for button in held[1]]
        for name, words in zip(lines, [*held, both], strict=True):
            lines[name].append(f"{frame} {' '.join(words) or '-'}\n")
    for name, text in lines.items():
        (folder / f"{name}.input").write_text("".join(text))


def with_ballast(cart: Path, folder: Path) -> Path:
    """A copy of a Mote cart with a comment that cannot be packed, so that it takes many datagrams to send."""
    comment = base64.encodebytes(random.Random(3).randbytes(500_000)).decode()
    copy = folder / cart.name
    copy.write_text(cart.read_text("utf-8").replace("== code ==\n", f"== code ==\n--[[{comment}]]\n", 1), "utf-8")
    return copy


async def outcome(process: asyncio.subprocess.Process) -> tuple[int, str, str]:
    """The exit code, a hash of the frames and the output, and the messages."""
    assert process.stdout and process.stderr
    digest = hashlib.sha256()
    while block := await process.stdout.read(1 << 16):
        digest.update(block)
    messages = (await process.stderr.read()).decode()
    return await process.wait(), digest.hexdigest(), messages


async def play(mote: Path, cart: Path, seconds: int, folder: Path) -> bool:
    frames = 60 * seconds
    write_inputs(folder, frames)

    async def start(name: str, *words: str | Path) -> asyncio.subprocess.Process:
        options = ["--headless", "--frames", str(frames), "--input", f"{name}.input", "--dump-frames", "/dev/stdout"]
        pipe = asyncio.subprocess.PIPE
        return await asyncio.create_subprocess_exec(mote, *words, *options, cwd=folder, stdout=pipe, stderr=pipe)

    host = await start("host", cart, "--host", "127.0.0.1:0", "--code", "test")
    assert host.stderr
    port = re.findall(rb"127.0.0.1:(\d+)", await host.stderr.readuntil(b"--code"))[0]
    relay = Relay(("127.0.0.1", int(port)))
    relay.socket, _ = await asyncio.get_running_loop().create_datagram_endpoint(lambda: relay, ("127.0.0.1", 0))

    started = time.monotonic()
    guest = await start("guest", "--join", f"127.0.0.1:{relay.socket.get_extra_info('sockname')[1]}", "--code", "test")
    hosting = asyncio.create_task(outcome(host))
    results = [await outcome(guest)]
    if results[0][0] != 0:
        host.terminate()
    results.append(await hosting)
    taken = time.monotonic() - started
    results.append(await outcome(await start("both", cart)))

    print(f"{frames} frames took {taken / seconds:.3f} times their length, with joining and leaving")
    print(f"the host sent {relay.bytes_to_guest / taken / 1000:.1f} kB a second")
    for name, (code, digest, messages) in zip(["guest", "host", "alone"], results, strict=True):
        print(f"{name}: exit {code}, frames {digest[:16]}", *re.findall("mote: .*", messages), sep="\n    ")
    return all(code == 0 and digest == results[2][1] and "differ" not in text for code, digest, text in results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mote", type=Path)
    parser.add_argument("cart", type=Path)
    parser.add_argument("--seconds", type=int, required=True)
    parser.add_argument("--ballast", action="store_true", help="make the game large")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        mote, cart = arguments.mote.resolve(), arguments.cart.resolve()
        if arguments.ballast:
            cart = with_ballast(cart, Path(folder))
        sys.exit(0 if asyncio.run(play(mote, cart, arguments.seconds, Path(folder))) else 1)


if __name__ == "__main__":
    main()
