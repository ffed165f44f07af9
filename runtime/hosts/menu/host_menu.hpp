// The host's menu: pages of entries, drawn over a game or the library, and worked with the console's seven
// buttons or the mouse.
//
// The console stands still while it is open, and sees none of its input, so it is in no recording or capture.
// It knows nothing of what its entries do. Those of a game are in runtime/hosts/play/menu_pages.cpp.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/console/pause_menu.hpp"
#include "runtime/hosts/menu/hint_bar.hpp"

namespace mote {

class HostMenu {
public:
    // What is shown beside the list while an entry is selected. All text is UTF-8.
    struct Card {
        std::optional<Picture> picture{};
        std::string message{};  // Goes over the picture, or in its place.
        std::string caption{};  // This and the next go under it.
        std::string detail{};
        std::vector<std::pair<std::string, std::string>> table{};  // Shown as the message is.
    };

    struct Entry {
        std::string label;
        std::function<void()> choose{};  // With neither this nor `adjust`, the entry is greyed.
        std::function<Card()> card{};
        bool has_mark = false;  // A dot after the label.

        // The rest are for a page with no cards, whose rows are as wide as the menu.
        std::vector<std::string> values{};  // One, at the right, or one for each of the page's headings.
        std::optional<double> level{};      // From 0 to 1, shown as a bar.
        std::function<void(int)> adjust{};  // Given -1 for left, and 1 for right.
        std::string help{};
    };

    struct Page {
        std::string title;
        std::vector<Entry> entries;  // At least one. A long list scrolls.
        size_t first_selected = 0;
        std::vector<std::string> headings{};
    };

    // A page is made again after each choice, so it always shows how things are.
    using MakePage = std::function<Page()>;

    bool is_open() const { return !stack_.empty(); }
    void open(MakePage page);  // Over any that is open.
    void go_back();
    void close() { stack_.clear(); }
    void refresh();

    // Call in every frame while it is open.
    MenuSound feed(MenuPresses presses);
    void draw(Picture& picture) const;
    void name_buttons(const ButtonNames& names) { hint_bar_.names = names; }

    const Page& page() const { return page_; }
    const Entry& selected_entry() const { return page_.entries[stack_.back().selected]; }

    // The way in is the right button, wherever the console's menu has no use for it.
    static bool is_reachable_from(const PauseMenu& menu);
    // Draws the tab under the console's menu that says so.
    static void draw_way_in(Picture& picture, const PauseMenu& menu, std::string_view label);

private:
    struct Level {
        MakePage make;
        size_t selected = 0;
        size_t first_shown = 0;
    };

    void select(size_t index);
    void follow_mouse(MenuPresses& presses);
    MenuSound act(int across);

    // host_menu_drawing.cpp
    bool has_cards() const { return page_.entries.front().card != nullptr; }
    size_t rows_shown() const;
    Rect row_area(size_t index) const;
    Rect scroll_bar() const;
    static Rect panel();
    void draw_row(Picture& picture, size_t index) const;
    void draw_values(Picture& picture, size_t index) const;
    void draw_card(Picture& picture) const;

    std::vector<Level> stack_;
    Page page_;
    Card card_;
    HintBar hint_bar_{.hints = {{Button::o, "choose"}, {Button::x, "back"}}};
};

}  // namespace mote
