#include "runtime/session/disk/disk_storage.hpp"

#include <doctest/doctest.h>

#include <filesystem>

#include "runtime/base/cart_error.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

namespace {

struct Game : Workspace {
    std::string main = write("game/main.p8", p8_text("main"));

    // The code of the cart that `name` finds.
    std::string find(const std::string& name, const std::string& root = "") const {
        const auto cart = DiskStorage(main, root, "").find_cart(*load_cart(main), name);
        return cart ? cart->source.text : "none";
    }
};

}  // namespace

TEST_CASE("a sibling is found whatever its extension or letter case, and by a download's id") {
    const Game game;
    game.write("game/Level.P8", p8_text("level"));
    game.write("game/data/boss-3.p8", p8_text("boss"));
    for (const char* name :
         {"level", "LEVEL.p8", "level.p8.png", "#level", "#level-12", "/carts/level", "./level"}) {
        CAPTURE(name);
        CHECK(game.find(name) == "level");
    }
    CHECK(game.find("DATA\\boss-3") == "boss");
    CHECK(game.find("#data/boss") == "boss");
    CHECK(game.find("data/boss") == "none");
}

TEST_CASE("a picture that shares a cart's name is passed over, but a broken cart is reported") {
    const Game game;
    for (const char* name : {"title.png", "level.png", "broken.p8.png"})
        game.write(std::string("game/") + name, "artwork");
    game.write("game/level.cart", "mote cart 1\n== code ==\nlevel");
    CHECK(game.find("title") == "none");
    CHECK(game.find("level").starts_with("level"));
    CHECK_THROWS_AS(game.find("broken"), CartError);
}

TEST_CASE("a cart finds nothing outside its root, by any path or link") {
    const Game game;
    const std::string secret = game.write("secret.p8", p8_text("secret"));
#ifndef _WIN32  // MinGW's library makes no links.
    std::filesystem::create_symlink(secret, game.path("game/link.p8"));
    std::filesystem::create_directory_symlink(game.path(""), game.path("game/up"));
#endif
    for (const std::string& name :
         {std::string("../secret"), secret, std::string("link"), std::string("up/secret")}) {
        CAPTURE(name);
        CHECK(game.find(name) == "none");
    }
    CHECK(DiskStorage(game.main, "", "").list_carts(*load_cart(game.main), "..").empty());
    CHECK(game.find("../secret", game.path("")) == "secret");
}

TEST_CASE("an include may leave the root only for code") {
    const Workspace here;
    here.write("lib/Shared.lua", "shared");
    const std::string secret = here.write("lib/secret.txt", "secret");
    const auto including = [&](const std::string& name) {
        return load_cart(here.write("game/main.p8", p8_text("#include " + name)))->source.text;
    };
    CHECK(including("../lib/shared.lua") == "shared");
    CHECK_THROWS_AS(including("../lib/secret.txt"), CartError);
#ifndef _WIN32
    std::filesystem::create_symlink(secret, here.path("lib/link.lua"));
    CHECK_THROWS_AS(including("../lib/link.lua"), CartError);
#endif
}

TEST_CASE("a listing has carts and folders, in order") {
    const Game game;
    for (const char* name : {"b.p8.png", "art.png", "notes.txt", "a/x.p8", ".git/x"})
        game.write(std::string("game/") + name, "");
    CHECK(DiskStorage(game.main, "", "").list_carts(*load_cart(game.main), "") ==
          std::vector<std::string>{"a/", "b.p8.png", "main.p8"});
}
