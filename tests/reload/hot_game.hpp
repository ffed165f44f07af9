// A game that is played under --hot, while its files are edited.
#pragma once

#include <doctest/doctest.h>

#include <map>
#include <optional>
#include <string>

#include "api/api.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/session/run/session.hpp"
#include "runtime/session/run/state_files.hpp"
#include "tests/support/workspace.hpp"

namespace mote::test {

// The code of game.cart starts on line 3.
class HotGame : public Workspace {
public:
    using Files = std::map<std::string, std::string>;

    explicit HotGame(const std::string& code, Files others = {}, RunOptions options = {})
        : files_(std::move(others)) {
        files_["game.cart"] = "mote cart 1\n== code ==\n" + code + "\n";
        for (const auto& [name, text] : files_) write(name, text);
        options.cart = path("game.cart");
        options.watch = Watch::hot;
        options.has_player = false;
        session.emplace(builtins(), options);
    }

    // Gives what the last of these frames has left in the global `out`, or else the cart's error.
    std::string play(int frames = 1, const std::string& held = "-") { return play(*session, frames, held); }

    static std::string play(Session& game, int frames, const std::string& held = "-") {
        while (frames-- > 0) game.step(parse_input(held));
        if (const auto& failure = game.console().failure())
            return without_folder(failure->place.file) + ":" + std::to_string(failure->place.line);
        const Heap heap = game.console().script().heap();
        const Value out = heap.field(heap.globals(), "out");
        return out.is_string()   ? std::string(out.string())
               : out.is_number() ? to_text(out.number())
                                 : "nothing";
    }

    // These change a file. `save` also gives the session's news.
    void change(const std::string& from, const std::string& to, const std::string& name = "game.cart") {
        std::string& text = files_.at(name);
        REQUIRE(contains(text, from));
        text.replace(text.find(from), from.size(), to);
    }
    std::string save(const std::string& from, const std::string& to, const std::string& name = "game.cart") {
        change(from, to, name);
        for (const auto& [file, text] : files_) write(file, text);
        std::optional<std::string> news;
        for (int frame = 0; frame < 3 && !news; ++frame) news = session->follow_files();
        return news.value_or("unnoticed");
    }

    // Another session, which goes on from a state of the present.
    Session reopened() {
        const std::string state = write("now.state", pack_state(session->save_state()));
        return {builtins(), {.cart = path("game.cart"), .load_state = state, .has_player = false}};
    }

    std::optional<Session> session;

private:
    Files files_;
};

}  // namespace mote::test
