#include "tools/new_game/project.hpp"

#include <fmt/format.h>

#include <random>

#include "embedded/starter.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/names.hpp"
#include "tools/reference/reference.hpp"

namespace mote {

std::vector<ProjectFile> starter_project(const std::string& name) {
    const std::span<const EmbeddedFile> files = embedded_starter();
    // The templates are a working project that is named starter.
    const auto from = [&](std::string_view file) {
        return replace_all(find_named(files, file)->bytes, "starter", name);
    };
    // Many games are called "game", so the id gets a random ending.
    const std::string cart =
        replace_all(from("starter.cart"), "-00000000\n", fmt::format("-{:08x}\n", std::random_device()()));
    return {
        {name + ".cart", cart, "the game: its code, sprites and sound"},
        {name + ".test.lua", from("starter.test.lua"), "its tests"},
        {".github/workflows/test.yml", replace_all(from("workflow.yml"), "0.0.0", MOTE_VERSION),
         "runs them on GitHub, and can publish the game there"},
        {".gitignore", from("gitignore"), "what failed tests and a killed editor leave behind"},
        {".vscode/launch.json", from("launch.json"), "what F5 runs in VS Code", true},
        {".nvim.lua", from("nvim.lua"), "starts mote lsp in Neovim", true},
        {".helix/languages.toml", from("helix.toml"), "starts it in Helix", true},
        {".luarc.json", from("luarc.json"), "settings for the Lua Language Server, if you use that"},
        {"mote.d.lua", editor_definitions(), "the calls, for that server"},
    };
}

}  // namespace mote
