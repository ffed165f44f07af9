// Runs Lua in a real console, with no files.
#pragma once

#include <doctest/doctest.h>

#include <map>
#include <string>

#include "api/api.hpp"
#include "runtime/cart/read.hpp"
#include "runtime/replay/input_log.hpp"

namespace mote::test {

inline std::shared_ptr<const Cart> cart_from(const std::string& path, const std::string& text) {
    return std::make_shared<const Cart>(
        read_cart(path, text, [](const std::string&) { return std::nullopt; }));
}

// The code starts on line 4 of the file. Data sections may follow it.
inline std::shared_ptr<const Cart> p8(const std::string& code, const std::string& path = "test.p8") {
    return cart_from(path, "pico-8 cartridge\nversion 43\n__lua__\n" + code);
}

// The code starts on line 3 of the file. Other sections may follow it.
inline std::shared_ptr<const Cart> mote_cart(const std::string& code) {
    return cart_from("test.cart", "mote cart 1\n== code ==\n" + code);
}

struct MemoryStorage : Storage {
    std::map<std::string, std::shared_ptr<const Cart>> carts;
    std::map<std::string, std::string> saves;

    std::shared_ptr<const Cart> find_cart(const Cart&, const std::string& name) override {
        return carts[name];
    }
    std::shared_ptr<const Cart> find_module(const Cart&, const std::string& path) override {
        return carts[path];
    }
    std::optional<std::string> read_save(const SaveId& id) override {
        return saves.contains(id.name) ? std::optional(saves[id.name]) : std::nullopt;
    }
};

struct RunningCart {
    MemoryStorage storage;
    Console console;
    std::vector<Event> events;
    std::string output;  // What printh wrote, with a space between lines.

    explicit RunningCart(std::shared_ptr<const Cart> cart, const Settings& settings = {})
        : console(builtins(), storage, std::move(cart), settings) {}
    explicit RunningCart(const std::string& code, const Settings& settings = {})
        : RunningCart(p8(code), settings) {}

    // `held` is as a line of an input file has it.
    RunningCart& step(int frames = 1, const std::string& held = "-") {
        for (int i = 0; i < frames; ++i) {
            console.step(parse_input(held));
            for (const Event& event : console.events()) note(event);
        }
        return *this;
    }

    RunningCart& run_to_end(int most_frames = 3600) {
        do step();
        while (console.status() == Status::running && console.frame() < most_frames);
        return *this;
    }

    const Machine& machine() const { return console.state().machine; }
    std::string error() const { return console.failure() ? console.failure()->message : ""; }

private:
    void note(const Event& event) {
        events.push_back(event);
        if (event.kind != Event::Kind::output) return;
        if (events.size() > 1 && !output.empty()) output += ' ';
        for (const char c : event.data) output += c == '\n' ? ' ' : c;
        if (event.data.ends_with('\n')) output.pop_back();
    }
};

// What the cart prints by the time it ends, followed by "error: " and the message if it fails.
inline std::string output_of(std::shared_ptr<const Cart> cart) {
    RunningCart run(std::move(cart));
    run.run_to_end();
    if (!run.console.failure()) return run.output;
    return run.output + (run.output.empty() ? "" : " ") + "error: " + run.error();
}

inline std::string output_of(const std::string& code) {
    return output_of(p8(code));
}

// Every value of a list of expressions as tostr shows it, with spaces between. `before` runs first.
inline std::string values_of(const std::string& expressions, const std::string& before = "") {
    return output_of(before + "\nlocal values = pack(" + expressions +
                     ")\nfor i = 1, values.n do printh(values[i]) end");
}

// The machine once the cart has ended, which it must do without an error.
inline Machine machine_after(std::shared_ptr<const Cart> cart) {
    RunningCart run(std::move(cart));
    REQUIRE(run.run_to_end().error() == "");
    return run.machine();
}

inline Machine machine_after(const std::string& code) {
    return machine_after(p8(code));
}

// What the system, as opposed to Lua, charges for a few statements.
inline int64_t system_cycles_of(const std::string& code) {
    return RunningCart(code).step().console.state().loop.system_used;
}

}  // namespace mote::test
