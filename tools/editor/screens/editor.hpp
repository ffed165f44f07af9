// All of `mote edit`: the pages, saving and quitting, and trying the game.
#pragma once

#include <utility>

#include "runtime/console/console.hpp"
#include "runtime/hosts/play/app.hpp"
#include "runtime/session/disk/disk_carts.hpp"
#include "runtime/session/driver.hpp"
#include "tools/editor/screens/map_page.hpp"
#include "tools/editor/screens/music_page.hpp"
#include "tools/editor/screens/sound_page.hpp"
#include "tools/editor/screens/sprite_page.hpp"

namespace mote::editor {

class Editor final : public App {
public:
    // Throws CartError or FileError if the cart cannot be opened; later errors are shown on the screen.
    // `preview_settings` is called for the seed and date each time that the user plays the game.
    Editor(
        const Builtins& builtins, const std::string& path,
        std::function<Settings()> preview_settings = [] { return Settings{}; });

    void react(const Input& input) override;
    std::span<const int16_t> step(const Input& input) override;
    void resize(Point size) override;
    const Bitmap* canvas() override { return preview_ ? nullptr : &context_.ui.canvas(); }
    const Picture& picture() override;  // Of the game, or black if it is not being played.
    std::optional<std::string> take_copied() override { return std::exchange(context_.copied, {}); }
    std::string title() const override;
    bool is_playing() const override { return preview_.has_value(); }
    bool is_done() const override { return is_done_; }

    // Call at the end. Returns the path of the backup, if there is unsaved work. Throws FileError.
    std::optional<std::string> finish();

    const Draft& draft() const { return context_.draft; }

private:
    // The draft being played, with no saves and no standard input.
    struct Preview {
        Preview(const Builtins& builtins, const Draft& draft, const Settings& settings);

        DiskCarts carts;
        ComposedStorage storage{carts, empty_storage(), empty_storage()};
        Driver driver;
    };

    void show_top_bar();
    void travel(bool (Draft::*way)(), const std::string& at_the_end);
    void keeping_places(const std::function<void()>& action);
    void show_page();
    void show_dialog();
    void show_status();
    void offer_backup();
    void ask_about_conflict();
    void follow_file();
    void note_pace();
    void back_up();
    void back_up_or_warn();
    bool save();
    void quit();
    void attempt(const std::function<void()>& action);
    void tell_of(const std::runtime_error& error);

    const Builtins& builtins_;
    FileWatcher watcher_;
    EditorContext context_;
    Kind kind_ = Kind::sprite;
    SpritePage sprites_;
    MapPage maps_;
    SoundPage sounds_;
    MusicPage music_;
    std::function<Settings()> preview_settings_;
    std::optional<Preview> preview_;
    int quiet_frames_ = 0;
    bool is_offering_backup_ = false;
    bool has_warned_ = false;
    bool is_done_ = false;
    bool is_put_aside_ = false;
    std::vector<int16_t> samples_;
};

}  // namespace mote::editor
