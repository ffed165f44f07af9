#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "runtime/session/disk/disk_storage.hpp"
#include "runtime/session/driver.hpp"
#include "runtime/session/run/cart_files.hpp"
#include "runtime/session/run/cart_watcher.hpp"
#include "runtime/session/run/playback.hpp"
#include "runtime/session/run/run_capture.hpp"
#include "runtime/session/run/state_slots.hpp"
#include "runtime/session/state_carts.hpp"

namespace mote {

// One `mote run`, from its options to its exit code. It gives a driver the files on disk, sends the effects
// where they belong, and changes carts when the library, a dropped file or a watched one calls for it. The
// window, the terminal and a headless run add only a display, a speaker and a clock.
class Session {
public:
    using State = std::shared_ptr<const SavedState>;

    // Throws CartError or FileError, as do the rest.
    Session(const Builtins& builtins, RunOptions options);
    ~Session();

    // While a playback lasts, it takes the place of `live`. The effects have been carried out, except for
    // those that need a screen.
    Driver::Effects step(const Input& live = {});
    // The same in two parts, for a debugger, which must know a frame's input before the frame is run.
    Input input_for(const Input& live);
    Driver::Effects step_with(const Input& input);
    Input input_at(int64_t frame, const Input& live) {
        return playback_.input_at(frame, live).value_or(live);
    }
    // Call in place of a step while time stands still.
    Driver::Effects wait();

    // While there is none, the console is blank and is not stepped. The host shows its library instead, and
    // calls the next two in each frame, so that --input, --frames and the captures work for that too.
    bool has_game() const { return !options_.cart.empty(); }
    Input input_without_game(const Input& live);
    void pass_frame_without_game(const Picture& shown);

    // While there is one, its tick takes the place of a step, and time cannot be moved in any other way.
    OnlinePlay* online() const { return online_.get(); }
    bool is_guest() const { return online_ && online_->is_guest(); }
    // A game that is watched, or that traps overflow, would not run alike for its guests.
    bool may_host() const;
    // Shares the game from where it is. Throws std::runtime_error.
    void host();
    void stop_hosting();
    // The console that the player sees, which online runs ahead of the true one.
    Console& shown_console() const { return online_ ? online_->shown_console() : console(); }

    bool has_reached_limit() const;
    // Whether the cart has shut down, and any guests have seen it do so.
    bool has_shut_down() const { return console().status() == Status::shut_down && !is_playing_online(); }
    // Whether a recording of this very game says that the play went on from here.
    bool has_more_to_replay() const { return timeline().frame() < replay_length_; }

    // Goes on with another cart, or else throws and changes nothing.
    void open(const std::string& cart_path, bool resumes = false);
    // The same with the game that a state carries.
    void open_alone(const std::string& state_path);
    // Goes to the library. So from then on does a cart that shuts down, as in a run that started there.
    void close_game();

    // The plain form of the present. Throws StateError.
    std::string save_state();
    // Reads a state of the game that is running. `path` is for the FileError that it may throw.
    State read_own_state(const std::string& path, std::string_view plain) const;
    // These take what read_own_state gave. The first leaves the stored saves as they are. The second takes
    // them back too, if this play saved the state.
    void go_on_from(const State& state);
    void go_back_to(const State& state);
    bool has_slots() const {
        return has_game() && !options_.save_folder.empty() && !is_waiting() && !is_guest();
    }
    std::optional<StateSlots> slots() const;
    // A few words on how the run started, if the player should know.
    std::string take_news() { return std::exchange(news_, {}); }
    // It changes whenever another game takes the place of the one that is running.
    int games_left() const { return games_left_; }

    // Call once a frame. If a watched file has been saved, takes up the change and says in a few words how.
    std::optional<std::string> follow_files();
    // Whether the game waits, with a mistake on the screen, for a cart that can be read. It must not be
    // stepped.
    bool is_waiting() const { return watcher_.mistake().has_value(); }
    const Picture& picture();

    // Writes the screen into the cart's file as its label, and leaves the play as it is. Returns the path of
    // the copy that it keeps of the file, or nothing if the label was that already.
    std::optional<std::string> save_label();

    // Brings the console and the recent video to the timeline's present.
    void catch_up();

    // Writes the saves and the files that the options ask for. By default the console says how it ended.
    Exit finish(const std::optional<Ending>& ending = {});

    Driver& driver() const { return *driver_; }
    Console& console() const { return driver_->console(); }
    Timeline& timeline() const { return driver_->timeline(); }
    CartFiles& files() { return files_; }
    const RunOptions& options() const { return options_; }

private:
    // What one game reads. It is kept when an edited cart is replayed, which so finds its saves as they were.
    struct Sources {
        Sources(const RunOptions& options, SaveStore& folder, const Readings* readings);

        std::unique_ptr<CartSource> carts;
        StateCarts carried;
        SaveReader saves;
        StandardInput input;
        RecordedReadings recorded;
        ComposedStorage own;
        ComposedStorage storage{own, own, own};  // What the console reads. Online, it is the netplay's.

        void read_from(Storage& other) { storage = ComposedStorage(other, other, other); }
    };

    // What --hot remembers of a play.
    struct HotPlay {
        State last_reload;        // The state that the history has started from since then.
        InputLog earlier_inputs;  // Those that led up to it.
        // A moment just before the present, or before the failure, and the start of the history that it is
        // in.
        std::unique_ptr<Console::Snapshot> safe_moment;
        State safe_history;
        int64_t reload_on_trial_until = 0;
    };

    static std::unique_ptr<CartSource> carts_beside(const std::string& cart_path, const RunOptions& options);
    DiskCarts* disk_carts() const { return dynamic_cast<DiskCarts*>(sources_->carts.get()); }
    void read_carts_afresh();
    std::shared_ptr<const Cart> load_first_cart();
    std::string import_again(const std::string& cart_path);
    void start(std::shared_ptr<const Cart> cart, const State& state = nullptr);
    void start_as_guest(OnlineSide side);
    bool is_playing_online() const { return online_ && !online_->has_ended(); }
    void stop();
    void keep_play();
    void leave_game();
    void check_playback(const Recording& recording, bool goes_on_alone);
    Driver::Effects follow_step(Driver::Effects effects);
    void replay_with(std::shared_ptr<const Cart> cart, const InputLog& inputs);
    void carry_out(const Driver::Effects& effects);
    bool print_expressions();
    void flush_if_due();
    Ending console_ending() const;
    FileWatcher* watched_files() { return options_.watch != Watch::off ? &watcher_.files() : nullptr; }

    // session_states.cpp. With no game, a state goes on alone.
    State read_state_of(const std::shared_ptr<const Cart>& game, const std::string& path,
                        std::string_view plain) const;
    State first_state(const std::shared_ptr<const Cart>& game);
    State state_to_resume(const std::shared_ptr<const Cart>& game);
    void keep_moment();

    // session_hot.cpp
    void keep_safe_moment();
    bool has_safe_moment() const;
    std::string reload_hot();
    std::string restart_hot(std::shared_ptr<const Cart> cart, const std::string& reason);
    std::optional<InputLog> inputs_from_start() const;

    const Builtins& builtins_;
    RunOptions options_;
    std::unique_ptr<SaveStore> save_store_;
    std::optional<OutputFile> serial_output_;
    CartFiles files_;
    CartWatcher watcher_;
    FileWatcher import_sources_;
    Playback playback_;
    std::optional<RunCapture> capture_;
    std::unique_ptr<OnlinePlay> online_;  // The driver may read through it, up to its own end.
    std::shared_ptr<Sources> sources_;
    std::unique_ptr<Driver> driver_;

    std::set<uint64_t> own_states_;            // Hashes of those that this driver has saved.
    std::optional<std::string> resumed_file_;  // What --resume found, while this play follows from it.
    int64_t frames_played_ = 0;                // Since the game was opened.
    int games_left_ = 0;
    bool is_alone_ = false;  // The game came from a state, so its path is only that state's word.
    std::string news_;

    int64_t replay_length_ = 0;
    int64_t frames_when_failed_ = 0;
    std::optional<Recording> unfinished_replay_;  // One that an edited cart failed in the middle of.
    HotPlay hot_;
    bool returns_to_library_ = false;
    int64_t frames_without_game_ = 0;
    Picture shown_without_game_{};
    std::chrono::steady_clock::time_point last_flush_ = std::chrono::steady_clock::now();
};

}  // namespace mote
