#include <doctest/doctest.h>
#include <stb_image.h>

#include <algorithm>
#include <array>

#include "runtime/base/base64.hpp"
#include "runtime/base/text.hpp"
#include "runtime/media/png.hpp"
#include "runtime/session/bundle.hpp"
#include "tests/support/workspace.hpp"
#include "tools/export/page_servers.hpp"

using namespace mote;

namespace {

// A mote laid out as an installed one. Its player is the real page, but with no core or script in it.
struct Installed : Workspace {
    const std::string player = read_file(MOTE_SOURCE_DIR "/runtime/hosts/web/page/page.html");

    Installed() {
        REQUIRE(shell("mkdir bin && cp '" MOTE_FILE "' bin/mote").exit == 0);
        write("share/mote/web/player.html", player);
        write("a.p8", p8_text("load('b')\nload('gone')"));
        write("b.p8", p8_text("--"));
    }

    Result run(const std::string& arguments) const {
        return shell(MOTE_EMULATOR " bin/mote export " + arguments);
    }
};

std::string between(const std::string& text, std::string_view start, std::string_view end) {
    const size_t first = text.find(start) + start.size();
    return text.substr(first, text.find(end, first) - first);
}

Bundle bundle_in(const std::string& page) {
    const std::string packed = from_base64(between(page, R"(id="bundle" type="text/plain">)", "<")).value();
    std::string bytes(1 << 20, '\0');
    bytes.resize(stbi_zlib_decode_buffer(bytes.data(), std::ssize(bytes), packed.data(), std::ssize(packed)));
    return read_bundle(bytes);
}

std::string meta_in(const std::string& page, const std::string& name) {
    return contains(page, '"' + name + '"') ? between(page, '"' + name + "\" content=\"", "\">") : "none";
}

Bitmap cover_in(const std::string& page) {
    return decode_png("cover", from_base64(between(page, "data:image/png;base64,", "\"")).value(), palette);
}

}  // namespace

TEST_CASE_FIXTURE(Installed, "export writes a page, and says what is in it and what is not") {
    const Result result = run("a.p8 game.html");
    CHECK(result.exit == 0);
    CHECK(result.output.starts_with("game.html: "));
    CHECK(contains(result.output, " KB, with\n  a.p8\n  b.p8\nIts saves go by "));
    CHECK(result.errors.starts_with("a.p8:5:6: warning: 'gone' is left out"));
    CHECK(bundle_in(read("game.html").value()).carts.size() == 2);
    CHECK(between(read("game.html").value(), "<title>", "</title>") == "a");
}

TEST_CASE_FIXTURE(Installed, "a game's text never becomes markup") {
    const std::string code = "printh('</script><!--<script>')";
    write("<b>\"'.p8", p8_text("-- </title><i a=\"'&amp;{{bundle 2}}\n" + code));
    REQUIRE(run("\\<b* game.html").exit == 0);
    const std::string page = read("game.html").value();
    CHECK(between(page, "<title>", "</title>") == "&#60;/title&#62;&#60;i a=&#34;&#39;&#38;amp;{{bundle 2}}");
    // The export adds one tag of its own, for Twitter's card.
    CHECK(std::ranges::count(page, '<') == std::ranges::count(player, '<') + 1);
    CHECK(contains(bundle_in(page).carts[0]->source.text, code));
}

TEST_CASE_FIXTURE(Installed, "a page shows the label, or else a picture of the game's first moments") {
    const std::string code = "function _draw() cls() if (t() > 1) pset(0, 0, 8)\nend";
    write("drawn.p8", p8_text(code));
    write("labelled.p8", p8_text(code) + "\n__label__\nc\n");
    REQUIRE(run("drawn.p8 drawn.html").exit == 0);
    REQUIRE(run("labelled.p8 labelled.html").exit == 0);
    CHECK(cover_in(read("drawn.html").value()).pixels.at(0) == 8);
    CHECK(cover_in(read("labelled.html").value()).pixels.at(0) == 12);
}

TEST_CASE_FIXTURE(Installed, "a link has a title and a description, and with --url a picture") {
    write("c.cart", "mote cart 1\ntitle: Comet\nauthor: Ann\n\n== code ==\nrectfill(0, 0, 64, 64, 8)\n");
    REQUIRE(run("c.cart index.html").exit == 0);
    const std::string page = read("index.html").value();
    CHECK(meta_in(page, "og:title") == "Comet");
    CHECK(meta_in(page, "description") == "Play Comet, by Ann, in your browser.");
    CHECK(meta_in(page, "og:image") == "none");
    CHECK(!read("index.preview.png"));

    write("out/keep", "");
    const std::array<std::string, 4> cases[] = {
        {"index.html", "https://example.org", "https://example.org/", "https://example.org/index"},
        {"c.html", "https://example.org/g/", "https://example.org/g/c.html", "https://example.org/g/c"},
        {"c.html", "http://example.org/g/d.html", "http://example.org/g/d.html", "http://example.org/g/c"},
        {"'c #.html'", "https://example.org/g", "https://example.org/g/c%20%23.html",
         "https://example.org/g/c%20%23"}};
    for (const auto& [name, url, address, picture] : cases) {
        REQUIRE(run("c.cart out/" + name + " --url " + url).exit == 0);
        const std::string linked = read("out/" + replace_all(name, "'", "")).value();
        CHECK(meta_in(linked, "og:url") == address);
        CHECK(meta_in(linked, "og:image") == picture + ".preview.png");
    }
    const Bitmap preview = decode_png("preview", read("out/c #.preview.png").value(), palette);
    CHECK((preview.width == 1200 && preview.height == 630));
    CHECK(preview.pixels.at(315 * 1200 + 600) == 8);

    REQUIRE(run("c.cart c.zip --url https://example.org").exit == 0);
    CHECK(contains(read("c.zip").value(), "index.preview.png"));
    CHECK(shell(MOTE_EMULATOR " bin/mote c.zip --headless --frames 1").exit == 0);
}

TEST_CASE_FIXTURE(Installed, "a link's picture follows the rule for outputs, and a bad address is refused") {
    REQUIRE(shell("ln -s b.p8 game.preview.png").exit == 0);
    CHECK(run("a.p8 game.html --url https://example.org").exit == 2);
    CHECK(read("b.p8") == p8_text("--"));
    CHECK(!read("game.html"));
    for (const std::string url : {"example.org", "javascript:x", "https://", "https://ann:pw@example.org",
                                  "https://example.org/?a", "https://example.org/a b"})
        CHECK(contains(run("a.p8 other.html --url '" + url + "'").errors, "--url takes"));
    CHECK(contains(run("a.p8 a.png --sheet --description x").errors, "for a page"));
}

TEST_CASE_FIXTURE(Installed, "export says how to get a player that is missing or of another version") {
    for (const char* change :
         {"sed -i.old 's/{{bundle [0-9]*/{{bundle 0/' share/mote/web/player.html", "rm -r share"}) {
        REQUIRE(shell(change).exit == 0);
        const Result result = run("a.p8 game.html");
        CHECK(result.exit == 2);
        CHECK(contains(result.errors, "run `make web`"));
        CHECK(!read("game.html"));
    }
}

TEST_CASE_FIXTURE(Installed, "an export that fails leaves the last page as it was") {
    write("game.html", "old");
    write("bad.p8", p8_text("x = = 1"));
    CHECK(run("bad.p8 game.html").exit == 1);
    for (const char* arguments :
         {"none.p8 game.html", "a.p8 game.html --sfx 0", "a.p8 game.html --with none.p8",
          "a.p8 a.png --sheet --with b.p8", "a.p8 none/game.html"})
        CHECK(run(arguments).exit == 2);
    CHECK(read("game.html") == "old");
}

TEST_CASE_FIXTURE(Installed, "a page for netplay has the author's servers, or else the public ones") {
    CHECK(contains(run("a.p8 game.html --netplay").errors, "needs web/online_player.html"));
    write("share/mote/web/online_player.html", player + "[{{servers}}]");
    const auto servers_with = [&](const std::string& options) {
        REQUIRE(run("--netplay " + options + " a.p8 game.html").exit == 0);
        return between(read("game.html").value(), "[<data", "</data>]");
    };
    CHECK(contains(servers_with(""), "https://0.peerjs.com/"));
    CHECK(contains(servers_with(""), "stun:stun.l.google.com"));
    CHECK(servers_with("--broker 'http://[::1]:9000/a?key=k'") ==
          R"( id="broker" value="http://[::1]:9000/a?key=k">)");
    CHECK(
        servers_with("--relay stun:a.example --relay 'turns:1%3Aann:<p@ss\"@b.example:443?transport=tcp'") ==
        R"( id="broker" value="https://0.peerjs.com/"></data>)"
        R"(<data class="relay" value="stun:a.example" data-user="" data-password=""></data>)"
        R"(<data class="relay" value="turns:b.example:443?transport=tcp" data-user="1:ann" )"
        R"(data-password="&#60;p@ss&#34;">)");
    CHECK(contains(run("a.p8 game.zip --netplay --broker https://a.example").output,
                   "the page contacts\n  https://a.example\nWith no --relay"));
}

TEST_CASE_FIXTURE(Installed,
                  "netplay is refused for what is not a page, and so is a server that is no address") {
    for (const std::string output : {"a.exe", "a.bin", "a.png --sheet"})
        CHECK(contains(run("a.p8 " + output + " --netplay").errors, "--netplay is for a page"));
    CHECK(contains(run("a.p8 a.html --relay stun:a.example").errors, "need --netplay"));
    CHECK(contains(run("a.p8 a.html --netplay --broker ''").errors, "--broker takes"));
    CHECK(contains(run("a.p8 a.html --netplay --relay a.example").errors, "--relay takes"));
    for (const char* url : {"a.example", "wss://a.example", "https://", "https://a:0", "https://a:65536",
                            "https://u:p@a", "https://a/?x=1", "https://a/#b", "https://a?key="})
        CHECK_MESSAGE(!is_broker_url(url), url);
    for (const char* url : {"", "stun:", "stun://a", "stun:u:p@a", "turn:a", "turn:a:3478", "turn:u@a:3478",
                            "turn::p@a", "turn:u:%@a", "turn:u:%0a@a", "turn:u:p@a?transport=x"})
        CHECK_MESSAGE(!read_relay(url), url);
}
