// The host's menu: pages of entries, drawn over the console's pause menu and worked with its seven buttons.
//
// The console stands still while it is open, and sees none of its input, so it is in no recording or capture.
// It knows nothing of what its entries do. menu_pages.cpp has those, and is where a new one goes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/console/pause_menu.hpp"

namespace mote {

class HostMenu {
public:
    // What is shown beside the list while an entry is selected. All text is UTF-8.
    struct Card {
        std::optional<Picture> picture{};
        std::string message{};  // Goes over the picture, or in its place.
        std::string caption{};  // This and the next go under it.
        std::string detail{};
    };

    struct Entry {
        std::string label;
        std::function<void()> choose;  // If there is none, the entry is greyed.
        std::function<Card()> card;
        bool has_mark = false;  // A dot after the label.
    };

    struct Page {
        std::string title;
        std::vector<Entry> entries;  // At least one. A long list scrolls.
        size_t first_selected = 0;
    };

    // A page is made again after each choice, so it always shows how things are.
    using MakePage = std::function<Page()>;

    bool is_open() const { return !stack_.empty(); }
    void open(MakePage page);  // Over any that is open.
    void go_back();
    void close() { stack_.clear(); }
    void refresh();

    // Call in every frame while it is open, with the buttons of all players.
    void feed(uint8_t buttons);
    // These do not count as pressed until they have been let go.
    void ignore(uint8_t buttons) { ignored_ |= buttons; }

    void draw(Picture& picture) const;

    // The way in is the right button, wherever the console's menu has no use for it.
    static bool is_reachable_from(const PauseMenu& menu);
    // Draws the tab under the console's menu that says so.
    static void draw_way_in(Picture& picture, const PauseMenu& menu, std::string_view label);

private:
    struct Level {
        MakePage make;
        size_t selected = 0;
    };

    void select(size_t index);
    void draw_list(Picture& picture) const;
    void draw_card(Picture& picture) const;

    std::vector<Level> stack_;
    Page page_;
    Card card_;
    uint8_t ignored_ = 0;
    int frames_held_ = 0;  // Of up or down.
};

}  // namespace mote
