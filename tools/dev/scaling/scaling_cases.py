"""Each command, with each dimension along which its input can grow. Ten times a case's size is within the limits."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import scaling_inputs as make
from scaling_inputs import cart, each
from timing import Job

Files = Mapping[str, str | bytes]


@dataclass
class Case:
    name: str
    size: int
    job: Callable[[int], Job]


GAME = cart(
    "x = 0 sfx'n0'\nfunction _update60() x += btn(1) and 2 or 1 if (x % 60 < 2) sfx'n0' end\n"
    "function _draw() cls(1) circfill(x % 128, 64, 9, 8) end",
    make.sounds(1),
)


def modules(count: int, call: str) -> Files:
    parts = {f"m{n}.lua": make.functions(20, f"m{n}_") for n in range(count)}
    return {"a.cart": cart(each(count, call) + "function _draw() end"), **parts}


def chain(count: int) -> Files:
    """Carts of which each loads the next."""
    return {f"{n or 'a'}.cart": cart(f"load'{n + 1}.cart'" if n + 1 < count else "x = 1") for n in range(count)}


def alone(code: str = "function _draw() end", *sections: str) -> Files:
    return {"a.cart": cart(code, *sections)}


def with_assets(*sections: str) -> Files:
    return alone("function _draw() end", *sections)


# The ways in which a game can be large. Most commands are put through all of them.
ASSETS: list[tuple[str, int, Callable[[int], Files]]] = [
    ("sprites", 400, lambda n: with_assets(make.sprites(n))),
    ("maps and sprites", 200, lambda n: with_assets(make.sprites(n), make.maps(n))),
    ("rows of a map", 400, lambda n: with_assets(make.sprites(1), make.one_map(n))),
    ("songs and sounds", 200, lambda n: with_assets(make.sprites(1), make.sounds(n), make.songs(n))),
    ("seconds of a sample", 12, lambda n: with_assets(make.sprites(1), make.sample(n))),
    ("functions", 500, lambda n: alone(make.functions(n), make.sprites(1))),
]
GAMES = [
    *ASSETS,
    ("includes", 25, lambda n: modules(n, "#include m@.lua")),
    ("modules", 25, lambda n: modules(n, "require'm@'")),
    ("carts that it loads", 100, chain),
]


def over(games: list[tuple[str, int, Callable[[int], Files]]], name: str, job: Callable[[Files], Job]) -> list[Case]:
    def case(what: str, size: int, files: Callable[[int], Files]) -> Case:
        return Case(f"{name}: {what}", size, lambda n: job(files(n)))

    return [case(*game) for game in games]


def run(frames: int, options: str = "", files: Files | None = None, before: str = "") -> Job:
    return Job(f"run a.cart --headless --frames {frames} {options}", {"a.cart": GAME, **(files or {})}, before)


def every_frame(frames: int, code: str, options: str = "") -> Job:
    return run(frames, options, alone(f"n = 0 function _update60() n += 1 {code} end"))


def test(code: str, options: str = "", files: Files | None = None, exit_code: int = 0, before: str = "") -> Job:
    everything = {"a.cart": GAME, "a.test.lua": f"cart 'a.cart'\n{code}", **(files or {})}
    return Job(f"test -j 1 {options}", everything, before, exit_code)


def one_test(body: str, options: str = "", files: Files | None = None, before: str = "") -> Job:
    return test(f"test('t', function() {body} end)", options, files, before=before)


def imported(file: str, files: Files, options: str = "", is_again: bool = False) -> Job:
    command = f"import a.cart {file} {options}"
    return Job(command, {**alone(), **files}, command if is_again else "")


def edited(files: Files, script: str, result: str) -> Job:
    return Job("edit a.cart --headless --input a.input", {**files, "a.input": script}, leaves=("a.cart", result))


ADD_AND_SAVE = "0 type=%0e\n1 type=fresh%0d\n2 type=%13\n"
RENAME_AND_SAVE = "0 key=59\n1 type=fresh%0d\n2 type=%13\n"  # F2.


def strokes(count: int) -> str:
    lines = (f"{3 + 2 * n} mouse={12 + n % 7 * 8},{24 + n % 5 * 8},1\n{4 + 2 * n} -\n" for n in range(count))
    return "0 type=%0e\n1 type=fresh%0d\n" + "".join(lines) + f"{3 + 2 * count} type=%13\n"


def videos(count: int) -> Job:
    """Asks for a GIF after each stretch of play, with all the play so far in it."""
    code = f"extcmd'rec' for i = 1, {count} do for j = 1, 50 do cls(j) flip() end extcmd('video', 1) end"
    return run(200 * count, files=alone(code))


CASES = [
    *over(GAMES, "run", lambda files: run(2000 if "1.cart" in files else 200, files=files)),
    Case("run: frames", 6000, run),
    Case("run: frames of --gif", 600, lambda n: run(n, "--gif a.gif")),
    Case("run: frames of --wav", 3000, lambda n: run(n, "--wav a.wav")),
    Case("run: frames of --dump-frames", 600, lambda n: run(n, "--dump-frames a.raw")),
    Case("run: frames of --profile and --report", 3000, lambda n: run(n, "--profile a.txt --report a.json")),
    Case(
        "run: functions in --profile",
        400,
        lambda n: run(60, "--profile a.txt", alone(make.functions(n) + f"for i = 0, {n - 1} do _ENV['f' .. i](1) end")),
    ),
    Case(
        "run: calls from one function in --profile",
        400,
        lambda n: run(60, "--profile a.txt", alone(make.functions(n) + each(n, "f@(1)"))),
    ),
    Case("run: lines of --input", 6000, lambda n: run(n, "--input a.input", {"a.input": make.presses(n)})),
    Case(
        "run: lines of --record",
        6000,
        lambda n: run(n, "--input a.input --record b.input", {"a.input": make.presses(n)}),
    ),
    Case(
        "run: lines of a recording",
        6000,
        lambda n: run(
            n,
            "--input b.input",
            {"a.input": make.presses(n)},
            f"run a.cart --headless --frames {n} --input a.input --record b.input",
        ),
    ),
    Case("run: lines of printh", 6000, lambda n: every_frame(n, "printh(n)")),
    Case("run: lines of a log", 6000, lambda n: every_frame(n, "printh(n, 'log')")),
    Case("run: changes to a save", 3000, lambda n: every_frame(n, "cartdata'a' dset(0, n)", "--save-dir saves")),
    Case("run: calls of cstore", 1000, lambda n: every_frame(n, "poke(0, n) cstore(0, 0, 9)", "--save-dir saves")),
    Case("run: screenshots", 200, lambda n: every_frame(n, "extcmd('screen', 1)")),
    Case("run: screenshots in place", 200, lambda n: every_frame(n, "extcmd('screen', 1)", "--write")),
    Case("run: screenshots among saves", 200, lambda n: every_frame(n, "extcmd('screen', 1)", "--save-dir saves")),
    Case("run: GIFs since one start", 6, videos),
    Case("run: restarts", 300, lambda n: run(n, files=alone("run()"))),
    Case("test: tests in a file", 300, lambda n: test(each(n, "test('t@', function() step() end)"))),
    Case(
        "test: tests with no cart",
        300,
        lambda n: test("", files={"a.test.lua": each(n, "test('t@', function() expect(@, @) end)")}),
    ),
    Case("test: tests of one name", 300, lambda n: test(each(n, "test('t', function() step() end)"))),
    Case(
        "test: failures, with reports",
        100,
        lambda n: test(each(n, "test('t@', function() step() expect(@, -1) end)"), "--junit a.xml --html a", None, 1),
    ),
    Case(
        "test: files",
        100,
        lambda n: Job(
            "test -j 1", {"a.cart": GAME} | {f"{i}.test.lua": "cart'a.cart' test('t', step)" for i in range(n)}
        ),
    ),
    Case("test: frames", 3000, lambda n: one_test(f"step({n})")),
    Case("test: calls into the game", 3000, lambda n: one_test(f"for i = 1, {n} do game._draw() end")),
    Case("test: entries compared", 3000, lambda n: one_test(f"t = {{{each(n, '{@},')}}} game.t = t expect(game.t, t)")),
    Case(
        "test: entries added to the game's list",
        300,
        lambda n: one_test(f"game.t = {{}} for i = 1, {n} do add(game.t, i) end"),
    ),
    Case("test: reboots", 100, lambda n: one_test(each(n, "step() reboot()"))),
    Case("test: goldens", 50, lambda n: one_test(each(n, "step() expect_screen'g@'"), before="test --update")),
    Case("test: frames of a sound", 2000, lambda n: one_test(f"step({n}) expect_sound'g'", before="test --update")),
    Case(
        "test: lines replayed and recorded",
        3000,
        lambda n: one_test("replay'a.input' record'b.input'", files={"a.input": make.presses(n)}),
    ),
    Case(
        "test --coverage: tests",
        100,
        lambda n: test(each(n, "test('t@', function() step(2) end)"), "--coverage a.info", modules(2, "require'm@'")),
    ),
    *over(GAMES[5:], "test --coverage", lambda files: one_test("step(200)", "--coverage a.info", files)),
    Case("monkey: frames", 10000, lambda n: Job(f"monkey a.cart --frames {n}", {"a.cart": GAME})),
    Case(
        "monkey: objects in the game",
        300,
        lambda n: Job(
            "monkey a.cart --frames 2000",
            alone(f"t = {{}} for i = 1, {n} do t[i] = {{x = i, y = i}} end function _update() t[1].x += btn() end"),
        ),
    ),
    *over(GAMES[5:6], "monkey", lambda files: Job("monkey a.cart --frames 2000", files)),
    Case(
        "monkey: frames before a fault",
        200,
        lambda n: Job(
            "monkey a.cart --frames 99999999",
            alone(f"n = 0 function _update60() n += 1 assert(n < {n} or not btn(5)) end"),
            exit_code=1,
        ),
    ),
    *over(GAMES, "check", lambda files: Job("check a.cart", files)),
    Case(
        "check: files",
        50,
        lambda n: Job("check " + each(n, "@.cart", " "), {f"{i}.cart": GAME for i in range(n)}),
    ),
    Case("check: mistakes", 1000, lambda n: Job("check a.cart", alone(each(n, "x@ = y@ + 1")), exit_code=1)),
    Case("check: lines of a function", 1000, lambda n: Job("check a.cart", alone(each(n, "if (btn(1)) x@ = 1")))),
    Case(
        "check: calls in a chain",
        400,
        lambda n: Job(
            "check a.cart",
            alone("".join(f"function f{i}() x{i} = 1 f{i + 1}() end\n" for i in range(n)) + f"f{n} = cls f0()"),
        ),
    ),
    Case("check: names of sprites", 400, lambda n: Job("check a.cart", alone(each(n, "spr's@'"), make.sprites(n)))),
    Case("check: tests", 300, lambda n: Job("check a.test.lua", {"a.test.lua": each(n, "test('t@', function() end)")})),
    *over(GAMES, "convert", lambda files: Job("convert a.cart b/b.cart", {**files, "b/x": ""})),
    Case("convert: functions to .p8", 40, lambda n: Job("convert a.cart a.p8", alone(make.functions(n)))),
    Case(
        "convert: characters to .p8.png",
        6000,
        lambda n: Job("convert a.p8 a.p8.png", {"a.p8": make.p8("--" + "ab" * (n // 2))}),
    ),
    Case(
        "convert: functions from .p8.rom",
        40,
        lambda n: Job("convert a.p8.rom b.p8", {"a.p8": make.p8(make.functions(n))}, "convert a.p8 a.p8.rom"),
    ),
    Case("import: rows of a PNG", 100, lambda n: imported("p.png", {"p.png": make.png(1024, n)})),
    Case("import: rows of a BMP", 100, lambda n: imported("p.bmp", {"p.bmp": make.bmp(1024, n)})),
    Case("import: rows of frames", 12, lambda n: imported("p.png", {"p.png": make.png(256, 32 * n)}, "--frame 32x32")),
    Case("import: seconds of a WAV", 10, lambda n: imported("p.wav", {"p.wav": make.wav(n)})),
    Case("import: tiles of a .tmx", 300, lambda n: imported("world.tmx", make.tiled("tmx", tiles=n))),
    Case("import: tiles of a .tmj", 300, lambda n: imported("world.tmj", make.tiled("tmj", tiles=n))),
    Case("import: tiles, again", 300, lambda n: imported("world.tmx", make.tiled("tmx", tiles=n), is_again=True)),
    Case("import: tiles of one class, in files", 300, lambda n: imported("world.tmx", make.tiled_pictures(n))),
    Case("import: cells", 20000, lambda n: imported("world.tmj", make.tiled("tmj", cells=n))),
    Case("import: layers", 300, lambda n: imported("world.tmx", make.tiled("tmx", layers=n))),
    Case("import: layers, again", 300, lambda n: imported("world.tmj", make.tiled("tmj", layers=n), is_again=True)),
    Case("import: tilesets", 300, lambda n: imported("world.tmx", make.tiled("tmx", tiles=1, tilesets=n))),
    *over(ASSETS, "import into a cart", lambda files: imported("world.tmx", {**files, **make.tiled("tmx")})),
    *over(GAMES, "export a page", lambda files: Job("export a.cart a.html", files)),
    Case("export: sprites", 400, lambda n: Job("export a.cart a.png --sheet", with_assets(make.sprites(n)))),
    Case(
        "export: rows of a map",
        20,
        lambda n: Job("export a.cart a.png --map", with_assets(make.sprites(1), make.one_map(n))),
    ),
    Case(
        "export: patterns of music",
        100,
        lambda n: Job("export a.cart a.wav --music u0", with_assets(make.sounds(1), make.songs(1, n))),
    ),
    *over(ASSETS, "edit and save", lambda files: edited(files, ADD_AND_SAVE, "sprite fresh")),
    *over(ASSETS[1:3], "edit, rename and save", lambda files: edited(files, RENAME_AND_SAVE, "fresh")),
    Case("edit: strokes", 100, lambda n: edited(with_assets(make.sprites(9)), strokes(n), "sprite fresh")),
    Case("api: letters of an unknown name", 10000, lambda n: Job("api " + "q" * n, exit_code=2)),
]

# These grow faster than their input, up to a limit. docs/reference/performance.md says why.
KNOWN_STEEP = {
    "run: modules",
    "run: calls from one function in --profile",
    "test: tests with no cart",
    "check: names of sprites",
    "convert: functions to .p8",
}
