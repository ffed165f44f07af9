// Zipped games, as a user meets them.
#include <doctest/doctest.h>

#include "runtime/media/png.hpp"
#include "tests/support/zips.hpp"

using namespace mote;

namespace {

struct Zips : Workspace {
    void zip(const std::string& script, const std::string& name = "game.zip") const {
        python_zip(*this, name, script);
    }
    Result play(const std::string& arguments = "game.zip") const {
        return mote(arguments + " --headless --frames 30");
    }

    void check_refused(const std::string& cause, const std::string& arguments = "game.zip") const {
        const Result result = play(arguments);
        CHECK(result.exit == 2);
        CHECK_MESSAGE(contains(result.errors, cause), result.errors);
    }

    // A game that uses each way to reach another file.
    void write_game() const {
        write("Pack/start.cart",
              "mote cart 1\n== code ==\n#include SRC\\lib.lua\nrequire'src.module' load'Levels/one'\n");
        write("Pack/src/lib.lua", "printh'include'");
        write("Pack/src/module.lua", "printh'module'");
        write("Pack/levels/one.p8",
              p8_text("reload(0, 0, 1, '../data') printh(@0) import'/art.png' printh(sget(0, 0))\n"
                      "foreach(ls'/', printh)"));
        write("Pack/data.p8", p8_text("") + "__gfx__\n21\n");
        write("Pack/art.png", encode_png(Bitmap{1, 1, {9}}));
        write("Pack/._start.cart", std::string("\0\5\26\7", 4));
        write("__MACOSX/Pack/._data.p8", std::string("\0\5\26\7", 4));
    }
};

}  // namespace

TEST_CASE_FIXTURE(Zips, "a zipped game plays as its folder does, however it was packed") {
    write_game();
    const std::string expected = "include\nmodule\n18\n9\ndata.p8\nlevels/\nsrc/\nstart.cart\n";
    REQUIRE(play("Pack/start.cart").output == expected);
    REQUIRE(shell("mkdir z && zip -qr z/plain.zip Pack __MACOSX && zip -qr0 z/stored.zip Pack && "
                  "zip -qr -fz z/zip64.zip Pack && zip -qr - Pack | cat >z/descriptors.zip && "
                  "zip -qrD z/no-folders.zip Pack && (cd Pack && zip -qr ../z/bare.zip .) && "
                  "python3 -m zipfile -c z/PYTHON.ZIP Pack && rm -r Pack __MACOSX")
                .exit == 0);
    for (const std::string name : {"plain.zip", "stored.zip", "zip64.zip", "descriptors.zip",
                                   "no-folders.zip", "bare.zip", "PYTHON.ZIP", "plain.zip/Pack/start.cart"}) {
        CAPTURE(name);
        const Result result = play("z/" + name);
        CHECK(result.output == expected);
        CHECK(result.errors == "");
    }
    CHECK(play("z/plain.zip --root .").exit == 0);
    CHECK(shell("ls . z | wc -l").output == "11\n");  // Nothing was unpacked.
}

TEST_CASE_FIXTURE(Zips, "names in a zip are read as their writers meant them") {
    SUBCASE("backslashes and capitals") {
        zip(R"py(put("GAME\\MAIN.P8", "load'sub/b'"); put("GAME\\SUB\\B.P8", "printh'b'"))py");
    }
    SUBCASE("UTF-8") {
        zip(R"py(put("лес/a.p8", "load'café'"); put("лес/café.p8", "printh'b'"))py");
    }
    SUBCASE("CP437") {
        zip(R"py(put("a.p8", "load'café'"); put("caf~.p8", "printh'b'"); patch(b"caf~", b"caf\x82"))py");
    }
    SUBCASE("Info-ZIP's field for Unicode") {
        zip(R"py(
import zlib
name = "лес.p8".encode()
entry = ZipInfo("___.p8")
entry.extra = b"up" + bytes([5 + len(name), 0, 1]) + zlib.crc32(b"___.p8").to_bytes(4, "little") + name
z.writestr(entry, p8("printh'b'"))
put("a.p8", "load'лес'"))py");
    }
    SUBCASE("plain code") {
        zip(R"py(put("z.lua", "require'a'"); put("a.lua", "printh'b'"); put("z.test.lua", "x=1"))py");
    }
    SUBCASE("the same file twice") {
        zip(R"py(put("./a.p8", "printh'b'"); put("a.p8", "printh'b'"))py");
    }
    CHECK(play().output == "b\n");
}

TEST_CASE_FIXTURE(Zips, "a zip of several games lists the paths to name") {
    zip(R"py(put("P/a.p8", "load'part'"); put("P/b c.p8", "printh'b'"); put("P/part.p8", "x=1"))py");
    check_refused(
        "game.zip: the zip holds 2 games; name one of them:\n  game.zip/P/a.p8\n  'game.zip/P/b c.p8'\n");
    CHECK(play("'game.zip/P/b c.p8'").output == "b\n");
    check_refused("game.zip/P/c.p8: no such file", "game.zip/P/c.p8");
}

TEST_CASE_FIXTURE(Zips, "a broken first cart is reported, and not passed over") {
    zip(R"py(put("z.p8", "#include gone.lua\nload'a'"); put("a.p8", "printh'a'"))py");
    CHECK(contains(play().errors, "game.zip/z.p8:4:10: cannot include 'game.zip/gone.lua'"));
}

TEST_CASE_FIXTURE(Zips, "a cart in a zip reads nothing outside it") {
    write("out.p8", p8_text("printh'outside'"));
    write("out.lua", "printh'outside'");
    write("out.png", encode_png(Bitmap{1, 1, {9}}));
    for (const std::string& code : std::vector<std::string>{
             "#include ../out.lua", "#include " + path("out.lua"), "require'../out.lua'", "load'../out'",
             "load'/out'", "load'..\\\\out'", "load'link'",
             "import'../out.png' if (sget(0, 0) == 9) printh'outside'", "if (#ls'..' > 0) printh'outside'"}) {
        CAPTURE(code);
        write("code", "mote cart 1\n== code ==\n" + code + "\n");
        zip(R"py(
z.write("code", "a.cart")
link = ZipInfo("link.p8")
link.external_attr = 0o120777 << 16
z.writestr(link, "../out.p8"))py");
        for (const char* arguments : {"game.zip", "game.zip --root ."}) {
            const Result result = play(arguments);
            CHECK(result.exit != 2);
            CHECK(result.output == "");
        }
    }
    check_refused("this leads out of the zip", "game.zip/../out.p8");
}

TEST_CASE_FIXTURE(Zips, "names that lead out of a zip are left out") {
    const std::string unsafe = R"py(
for name in ["../a.p8", "/b.p8", "C:\\c.p8", "x/../../d.p8", "..\\e.p8", "f\n.p8"]: put(name, "printh'unsafe'")
)py";
    zip(unsafe);
    check_refused("there is no cart in the zip; 'f\\x0a.p8' is left out");
    zip(unsafe + R"py(put("g.p8", "foreach(ls(), printh)"))py");
    CHECK(play().output == "g.p8\n");
}

TEST_CASE_FIXTURE(Zips, "a zip that cannot be played says why") {
    check_refused("game.zip: no such file");
    write("game.zip", "");
    check_refused("game.zip: the file is empty");
    write("game.zip", "<html>Not found</html>");
    check_refused("game.zip: this is not a zip");
    for (const char* script : {"", "put('notes.txt', 'x'); put('art.png', 'x')"}) {
        zip(script);
        check_refused("game.zip: there is no cart in the zip");
    }
    zip("put('a.p8', 'x=1')", "inner.zip");
    write("game.zip", read("inner.zip")->substr(0, 100));
    check_refused("game.zip: the zip is cut off or damaged");
    zip("z.write('inner.zip')");
    check_refused("game.zip: the zip holds another zip");
    check_refused("a zip in a zip is not read", "game.zip/inner.zip");
    zip("put('a.p8', 'x=1'); put('a.p8', 'x=2')");
    check_refused("game.zip: the zip holds two different things named 'a.p8'");
    zip("z.compression = 0; put('a.p8', 'x=1'); patch(b'x=1', b'x=2')");
    check_refused("game.zip/a.p8: the zip is damaged");
    zip("z.compression = zipfile.ZIP_LZMA; put('a.p8', 'x=1')");
    check_refused("game.zip/a.p8: the zip's compression is not deflate");
    write("a.p8", p8_text("x=1"));
    REQUIRE(shell("zip -qP secret locked.zip a.p8").exit == 0);
    check_refused("locked.zip/a.p8: the zip needs a password", "locked.zip");
}

TEST_CASE_FIXTURE(Zips, "a zip past a limit is refused") {
    zip("z.writestr('a.p8', bytes(2**24 + 1))");
    check_refused("game.zip/a.p8: 16777217 bytes in the file, which is 1 over");
    check_refused("game.zip/a.p8: 16777217 bytes in the file, which is 1 over", "game.zip/a.p8");
    zip("for i in range(5): z.writestr(f'{i}.p8', bytes(2**24))");
    check_refused("game.zip: 83886080 bytes in the zip's carts");
    zip("for i in range(20001): put(str(i), '')");
    check_refused("game.zip: 20001 files and folders in the zip, which is 1 over");
    zip("put('a' * 1022 + '.p8', '')");
    check_refused("game.zip: 1025 bytes in a name in the zip");
    zip("for i in range(5000): put(str(i).zfill(1000), '')");
    check_refused("game.zip: the zip's list of files is over the limit");
    // It says that it is smaller than it is.
    zip("z.writestr('a.p8', bytes(0x1234567)); patch(bytes.fromhex('67452301'), bytes.fromhex('10000000'))");
    check_refused("game.zip/a.p8: the zip is damaged");
    // What is never read may be of any size.
    zip("z.writestr('film.mp4', bytes(2**25)); put('a.p8', 'printh(1)')");
    CHECK(play().output == "1\n");
}

TEST_CASE_FIXTURE(Zips, "a zipped game keeps its saves and its place, even when it is renamed") {
    zip(R"py(
put("P/a.p8", "reload(0, 0, 1, 'data') poke(0, @0 + 1) cstore(0, 0, 1, 'data') printh('play '..@0) function _draw() end")
put("P/data.p8", ""))py");
    const auto before = read("game.zip");
    CHECK(play("game.zip --save-dir saves").output == "play 1\n");
    CHECK(play("game.zip/P/a.p8 --save-dir saves --resume").output == "play 2\n");
    REQUIRE(shell("mv game.zip renamed.zip").exit == 0);
    const Result resumed = mote("renamed.zip --headless --frames 60 --save-dir saves --resume");
    CHECK(resumed.exit == 0);
    CHECK(resumed.output == "");
    CHECK(play("renamed.zip --save-dir saves").output == "play 3\n");
    // A copy is another game.
    REQUIRE(shell("cp renamed.zip copy.zip").exit == 0);
    CHECK(play("copy.zip --save-dir saves").output == "play 1\n");
    CHECK(read("renamed.zip") == before);
}

TEST_CASE_FIXTURE(Zips, "recordings and states work on a zip") {
    const std::string first = R"py(put("a.p8", "load'b'"); )py";
    zip(first + R"py(put("b.p8", "n=0 function _update60() n+=1 if (n==40) printh(n) end"))py");
    REQUIRE(play("game.zip --record play.input --save-state play.state").exit == 0);
    CHECK(mote("game.zip --headless --input play.input").errors == "");
    CHECK(mote("game.zip --headless --load-state play.state --frames 80").output == "40\n");
    zip(first + R"py(put("b.p8", "x=1"))py");
    CHECK(contains(mote("game.zip --headless --input play.input").errors,
                   "game.zip/b.p8: warning: the cart has changed"));
}

TEST_CASE_FIXTURE(Zips, "check, convert, export and monkey take a zip") {
    zip(R"py(put("P/a.cart", "mote cart 1\n== code ==\nrequire('m'..1) printh(oops)"); put("P/m1.lua", "printh'm'"))py");
    CHECK(contains(mote("check game.zip").output, "game.zip/P/a.cart:3:"));
    CHECK(mote("convert game.zip a.cart").exit == 0);
    CHECK(play("a.cart").output == "m\n[nil]\n");
    CHECK(mote("export game.zip sheet.png --sheet").exit == 0);
    CHECK(mote("monkey game.zip --frames 10").exit == 0);
    CHECK(contains(mote("test game.zip").errors, "game.zip: not a test file"));
    zip("");
    CHECK(contains(mote("check game.zip").output, "there is no cart in the zip"));
}

TEST_CASE_FIXTURE(Zips, "nothing changes a zip") {
    zip(R"py(put("a.p8", "poke(0, 255) cstore(0, 0, 1, 'b')"); put("b.p8", "kept=1"))py");
    write("other.p8", p8_text(""));
    const auto before = read("game.zip");
    check_refused("game.zip/b.p8: a zip is only read", "game.zip --write");
    check_refused("game.zip: will not write over", "game.zip --screenshot game.zip");
    check_refused("game.zip: will not write over a zip", "other.p8 --record game.zip");
    for (const char* command :
         {"edit game.zip --headless --frames 1", "edit game.zip/a.p8 --headless --frames 1",
          "import game.zip/a.cart other.p8", "convert other.p8 game.zip/a.p8"}) {
        const Result result = mote(command);
        CHECK(result.exit == 2);
        CHECK_MESSAGE(contains(result.errors, "unpack it first"), result.errors);
    }
    CHECK(play().exit == 0);
    CHECK(contains(read("mote-output/b.p8").value(), "kept=1\n__gfx__\nff"));
    CHECK(read("game.zip") == before);
}

// A cross build has no sound libraries, and finds its own libraries before any others.
#if defined(__linux__) && defined(MOTE_IMPORTS_SOUND)
TEST_CASE_FIXTURE(Zips, "only a zip needs libzip") {
    zip("put('a.p8', 'x=1')");
    write("a.p8", p8_text(""));
    for (const char* name : {"libraries/libzip.so.4", "libraries/libzip.so.5"}) write(name, "");
    const std::string mote_without = "LD_LIBRARY_PATH=libraries \"$MOTE\" --headless --frames 1 ";
    CHECK(shell(mote_without + "a.p8").exit == 0);
    CHECK(contains(shell(mote_without + "game.zip").errors, "game.zip: reading a zip needs libzip"));
}
#endif
