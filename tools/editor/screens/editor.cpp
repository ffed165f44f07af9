#include "tools/editor/screens/editor.hpp"

#include "runtime/base/text.hpp"
#include "tools/editor/screens/update_rate.hpp"
#include "runtime/machine/display.hpp"
#include "tools/editor/screens/asset_bar.hpp"

namespace mote::editor {
namespace {

constexpr int frames_between_backups = 30;
// The screen stands still for this long if an import has locked the folder. The next backup tries again.
constexpr std::chrono::milliseconds wait_to_back_up{100};
constexpr int status_columns = 31;

std::string file_name(const std::string& path) {
    return path.substr(path.rfind('/') + 1);
}

}  // namespace

Editor::Game::Game(const Builtins& builtins, const Draft& draft)
    : storage(draft.path(), "", ""),
      console(builtins, storage, load_cart_from(draft.path(), draft.bytes())) {}

Editor::Editor(const Builtins& builtins, const std::string& path) : builtins_(builtins), desk_(path) {
    watcher_.watch(path);
    if (desk_.content().is_numbered) maps_.tile() = 1;  // Sprite 0 is an empty cell.
    note_pace();
    is_offering_backup_ = desk_.draft.adopt_backup();
    react({});
}

void Editor::react(const Input& input) {
    Ui& ui = desk_.ui;
    ui.begin(input);
    std::copy_n(desk_.content().rom.begin(), at::map, ui.machine.memory.bytes.begin());
    if (!desk_.dialog && is_offering_backup_) offer_backup();
    if (!desk_.dialog && !desk_.draft.conflict().empty()) ask_about_conflict();
    const bool has_dialog = desk_.dialog != nullptr;
    ui.is_deaf = has_dialog;
    attempt([&] { show_top_bar(); });
    attempt([&] { show_page(); });
    // One that has just opened must not take the click or key that opened it.
    ui.is_deaf = !has_dialog;
    if (desk_.dialog) show_dialog();
    show_status();
    if (!ui.is_pointer_down()) desk_.draft.commit();
    if (input.moment.typed.find(ctrl('q')) != std::string::npos) quit();
}

std::span<const int16_t> Editor::step(const Input& input) {
    if (game_) {
        const std::string leaving{'\x1b', ctrl('r'), ctrl('q')};
        if (input.moment.typed.find_first_of(leaving) == std::string::npos &&
            game_->console.status() != Status::shut_down) {
            game_->console.step(input);
            return game_->console.samples();
        }
        game_.reset();
        react({});
        if (input.moment.typed.find(ctrl('q')) != std::string::npos) quit();
        return {};
    }
    // A stroke is finished on the picture that it began on.
    if (!desk_.ui.is_pointer_down() && !watcher_.poll().empty())
        attempt([&] { keeping_places([&] { follow_file(); }); });
    react(input);
    if (desk_.notice_frames > 0) --desk_.notice_frames;
    const int64_t frame = desk_.frame++;
    if (game_ || frame % frames_between_backups == 0) back_up_or_warn();
    samples_.resize((frame + 1) * sample_rate / frames_per_second - frame * sample_rate / frames_per_second);
    desk_.jukebox.render(samples_);
    return samples_;
}

const Picture& Editor::picture() {
    if (game_) return game_->console.picture();
    render(capture_screen(desk_.ui.machine.memory), picture_);
    return picture_;
}

std::string Editor::title() const {
    return file_name(desk_.draft.path()) + (desk_.draft.is_unsaved() ? "*" : "") + " - Mote editor";
}

std::optional<std::string> Editor::finish() {
    if (is_done_ && !is_put_aside_) return std::nullopt;
    desk_.draft.commit();
    back_up();
    return desk_.draft.has_backup() ? std::optional(desk_.draft.backup_path()) : std::nullopt;
}

void Editor::show_top_bar() {
    Ui& ui = desk_.ui;
    Draft& draft = desk_.draft;
    ui.fill({0, 0, screen_side, 8}, ink::plum);
    const Kind before = kind_;
    const int count = kinds.size();
    if (ui.typed('\t')) kind_ = Kind{(static_cast<int>(kind_) + (ui.is_shifted() ? count - 1 : 1)) % count};
    for (int i = 0, x = 0; i < count; ++i) {
        const std::string name = name_of(Kind{i});
        const Rect tab = Rect::sized({x, 0}, 4 * static_cast<int>(name.size()) + 1, 7);
        if (ui.label_button(tab, name, name + " editor (tab)", kind_ == Kind{i})) kind_ = Kind{i};
        x = tab.right + 2;
    }
    if (kind_ != before) desk_.jukebox.stop();

    if (ui.button({88, 0}, Icon::undo, "undo (ctrl+z)", ctrl('z'))) travel(&Draft::undo, "nothing to undo");
    if (ui.button({96, 0}, Icon::redo, "redo (ctrl+y)", ctrl('y'))) travel(&Draft::redo, "nothing to redo");
    if (ui.button({104, 0}, Icon::save, "save (ctrl+s)", ctrl('s'), draft.is_unsaved())) save();
    if (ui.button({120, 0}, Icon::help, "help (f1)") || ui.pressed(Key::f1)) desk_.dialog = help();
    if (ui.button({112, 0}, Icon::play, "play (ctrl+r); esc comes back", ctrl('r'))) {
        desk_.jukebox.stop();
        game_.emplace(builtins_, draft);
    }
}

// Goes to what has changed, so that nothing is undone unseen.
void Editor::travel(bool (Draft::*way)(), const std::string& at_the_end) {
    const Content before = desk_.content();
    if (!(desk_.draft.*way)()) return desk_.tell(at_the_end);
    desk_.notice_frames = 0;
    if (const std::optional<Place> place = desk_.content().first_change(before)) {
        if (kind_ != place->kind) desk_.jukebox.stop();
        kind_ = place->kind;
        desk_.chosen(kind_) = place->index;
    }
}

// The file may put the assets in another order.
void Editor::keeping_places(const std::function<void()>& action) {
    std::array<std::vector<std::string>, kinds.size()> before;
    for (const Kind kind : kinds) before[static_cast<int>(kind)] = desk_.content().names(kind);
    action();
    const auto follow = [&](Kind kind, int& index) {
        const std::vector<std::string>& names = before[static_cast<int>(kind)];
        if (index >= 0 && index < std::ssize(names))
            index = desk_.content().find(kind, names[index]).value_or(index);
    };
    for (const Kind kind : kinds) follow(kind, desk_.chosen(kind));
    follow(Kind::sprite, maps_.tile());
}

void Editor::show_page() {
    if (!show_asset_bar(desk_, kind_)) return;
    switch (kind_) {
        case Kind::sprite: return sprites_.show(desk_);
        case Kind::map: return maps_.show(desk_);
        case Kind::sound: return sounds_.show(desk_);
        case Kind::music: return music_.show(desk_);
    }
}

void Editor::show_dialog() {
    desk_.ui.hint.clear();
    attempt([&] {
        if (desk_.dialog(desk_.ui)) desk_.dialog = nullptr;
    });
}

void Editor::show_status() {
    Ui& ui = desk_.ui;
    const bool is_notice = desk_.notice_frames > 0;
    const std::string text =
        is_notice ? desk_.notice.substr(0, 8 * status_columns) : ui.hint.substr(0, status_columns);
    const int height = ui.paragraph(text.empty() ? " " : text, {screen_side, 0}, status_columns, ink::white);
    ui.fill({0, screen_side - height - 1, screen_side, screen_side}, is_notice ? ink::yellow : ink::plum);
    ui.paragraph(text, {2, screen_side - height}, status_columns, is_notice ? ink::black : ink::white);
}

// Each editor that was open on the cart may have left some work. Once one's is restored, the rest waits for
// the next start, when it is merged with what has been saved.
void Editor::offer_backup() {
    const auto restore = [this] {
        desk_.draft.restore_backup();
        is_offering_backup_ = false;
        if (Backup(desk_.draft.path()).adopt())
            desk_.tell("another editor left work too; it is offered at the next start");
    };
    const auto discard = [this] {
        desk_.draft.drop_backup();
        is_offering_backup_ = desk_.draft.adopt_backup();
    };
    desk_.dialog = question("there is unsaved work from the last time this cart was edited.",
                            {{"restore it", restore}, {"discard it", discard}});
}

void Editor::ask_about_conflict() {
    desk_.notice_frames = 0;
    const auto settle = [this](Side side) {
        return [this, side] { keeping_places([&] { desk_.draft.settle(side); }); };
    };
    desk_.dialog =
        question(desk_.draft.conflict().substr(0, 80) + " changed both here and in the file. which stays?",
                 {{"mine", settle(Side::mine)}, {"the file's", settle(Side::theirs)}});
}

void Editor::follow_file() {
    const Content before = desk_.content();
    const bool was_conflict = !desk_.draft.conflict().empty();
    const bool has_changed = desk_.draft.follow_file();
    if (desk_.draft.is_gone()) desk_.tell("the file has been deleted; ctrl+s writes it again");
    note_pace();  // It may be a module that has changed.
    if (!has_changed) return;
    const bool is_conflict = !desk_.draft.conflict().empty();
    // What a dialog is about may have gone.
    if (!is_offering_backup_ && (was_conflict || is_conflict || desk_.content() != before))
        desk_.dialog = nullptr;
    if (!is_conflict) desk_.tell("took up changes to the file");
}

// A sprite's ticks are updates, of which the cart has 30 or 60 a second.
void Editor::note_pace() {
    const Draft& draft = desk_.draft;
    desk_.frames_per_update =
        find_update_rate(builtins_, draft.path(), draft.bytes(), &watcher_) == 60 ? 1 : 2;
}

// An earlier backup is left alone until the user has said what becomes of it.
void Editor::back_up() {
    if (!is_offering_backup_) desk_.draft.back_up();
}

// It goes on trying, but says so only once.
void Editor::back_up_or_warn() {
    try {
        if (!is_offering_backup_) desk_.draft.back_up(wait_to_back_up);
        has_warned_ = false;
    } catch (const std::runtime_error& error) {
        if (!std::exchange(has_warned_, true)) tell_of(error);
    }
}

bool Editor::save() {
    bool is_saved = false;
    keeping_places([&] { is_saved = desk_.draft.save(); });
    if (is_saved) desk_.tell("saved " + file_name(desk_.draft.path()));
    return is_saved;
}

void Editor::quit() {
    if (is_offering_backup_) {
        is_done_ = is_put_aside_ = true;
        return;
    }
    is_done_ = !desk_.draft.is_unsaved();
    if (is_done_) {
        attempt([&] { back_up(); });
        return;
    }
    const auto discard = [this] {
        desk_.draft.drop_backup();
        is_done_ = true;
    };
    const auto put_aside = [this] {
        desk_.draft.commit();
        back_up();
        is_done_ = is_put_aside_ = true;
    };
    desk_.dialog = question("there is unsaved work.", {{"save and quit", [this] { is_done_ = save(); }},
                                                       {"discard it and quit", discard},
                                                       {"put it aside and quit", put_aside},
                                                       {"keep editing"}});
}

void Editor::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::runtime_error& error) {
        tell_of(error);
    }
}

void Editor::tell_of(const std::runtime_error& error) {
    const std::string& path = desk_.draft.path();
    desk_.tell(replace_all(error.what(), path, file_name(path)));
}

}  // namespace mote::editor
