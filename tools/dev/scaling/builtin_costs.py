"""Finds the builtins that cost the host most for the cycles that a cart is charged.

A cart calls each builtin in an endless loop, with each kind of extreme argument, for one period of its CPU budget
apiece. The figure is the host's time for those periods, as a multiple of that for a function that does nothing.
"""

import argparse
import re
import subprocess
from pathlib import Path

from scaling_inputs import cart, each, one_map
from timing import Job, RunError, cpu_seconds

VALUES = """
text = ("a"):rep(30000) text ..= text
digits = ("1"):rep(250)
list = {} for i = 1, 8000 do list[i] = i end
function loop(f, a, b, c, d, e, g)
  local start = t()
  while f and t() == start do pcall(f, a, b, c, d, e, g) end
end
"""
ARGUMENTS = [
    "",
    "text, text, text, text",
    "digits, digits, digits, digits, digits, digits",
    "list, list, list",
    "list, 1, 32767",
    "text, 1, 32767",
    "0, 0, 32767, 32767, 32767, 32767",
    "'m0', 0, 0, 32767, 32767, 'g63'",
]
# These end the cart, or stop the clock that the loop goes by.
LEFT_OUT = {"stop", "run", "holdframe"}
ASSETS = "== sprite s0 tags=" + each(64, "g@", ",")[:-1] + " ==\n1\n" + one_map(64)
COMMANDS = ["screen", "label", "rec", "video", "audio_rec", "audio_end", "set_filename", "set_title", "unknown"]
FULL_HEAP = "big = big or {} while #big < 22000 do add(big, {{}}) end"
# Work that no call with the arguments above comes to.
OTHERS = {
    **{f"extcmd {name}": f"function(a) extcmd('{name}', a) end" for name in COMMANDS},
    "stat(0), full heap": f"function() {FULL_HEAP} stat(0) end",
    "joining, full heap": f"function() {FULL_HEAP} local joined = text .. 1 end",
}


def seconds_of(mote: Path, function: str) -> float:
    code = VALUES + "".join(f"loop({function}, {arguments or 'nil'})\n" for arguments in ARGUMENTS)
    return cpu_seconds(mote, Job("run a.cart --headless --frames 999", {"a.cart": cart(code, ASSETS)}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mote", type=Path)
    mote = parser.parse_args().mote.resolve()
    definitions = subprocess.run([mote, "api", "--definitions"], capture_output=True, text=True, check=True).stdout
    names = set(re.findall(r"^function ([\w.]+)\(", definitions, re.MULTILINE)) - LEFT_OUT
    start = min(cpu_seconds(mote, Job("run a.cart --headless", {"a.cart": cart(VALUES, ASSETS)})) for _ in range(3))
    plain = min(seconds_of(mote, "function() end") for _ in range(3)) - start
    costs = {}
    for name, function in ({name: name for name in sorted(names)} | OTHERS).items():
        try:
            costs[name] = seconds_of(mote, function) - start
        except RunError as error:
            print(f"{name}: {error}")
    for name in sorted(costs, key=lambda each: -costs[each])[:12]:
        print(f"{name:20}{costs[name] / plain:8.1f} times{costs[name] * 1000 / len(ARGUMENTS):8.1f} ms a period")


if __name__ == "__main__":
    main()
