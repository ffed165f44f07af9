#include "runtime/hosts/play/state_controls.hpp"

#include <utility>

#include "runtime/base/file_names.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/run/open_state.hpp"
#include "runtime/session/run/state_files.hpp"

namespace mote {
namespace {

// The screen has no room for a path, so the whole message goes to standard error.
std::string notice_of(const std::string& what, const std::exception& error) {
    const std::string_view message = error.what();
    write_error(message);
    const size_t end_of_path = message.find(": ");
    return what + ": " + std::string(message.substr(end_of_path == message.npos ? 0 : end_of_path + 2));
}

}  // namespace

void StateControls::write(const std::string& slot) {
    auto slots = session_.slots();
    if (!slots) return;
    Undo undo{Undoes::save, session_.games_left(), slot, slots->read(slot)};
    slots->write(slot, pack_state(session_.save_state()));
    undo_ = std::move(undo);
}

std::string StateControls::save(const std::string& slot) try {
    write(slot);
    return "saved in slot " + slot;
} catch (const std::runtime_error& error) {
    return notice_of("not saved", error);
}

std::string StateControls::quick_save() try {
    session_.timeline().quick_save();
    has_snapshot_ = true;
    write(slot::quick);
    return "quick saved";
} catch (const std::runtime_error& error) {
    return notice_of("quick saved for this run only", error);
}

StateControls::Undo StateControls::undo_of_load() try {
    if (!session_.has_game()) return {};
    return {Undoes::load, session_.games_left(), "", session_.save_state()};
} catch (const StateError&) {
    return {};  // The present is too large for a state, which is no reason not to load.
}

std::string StateControls::load(const std::string& slot) try {
    const auto slots = session_.slots();
    if (!slots || !slots->age_of(slot)) return "nothing to load: f7 saves";
    const std::string path = slots->path_of(slot);
    const Session::State state = session_.read_own_state(path, read_state_file(path));
    undo_ = undo_of_load();
    slot == slot::quick ? session_.go_back_to(state) : session_.go_on_from(state);
    return "loaded: ctrl+u undoes";
} catch (const std::runtime_error& error) {
    return notice_of("not loaded", error);
}

// A snapshot of this run keeps the play's past, for rewinding and for its recording.
std::string StateControls::quick_load() {
    Undo undo = undo_of_load();
    if (!has_snapshot_ || !session_.timeline().quick_load()) return load(slot::quick);
    undo_ = std::move(undo);
    return "quick loaded";
}

std::string StateControls::open(const std::string& path) {
    const std::string plain = read_state_file(path);
    Session::State state;
    try {
        state = session_.read_own_state(path, plain);
    } catch (const FileError&) {
        session_.open_alone(path);
        return "opened " + without_folder(path);
    }
    undo_ = undo_of_load();
    session_.go_on_from(state);
    return "loaded: ctrl+u undoes";
}

std::string StateControls::undo() try {
    const Undoes kind = undoes();
    if (kind == Undoes::nothing) return "nothing to undo";
    if (kind == Undoes::load) {
        session_.go_back_to(session_.read_own_state("undo", undo_.state.value_or("")));
    } else if (auto slots = session_.slots()) {
        slots->write(undo_.slot, undo_.state);
        if (undo_.slot == slot::quick) has_snapshot_ = false;
    }
    undo_ = {};
    return kind == Undoes::load ? "the load is undone" : "the save is undone";
} catch (const std::runtime_error& error) {
    return notice_of("not undone", error);
}

}  // namespace mote
