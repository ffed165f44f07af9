#include "tools/editor/screens/music_page.hpp"

#include "runtime/base/limits.hpp"

namespace mote::editor {
namespace {

constexpr int rows = 11;
constexpr int row_height = 8;
constexpr Rect table = Rect::sized({0, 33}, screen_side, rows* row_height);
constexpr int first_column = 16;
constexpr int column_width = 26;

// A named song has one loop or none, so marking either end moves it.
void set_loop(std::vector<PatternData>& patterns, int row, bool is_start) {
    const auto find = [&](bool PatternData::* mark, int otherwise) {
        const auto found = std::ranges::find(patterns, true, mark);
        return found == patterns.end() ? otherwise : static_cast<int>(found - patterns.begin());
    };
    const bool is_cleared = is_start ? patterns[row].loop_start : patterns[row].loop_back;
    const int start = is_start ? row : std::min(row, find(&PatternData::loop_start, 0));
    const int end =
        is_start ? std::max(row, find(&PatternData::loop_back, static_cast<int>(patterns.size()) - 1)) : row;
    for (int i = 0; i < std::ssize(patterns); ++i) {
        patterns[i].loop_start = !is_cleared && i == start;
        patterns[i].loop_back = !is_cleared && i == end;
    }
}

// Names often share their start, as in "theme_bass", so a long one keeps some of its last word.
std::string shortened(const std::string& name) {
    const size_t last_word = name.rfind('_');
    return name.size() <= 6 || last_word == name.npos || last_word < 3
               ? name
               : name.substr(0, 3) + name.substr(last_word, 3);
}

}  // namespace

void MusicPage::show(EditorContext& context) {
    Ui& ui = context.ui;
    const int song = context.chosen(Kind::music);
    const std::vector<PatternData> before = context.content().patterns(song);
    std::vector<PatternData> patterns = before;
    const auto count = [&] { return static_cast<int>(patterns.size()); };
    const int old_row = cursor_.y;
    cursor_ = {std::clamp(cursor_.x + ui.arrows().x, 0, channel_count - 1),
               std::clamp(cursor_.y + ui.arrows().y, 0, count() - 1)};
    show_buttons(context, patterns);
    if (cursor_.y != old_row) first_ = std::clamp(first_, cursor_.y - rows + 1, cursor_.y);
    first_ = std::clamp(first_ - ui.wheel(table), 0, std::max(0, count() - rows));

    ui.fill(table, ink::black);
    for (int channel = 0; channel < channel_count; ++channel)
        ui.text("ch " + std::to_string(channel), {first_column + 1 + channel * column_width, 27},
                ink::lavender);
    for (int row = first_; row < std::min(count(), first_ + rows); ++row) show_row(context, patterns, row);

    int& sound = patterns[cursor_.y].sounds[cursor_.x];
    if (ui.pressed(Key::erase) || ui.typed('\b')) sound = Voice::idle;
    if (ui.typed('\r')) choose_sound(context, sound);
    if (patterns != before) context.draft.edit().set_patterns(song, patterns);
}

void MusicPage::show_buttons(EditorContext& context, std::vector<PatternData>& patterns) {
    Ui& ui = context.ui;
    int& row = cursor_.y;
    const bool is_playing = context.sound_preview.pattern() >= 0;
    if (ui.button({1, 17}, is_playing ? Icon::stop : Icon::play, "play from here, stop (space)", ' '))
        is_playing ? context.sound_preview.stop()
                   : context.sound_preview.play_music(context.chosen(Kind::music), row);

    const int move = ui.button({21, 17}, Icon::right, "move the pattern later (>)", '>') -
                     ui.button({13, 17}, Icon::left, "move the pattern earlier (<)", '<');
    if (move != 0 && row + move >= 0 && row + move < std::ssize(patterns)) {
        std::swap(patterns[row].sounds, patterns[row + move].sounds);
        row += move;
    }
    if (context.content().is_numbered) {
        if (ui.label_button({33, 17, 50, 24}, "stop", "end after this pattern", patterns[row].stop))
            patterns[row].stop = !patterns[row].stop;
        return;
    }
    if (ui.button({33, 17}, Icon::add, "new pattern, as this one (n)", 'n') &&
        limit::song_patterns.allows(patterns.size() + 1)) {
        const PatternData copy{.sounds = patterns[row].sounds, .loop_back = patterns[row].loop_back};
        patterns[row].loop_back = false;
        patterns.insert(patterns.begin() + ++row, copy);
    }
    if (ui.button({41, 17}, Icon::remove, "delete the pattern") && patterns.size() > 1) {
        const PatternData gone = patterns[row];
        patterns.erase(patterns.begin() + row);
        if (gone.loop_start && !gone.loop_back && row < std::ssize(patterns)) patterns[row].loop_start = true;
        if (gone.loop_back && !gone.loop_start && row > 0) patterns[row - 1].loop_back = true;
        row = std::min(row, static_cast<int>(patterns.size()) - 1);
    }
}

void MusicPage::show_row(EditorContext& context, std::vector<PatternData>& patterns, int row) {
    Ui& ui = context.ui;
    PatternData& pattern = patterns[row];
    const int top = table.top + (row - first_) * row_height;
    if (row == context.sound_preview.pattern()) ui.fill({0, top, screen_side, top + 7}, ink::plum);
    const Rect number{0, top, 9, top + row_height};
    ui.text(std::to_string(row % 100), {1, top + 1}, pattern.stop ? ink::red : ink::lavender);
    ui.hover(number, "pattern " + std::to_string(row));
    if (ui.clicked(number)) cursor_.y = row;

    for (const bool is_start : {true, false}) {
        bool& mark = is_start ? pattern.loop_start : pattern.loop_back;
        const Rect area = Rect::sized({is_start ? 9 : 121, top}, 7, row_height);
        const bool is_over =
            ui.hover(area, is_start ? "the loop starts here" : "the loop goes back from here");
        ui.icon(is_start ? Icon::loop_start : Icon::loop_back, area.corner() + Point{1, 1},
                mark      ? ink::green
                : is_over ? ink::yellow
                          : ink::navy);
        if (ui.clicked(area) && context.content().is_numbered) mark = !mark;
        if (ui.clicked(area) && !context.content().is_numbered) set_loop(patterns, row, is_start);
    }

    const std::vector<std::string> names = context.content().names(Kind::sound);
    for (int channel = 0; channel < channel_count; ++channel) {
        int& sound = pattern.sounds[channel];
        const Rect cell = Rect::sized({first_column + channel * column_width, top}, column_width - 1, 7);
        if (ui.label_button(cell, sound < 0 ? "." : shortened(names[sound]),
                            sound < 0 ? "choose a sound" : names[sound], cursor_ == Point{channel, row})) {
            cursor_ = {channel, row};
            choose_sound(context, sound);
        }
        if (ui.clicked(cell, right_button)) sound = Voice::idle;
    }
}

void MusicPage::choose_sound(EditorContext& context, int current) const {
    std::vector<std::string> names = context.content().names(Kind::sound);
    names.resize(names.size() - context.content().sample_names.size());
    names.insert(names.begin(), "(silence)");
    context.dialog = menu(std::move(names), current + 1, [&context, cell = cursor_](int item) {
        const int song = context.chosen(Kind::music);
        std::vector<PatternData> patterns = context.content().patterns(song);
        patterns[cell.y].sounds[cell.x] = item - 1;
        context.draft.edit().set_patterns(song, patterns);
        if (item > 0 && context.sound_preview.pattern() < 0) context.sound_preview.play_sound(item - 1);
    });
}

HelpLines music_help() {
    return {{"", "music"},
            {"space", "play from this row"},
            {"enter", "choose a sound"},
            {"del right", "silence"},
            {"n", "new pattern"}};
}

}  // namespace mote::editor
