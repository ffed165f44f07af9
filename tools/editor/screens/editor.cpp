#include "tools/editor/screens/editor.hpp"

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/machine/font.hpp"
#include "runtime/session/run/print_effects.hpp"
#include "tools/editor/screens/asset_bar.hpp"
#include "tools/editor/screens/update_rate.hpp"

namespace mote::editor {
namespace {

constexpr int frames_between_backups = 30;
// An editor that is left alone for this long stops drawing, or a moving sprite would keep the computer busy.
constexpr int frames_before_rest = 15 * frames_per_second;
// The screen stands still for this long if an import has locked the folder. The next backup tries again.
constexpr std::chrono::milliseconds wait_to_back_up{100};

}  // namespace

Editor::Preview::Preview(const Builtins& builtins, const Draft& draft, const Settings& settings)
    : carts(draft.path(), ""),
      driver(builtins, storage, load_cart_from(draft.path(), draft.bytes()), {.settings = settings}) {}

Editor::Editor(const Builtins& builtins, const std::string& path, std::function<Settings()> preview_settings)
    : builtins_(builtins), context_(path), preview_settings_(std::move(preview_settings)) {
    watcher_.watch(path);
    note_pace();
    is_offering_backup_ = context_.draft.adopt_backup();
    react({});
}

void Editor::react(const Input& input) {
    Ui& ui = context_.ui;
    if (ui.is_stirred_by(input)) quiet_frames_ = 0;
    ui.begin(input);
    if (!context_.dialog && is_offering_backup_) offer_backup();
    if (!context_.dialog && !context_.draft.conflict().empty()) ask_about_conflict();
    const bool has_dialog = context_.dialog != nullptr;
    ui.ignores_input = has_dialog;
    attempt([&] { show_top_bar(); });
    attempt([&] { show_page(); });
    // A dialog that has just opened must not take the click or key that opened it.
    ui.ignores_input = !has_dialog;
    if (context_.dialog) show_dialog();
    show_status();
    if (!ui.is_pointer_down()) context_.draft.commit();
    if (input.moment.typed.find(ctrl('q')) != std::string::npos) quit();
}

std::span<const int16_t> Editor::step(const Input& input) {
    if (preview_) {
        const std::string leaving{'\x1b', ctrl('r'), ctrl('q')};
        if (input.moment.typed.find_first_of(leaving) == std::string::npos &&
            preview_->driver.console().status() != Status::shut_down) {
            print_effects(preview_->driver.step(input));
            return preview_->driver.console().samples();
        }
        preview_.reset();
        react({});
        if (input.moment.typed.find(ctrl('q')) != std::string::npos) quit();
        return {};
    }
    // Changes to the file wait until the mouse is up, so that a stroke ends on the picture that it began on.
    if (!context_.ui.is_pointer_down() && !watcher_.poll().empty())
        attempt([&] { keeping_places([&] { follow_file(); }); });
    if (quiet_frames_ < frames_before_rest || context_.ui.is_stirred_by(input)) react(input);
    const bool is_busy = context_.notice_frames > 0 || context_.sound_preview.pattern() >= 0 ||
                         context_.sound_preview.note() >= 0;
    quiet_frames_ = is_busy ? 0 : std::min(quiet_frames_ + 1, frames_before_rest);
    if (context_.notice_frames > 0) --context_.notice_frames;
    const int64_t frame = context_.frame++;
    if (preview_ || frame % frames_between_backups == 0) back_up_or_warn();
    samples_.resize(samples_before(frame + 1) - samples_before(frame));
    context_.sound_preview.render(samples_);
    return samples_;
}

void Editor::resize(Point size) {
    if (context_.ui.bounds() == Rect{0, 0, size.x, size.y}) return;
    context_.ui.resize(size);
    quiet_frames_ = 0;
    if (!preview_) react({.held = context_.ui.all_held()});
}

const Picture& Editor::picture() {
    static constexpr Picture black{};
    return preview_ ? preview_->driver.console().picture() : black;
}

std::string Editor::title() const {
    return without_folder(context_.draft.path()) + (context_.draft.is_unsaved() ? "*" : "") +
           " - Mote editor";
}

std::optional<std::string> Editor::finish() {
    if (is_done_ && !is_put_aside_) return std::nullopt;
    context_.draft.commit();
    back_up();
    return context_.draft.has_backup() ? std::optional(context_.draft.backup_path()) : std::nullopt;
}

void Editor::show_top_bar() {
    Ui& ui = context_.ui;
    Draft& draft = context_.draft;
    const int right = ui.bounds().right;
    ui.fill({0, 0, right, 8}, ink::plum);
    const Kind before = kind_;
    const int count = kinds.size();
    if (ui.typed('\t')) kind_ = Kind{(static_cast<int>(kind_) + (ui.is_shifted() ? count - 1 : 1)) % count};
    for (int i = 0, x = 0; i < count; ++i) {
        const std::string name = name_of(Kind{i});
        const Rect tab = Rect::sized({x, 0}, 4 * static_cast<int>(name.size()) + 1, 7);
        if (ui.label_button(tab, name, name + " editor (tab)", kind_ == Kind{i})) kind_ = Kind{i};
        x = tab.right + 2;
    }
    // A song goes on playing while its sounds are edited.
    const bool keeps_music = context_.sound_preview.is_playing_music() && kind_ >= Kind::sound;
    if (kind_ != before && !keeps_music) context_.sound_preview.stop();

    if (ui.button({right - 40, 0}, Icon::undo, "undo (ctrl+z)", ctrl('z')))
        travel(&Draft::undo, "nothing to undo");
    if (ui.button({right - 32, 0}, Icon::redo, "redo (ctrl+y)", ctrl('y')))
        travel(&Draft::redo, "nothing to redo");
    if (ui.button({right - 24, 0}, Icon::save, "save (ctrl+s)", ctrl('s'), draft.is_unsaved())) save();
    if (ui.button({right - 8, 0}, Icon::help, "help (f1)") || ui.pressed(Key::f1))
        context_.dialog = help({drawing_help(), sprite_help(), map_help(), sound_help(), music_help()});
    if (ui.button({right - 16, 0}, Icon::play, "play (ctrl+r); esc comes back", ctrl('r'))) {
        context_.sound_preview.stop();
        preview_.emplace(builtins_, draft, preview_settings_());
    }
}

// Undoes or redoes a step, and shows the asset that changed, so that nothing is undone unseen.
void Editor::travel(bool (Draft::*way)(), const std::string& at_the_end) {
    const Content before = context_.content();
    if (!(context_.draft.*way)()) return context_.tell(at_the_end);
    context_.notice_frames = 0;
    if (kind_ == Kind::music && music_.reveal_change(context_, before)) return;
    if (const std::optional<Place> place = context_.content().first_change(before)) {
        if (kind_ != place->kind) context_.sound_preview.stop();
        kind_ = place->kind;
        context_.chosen(kind_) = place->index;
        const std::vector<TileMap>& maps = context_.content().assets.maps;
        if (kind_ == Kind::map && place->index < std::ssize(maps)) maps_.reveal(maps[place->index]);
    }
}

// Runs `action`, which may reorder the assets, and keeps the same ones selected by name.
void Editor::keeping_places(const std::function<void()>& action) {
    std::array<std::vector<std::string>, kinds.size()> before;
    for (const Kind kind : kinds) before[static_cast<int>(kind)] = context_.content().names(kind);
    action();
    const auto follow = [&](Kind kind, int& index) {
        const std::vector<std::string>& names = before[static_cast<int>(kind)];
        if (index >= 0 && index < std::ssize(names))
            index = context_.content().find(kind, names[index]).value_or(index);
    };
    for (const Kind kind : kinds) follow(kind, context_.chosen(kind));
}

void Editor::show_page() {
    if (!show_asset_bar(context_, kind_)) {
        if (kind_ == Kind::sound) sounds_.forget_sound();
        if (kind_ == Kind::music) music_.forget_song();
        return;
    }
    switch (kind_) {
        case Kind::sprite: return sprites_.show(context_);
        case Kind::map: return maps_.show(context_);
        case Kind::sound: return sounds_.show(context_);
        case Kind::music: return music_.show(context_);
    }
}

void Editor::show_dialog() {
    context_.ui.hint.clear();
    attempt([&] {
        if (context_.dialog(context_.ui)) context_.dialog = nullptr;
    });
}

void Editor::show_status() {
    Ui& ui = context_.ui;
    const bool is_notice = context_.notice_frames > 0;
    const Rect area = ui.bounds();
    const int columns = area.right / glyph_width - 1;
    const std::string text = is_notice ? context_.notice.substr(0, 8 * columns) : ui.hint.substr(0, columns);
    const int top = area.bottom - std::max(glyph_height, Ui::paragraph_height(text, columns));
    ui.fill({0, top - 1, area.right, area.bottom}, is_notice ? ink::yellow : ink::plum);
    ui.paragraph(text, {2, top}, columns, is_notice ? ink::black : ink::white);
}

// Each editor that was open on the cart may have left some work. Once one's is restored, the rest waits for
// the next start, when it is merged with what has been saved.
void Editor::offer_backup() {
    const auto restore = [this] {
        context_.draft.restore_backup();
        is_offering_backup_ = false;
        if (Backup(context_.draft.path()).adopt())
            context_.tell("another editor left work too; it is offered at the next start");
    };
    const auto discard = [this] {
        context_.draft.drop_backup();
        is_offering_backup_ = context_.draft.adopt_backup();
    };
    context_.dialog = question("there is unsaved work from the last time this cart was edited.",
                               {{"restore it", restore}, {"discard it", discard}});
}

void Editor::ask_about_conflict() {
    context_.notice_frames = 0;
    const auto settle = [this](Side side) {
        return [this, side] { keeping_places([&] { context_.draft.settle(side); }); };
    };
    context_.dialog =
        question(context_.draft.conflict().substr(0, 80) + " changed both here and in the file. which stays?",
                 {{"mine", settle(Side::mine)}, {"the file's", settle(Side::theirs)}});
}

void Editor::follow_file() {
    quiet_frames_ = 0;
    const Content before = context_.content();
    const bool was_conflict = !context_.draft.conflict().empty();
    const bool has_changed = context_.draft.follow_file();
    if (context_.draft.is_gone()) context_.tell("the file has been deleted; ctrl+s writes it again");
    note_pace();  // The change may be to a module, which can alter the update rate too.
    if (!has_changed) return;
    const bool is_conflict = !context_.draft.conflict().empty();
    // Close any dialog, since the asset that it is about may have gone.
    if (!is_offering_backup_ && (was_conflict || is_conflict || context_.content() != before))
        context_.dialog = nullptr;
    if (!is_conflict) context_.tell("took up changes to the file");
}

// A sprite's ticks are updates, of which the cart has 30 or 60 a second.
void Editor::note_pace() {
    const Draft& draft = context_.draft;
    context_.frames_per_update =
        find_update_rate(builtins_, draft.path(), draft.bytes(), &watcher_) == 60 ? 1 : 2;
}

// An earlier backup is left alone until the user has said what becomes of it.
void Editor::back_up() {
    if (!is_offering_backup_) context_.draft.back_up();
}

// A backup that fails is tried again and again, but the user is warned only once.
void Editor::back_up_or_warn() {
    try {
        if (!is_offering_backup_) context_.draft.back_up(wait_to_back_up);
        has_warned_ = false;
    } catch (const std::runtime_error& error) {
        if (!std::exchange(has_warned_, true)) tell_of(error);
    }
}

bool Editor::save() {
    bool is_saved = false;
    keeping_places([&] { is_saved = context_.draft.save(); });
    if (is_saved) context_.tell("saved " + without_folder(context_.draft.path()));
    return is_saved;
}

void Editor::quit() {
    if (is_offering_backup_) {
        is_done_ = is_put_aside_ = true;
        return;
    }
    is_done_ = !context_.draft.is_unsaved();
    if (is_done_) {
        attempt([&] { back_up(); });
        return;
    }
    const auto discard = [this] {
        context_.draft.drop_backup();
        is_done_ = true;
    };
    const auto put_aside = [this] {
        context_.draft.commit();
        back_up();
        is_done_ = is_put_aside_ = true;
    };
    context_.dialog = question("there is unsaved work.", {{"save and quit", [this] { is_done_ = save(); }},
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
    const std::string& path = context_.draft.path();
    context_.tell(replace_all(error.what(), path, without_folder(path)));
}

}  // namespace mote::editor
