// The library: the screen on which the player chooses a game, while a session has none.
//
// It takes the console's input and gives a picture of the console's size, so every host can show it, a
// headless run included. A Shelf says what is listed, and a CartIndex reads the carts. This class is the
// screen itself.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "runtime/hosts/cart_library/letter_board.hpp"
#include "runtime/hosts/cart_library/shelf.hpp"
#include "runtime/hosts/menu/host_menu.hpp"
#include "runtime/session/run/session.hpp"

namespace mote {

class CartLibrary {
public:
    // It looks at no folder until its first step.
    explicit CartLibrary(Session& session);

    // Runs one frame, which may open a game in the session. With no player, it waits for all that it reads,
    // so that the run can be repeated.
    MenuSound step(const Input& live);
    const Picture& picture();

    // Call when a game starts, however it was chosen.
    void note_played(const std::string& cart);
    // Shows a folder, which is remembered, or a zip of several games.
    void show_folder(const std::string& folder);

    // These are what only a host with a player has.
    void name_buttons(const ButtonNames& names);
    MenuSound turn_tab(int way);
    void ignore_held() { input_.ignore_held(); }
    bool take_wish_for_options() { return std::exchange(wants_options_, false); }

    bool has_quit() const { return has_quit_; }
    bool is_reading() const { return index_.is_busy(); }
    const std::string& message() const { return message_; }
    const Shelf& shelf() const { return shelf_; }
    const HostMenu& menu() const { return menu_; }

private:
    // What the buttons work. The bar has the four tabs, and then these two.
    enum class Focus { files, bar, letters };
    static constexpr int view_button = 4, options_button = 5, bar_size = 6;

    void start();
    void follow_reading(bool is_new_list);
    MenuSound react(const Input& input);
    MenuSound type(char letter);
    MenuSound follow_keys(const Input& input);
    MenuSound follow_mouse(MenuPresses& presses);
    MenuSound work_bar(const MenuPresses& presses);
    MenuSound work_files(const MenuPresses& presses);
    MenuSound move_by(int64_t distance);
    MenuSound press_on_bar(int button);
    void show(Shelf::Tab tab);
    void scroll();

    // library_menu.cpp
    MenuSound choose();
    void open_game(const std::string& cart, bool resumes);
    void open_menu();
    HostMenu::Page menu_page(const std::optional<ListedFile>& file);
    void add_cart_entries(HostMenu::Page& page, const ListedFile& file);
    void toggle_view();

    // library_drawing.cpp
    int columns() const { return is_grid_ ? 3 : 1; }
    int row_pitch() const { return is_grid_ ? 42 : 8; }
    int rows() const { return files_area().height() / row_pitch(); }
    Rect files_area() const;
    Rect area_of_file(size_t index) const;
    std::pair<size_t, size_t> files_in_view() const;
    static Rect area_on_bar(int button);
    static Rect place_area();
    HintBar hint_bar() const;
    void draw();
    void draw_bar();
    void draw_place();
    void draw_files();
    void draw_tile(size_t index);
    void draw_row(size_t index);
    void draw_caption();

    Session& session_;
    LibraryMemory memory_;
    CartIndex index_;
    Shelf shelf_{index_, memory_};
    bool has_started_ = false;
    int games_seen_ = 0;  // Session::games_left at the last step.
    std::string last_played_;

    MenuInput input_;
    std::bitset<256> keys_;  // Those that were down at the last step.
    ButtonNames names_;
    HostMenu menu_;
    LetterBoard letters_;
    Focus focus_ = Focus::files;
    int on_bar_ = 0;
    bool is_grid_;
    int first_row_ = 0;
    int scroll_ = 0;  // In pixels, on its way to the first row.
    std::string message_;
    bool is_new_list_ = false;
    bool wants_options_ = false;
    bool has_quit_ = false;

    Picture picture_{};
    bool is_picture_stale_ = true;
};

}  // namespace mote
