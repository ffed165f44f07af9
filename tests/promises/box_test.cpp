#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/workspace.hpp"

using namespace mote;
using namespace std::string_literals;

namespace {

// The cart is in game/ and saves in saves/. All in outside/ is someone else's.
struct Box : Workspace {
    Box() {
        write("outside/secret.p8", p8_text("printh('SECRET')\n__gfx__\n7"));
        write("outside/secret.txt", "printh('SECRET')");
        shell(
            "mkdir -p game/a/b saves/carts/main saves/cdata && cd game && "
            "ln -s ../outside door && ln -s ../outside/secret.p8 link.p8 && "
            "ln -s ../outside/secret.txt link.lua && ln -s a/b deep && ln -s loop loop && "
            "printf '__lua__\\n' >a/link.p8");
    }

    Result run(const std::string& code) const {
        write("game/main.cart", "mote cart 1\n== code ==\n" + code);
        const std::string before = all_but_saves();
        Result result = mote("game/main.cart --headless --save-dir saves");
        CHECK(all_but_saves() == before);
        CHECK_FALSE(contains(result.output + result.errors, "SECRET"));
        return result;
    }

    std::string all_but_saves() const {
        return shell("find . -path ./saves -prune -o -type f ! -name '.*' -exec cksum {} + | sort").output;
    }

    // A Lua list of ways to name outside/`file`.
    std::string ways_to(const std::string& file) const {
        std::string list = "{";
        for (const std::string& folder :
             {"../outside/"s, "a/../../outside/"s, "none/../../outside/"s, "..\\\\outside\\\\"s,
              "/../outside/"s, "#../outside/"s, "../../../outside/"s, path("outside/"), "door/"s, "DOOR/"s,
              "none/../door/"s, "loop/../door/"s, "door/../outside/"s}) {
            list += "'" + folder + file + "', ";
        }
        return list + "}";
    }
};

const std::string hostile = "</pre></failure>]]><script>\"&\\27[2J\\r\\n::error::forged\\n##[error]forged";

void check_is_only_text(const std::string& log) {
    CAPTURE(log);
    CHECK(contains(log, "forged"));
    for (const char* part : {"\x1b", "\r", "\xc2\x9b"}) CHECK_FALSE(contains(log, part));
    for (const std::string_view line : split_at(log, '\n')) {
        if (line.starts_with("::error file=")) continue;  // One of Mote's own.
        CHECK_FALSE(trim(line).starts_with("::"));
        CHECK_FALSE(contains(line, "##["));
    }
}

}  // namespace

TEST_CASE_FIXTURE(Box, "load, reload and ls find nothing outside the cart's root") {
    const Result result = run("names = " + ways_to("secret.p8") + R"(
        for name in all{'link', 'link.p8', 'deep/../link.p8'} do add(names, name) end
        for name in all(names) do
          reload(0, 0, 1, name)
          assert(@0 == 0, name)
          local is_legal, has_loaded = pcall(load, name)
          assert(not (is_legal and has_loaded), name)
        end
        for name in all()" + ways_to("") +
                              R"() do assert(#ls(name) == 0, name) end
        printh(table.concat(ls(), ' ')))");
    CAPTURE(result.errors);
    CHECK(result.output == "a/ deep/ main.cart\n");

    write("game/main.cart", "mote cart 1\n== code ==\nload('door/secret')");
    CHECK(mote("game/main.cart --headless --root .").output == "SECRET\n");
}

TEST_CASE_FIXTURE(Box, "#include and require leave the cart's root only for code") {
    for (const std::string& name :
         {"../outside/secret.txt"s, path("outside/secret.txt"), "door/secret.txt"s, "link.lua"s,
          "deep/../../link.lua"s, "none/../link.lua"s, "loop/../link.lua"s, "../outside/secret.txt\0.lua"s,
          "../outside/secret.txt\0/../../game/x.lua"s}) {
        CAPTURE(name);
        CHECK(run("#include " + name).errors.starts_with("game/main.cart:3:10: cannot include"));
    }
    CHECK(run("for name in all(" + ways_to("secret.txt") + ") do assert(not pcall(require, name)) end\n" +
              "for name in all{'link', 'deep/../link.lua', '../outside/secret.txt\\0'} do\n"
              "assert(not pcall(require, name)) end")
              .exit == 0);

    write("outside/shared.lua", "printh('shared')");
    CHECK(run("#include ../outside/shared.lua\nrequire('../outside/shared')").output == "shared\nshared\n");
}

TEST_CASE_FIXTURE(Box, "cstore, printh, extcmd and cartdata write only in the save folder") {
    const Result result = run("poke(0, 1) for name in all(" + ways_to("secret.txt") + R"() do
          cstore(0, 0, 1, name) printh('x', name) printh('x', name, true)
          assert(not pcall(cartdata, name))
          extcmd('set_filename', name) extcmd('screen')
        end
        extcmd('set_filename', '../../../game/main.cart') extcmd('rec') extcmd('video')
        extcmd('set_filename', '..') extcmd('audio_rec') extcmd('audio_end')
        extcmd('label') extcmd('folder') cstore() cstore(0, 0, 1, 'main.cart') cstore(0, 0, 1, 'link.p8'))");
    CHECK(result.exit == 0);
    CHECK(result.errors == "");
    CHECK(shell("find saves -type f | sed 's|/[^/]*[.]| |' | sort -u").output ==
          "saves/carts/main gif\nsaves/carts/main png\nsaves/carts/main txt\n"
          "saves/carts/main wav\nsaves/cstore cstore\n");
}

TEST_CASE_FIXTURE(Box,
                  "a cart that builds things writes only carts, logs, pictures and sounds, under its root") {
    write("game/main.cart", "mote cart 1\n== code ==\nfolders = " + ways_to("") + R"(
        for folder in all(folders) do
          cstore(0, 0, 1, folder .. 'secret.p8') save(folder .. 'secret') export(folder .. 'sheet.png')
          printh('x', folder .. 'secret.txt') extcmd('set_filename', folder .. 'shot') extcmd('screen')
        end
        for name in all{'link.p8', 'link.lua', 'run.sh', '.git/config', 'a/../.hidden'} do
          cstore(0, 0, 1, name) save(name) export(name) printh('x', name, true)
        end
        extcmd('set_filename', 'kept.p8') extcmd('screen'))");
    mote("convert outside/secret.p8 game/kept.p8.png");
    const std::string others =
        "find . -type f ! -name '.[eo]*' ! -path './mote-output/*' ! -path './game/*' -o -name kept.p8.png ! "
        "-path './mote-output/*' | sort | xargs cksum";
    const std::string before = shell(others).output;

    CHECK(mote("game/main.cart --headless").exit == 0);
    CHECK(shell(others).output == before);
    const Result in_place = mote("game/main.cart --headless --write");
    CHECK(in_place.exit == 2);
    CHECK(contains(in_place.errors, "a cart may write only under its root"));
    CHECK(contains(in_place.errors, "game/link.p8: this is a link"));
    CHECK(contains(in_place.errors, "game/kept.p8.png: will not write over a cart"));
    CHECK(shell(others).output == before);
    CHECK(shell("find game mote-output -type f | sed 's/.*[.]//' | sort -u | xargs; find game -name '.*'")
              .output == "cart p8 p8l png txt\n");

    shell("rm -r mote-output && ln -s outside mote-output");
    CHECK(contains(mote("game/main.cart --headless").errors, "mote-output: this is a link"));
    CHECK(shell(others).output == before);
}

TEST_CASE_FIXTURE(Box, "import finds no picture outside the cart's root") {
    mote("export outside/secret.p8 outside/secret.png --sheet");
    shell("ln -s ../outside/secret.png game/link.png");
    CHECK(
        run("for name in all(" + ways_to("secret.png") + ") do import(name) end import'link.png' printh(@0)")
            .output == "0\n");
    write("game/main.cart", "mote cart 1\n== code ==\nimport'link.png' printh(@0)");
    CHECK(mote("game/main.cart --headless --root .").output == "7\n");
}

TEST_CASE_FIXTURE(Box, "a link in the save folder leads a cart nowhere, but cdata may be PICO-8's") {
    shell(
        "cd saves/carts/main && ln -s ../../../outside/secret.txt log.txt && "
        "ln -s ../../../outside/new.txt new.txt && ln -s ../../../outside/secret.txt label.png && "
        "ln -s ../../outside/secret.txt ../../cdata/x.p8d.txt");
    CHECK(run("printh('x', 'log.txt')").errors ==
          "saves/carts/main/log.txt: this is a link, and a cart's files may not be\n");
    run("printh('x', 'log.txt', true) printh('x', 'new.txt') extcmd('label')");
    CHECK(run("cartdata('x') dset(0, 1)").exit == 1);
    shell("rm -r saves/carts/main && ln -s ../../outside saves/carts/main");
    CHECK(contains(run("printh('x', 'secret.txt')").errors, "this is a link"));

    shell("rm -r saves/* && mkdir saves/pico-8 && ln -s pico-8 saves/cdata");
    CHECK(run("cartdata('x') dset(0, 1)").errors == "");
    CHECK(read("saves/pico-8/x.p8d.txt"));
}

TEST_CASE_FIXTURE(Box, "no bytecode is loaded, and Lua's own ways out are absent") {
    const std::string bytecode = "\x1bLuaR\0\1\4\b\4\b\0\x19\x93\r\n\x1a\n"s;
    write("game/compiled.lua", bytecode);
    CHECK(contains(mote("game/compiled.lua --headless").errors, "this is compiled Lua, not a cart"));
    CHECK(contains(run("#include compiled.lua").errors, "this is compiled Lua"));
    CHECK(contains(run("require('compiled')").errors, "this is compiled Lua"));
    CHECK(contains(run(bytecode.substr(0, 5)).errors, "game/main.cart:3: unexpected symbol"));
    CHECK(run("printh((load('return 1')))").output == "false\n");

    const std::string absent =
        "assert(not (io or os or debug or package or dofile or loadfile or loadstring or "
        "string.dump))";
    CHECK(run(absent).exit == 0);
    write("game/main.test.lua", "test('t', function() " + absent + " assert(not load) end)");
    CHECK(mote("test").exit == 0);
}

TEST_CASE_FIXTURE(Workspace, "a cart's text cannot command the terminal or CI from a message") {
    const std::string file = "\x1b[2J\xc2\x9b##[error]forged.lua";
    write(file, "unknown()\n::forged::assert(false, '" + hostile + "')");
    write("game.cart",
          "mote cart 1\n== code ==\nfunction unknown() end load('x##[error]forged')\n#include " + file);
    write("broken.lua", "#include " + file + "\nsfx('##[error]forged')");
    write("game.test.lua", "cart 'game.cart' test('" + hostile + "', function() step(9) end)");
    for (const char* command : {"game.cart --headless", "game.cart --headless --profile", "monkey game.cart",
                                "check broken.lua", "test"}) {
        CAPTURE(command);
        check_is_only_text(shell("GITHUB_ACTIONS=true \"$MOTE\" "s + command + " 2>&1").output);
    }
    CHECK(
        contains(shell("GITHUB_ACTIONS= \"$MOTE\" game.cart --headless").errors, "\n    ::forged::assert("));
}

TEST_CASE_FIXTURE(Workspace, "a cart's text stays text in JSON, JUnit and HTML") {
    write("\"<script>\xff.lua", "assert(false, '" + hostile + "') unknown()");
    write("game.lua", "printh('" + hostile + "')\n#include \"<script>\xff.lua");
    write("game.test.lua", "cart 'game.lua' test('" + hostile + "', function() step() end)");

    mote("game.lua --headless --report report.json");
    const auto report = nlohmann::json::parse(read("report.json").value());
    CHECK(report["error"]["message"].get<std::string>().starts_with("</pre></failure>]]><script>\"&"));
    const auto findings = nlohmann::json::parse(mote("check --json game.lua").output);
    CHECK(contains(findings.dump(), "\"file\":\"\\\"<script>\uFFFD.lua\""));

    mote("test --junit junit.xml --html .");
    for (const char* name : {"junit.xml", "index.html"}) {
        const std::string markup = read(name).value();
        CAPTURE(markup);
        CHECK(contains(markup, "&lt;script"));
        for (const char* part : {"<script", "</pre></failure>", "\x1b", "\xff"})
            CHECK_FALSE(contains(markup, part));
    }
}
