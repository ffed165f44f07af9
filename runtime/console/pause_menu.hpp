// The console's pause menu: continue, the cart's own items from menuitem(), reset, and the way back from a
// cart that another has loaded.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "runtime/machine/buttons.hpp"
#include "runtime/machine/geometry.hpp"
#include "runtime/machine/picture.hpp"

namespace mote {

// An entry of the cart's own. Were it declared inside the class, Clang could not emplace it in an optional.
struct PauseMenuItem {
    std::string label;
    int ignored_buttons = 0;
};

class PauseMenu {
public:
    static constexpr int slot_count = 5;

    using Item = PauseMenuItem;

    struct Choice {
        enum class Kind { resume, item, reset, go_back };

        Kind kind;
        int slot = 0;     // For an item, its slot, from 1.
        int buttons = 0;  // For an item, the buttons that are passed to its callback.
    };

    // The name under which the Lua registry holds an item's callback.
    static std::string callback_key(int slot) { return "menu item " + std::to_string(slot); }

    std::array<std::optional<Item>, slot_count> items;
    // The label of the entry that returns to the previous cart, if load() gave one.
    std::optional<std::string> breadcrumb;
    bool is_open = false;
    int selected = 0;
    int calling_slot = 0;  // The item whose callback is running, or 0.
    bool reopens = false;  // Whether the menu opens again after that callback, whatever it returns.

    void open();
    std::optional<Choice> press(uint8_t buttons);

    Rect box() const;
    void draw(Picture& picture) const;

private:
    struct Entry {
        std::string label;
        Choice choice;
    };

    std::vector<Entry> entries() const;
};

}  // namespace mote
