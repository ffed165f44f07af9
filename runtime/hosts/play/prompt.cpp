#include "runtime/hosts/play/prompt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/hosts/menu/overlay.hpp"
#include "runtime/machine/font.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

constexpr size_t prompt_columns = 31;
constexpr size_t longest_line = 4000;
constexpr size_t most_rows_kept = 2000;
constexpr int most_rows_shown = 19;
constexpr int line_top = 120;

}  // namespace

void Prompt::open() {
    session_.catch_up();
    is_open_ = true;
    scrolled_ = 0;
    rows_.clear();
    line_.clear();
    cursor_ = 0;
    recalled_ = history_.size();
}

// After a failure, the locals of the call that failed are in reach.
Scope Prompt::scope() const {
    const Console& console = session_.console();
    return {console.state().menu.calling_slot != 0 ? Script::Task::side : Script::Task::main, 0};
}

void Prompt::handle(const KeyEvent& event) {
    if (event.action == KeyEvent::Action::release) return;
    switch (event.key) {
        case Key::left: cursor_ -= cursor_ > 0 ? 1 : 0; break;
        case Key::right: cursor_ = std::min(cursor_ + 1, line_.size()); break;
        case Key::home: cursor_ = 0; break;
        case Key::end: cursor_ = line_.size(); break;
        case Key::erase: line_.erase(cursor_, 1); break;
        case Key::up: recall(-1); break;
        case Key::down: recall(1); break;
        case Key::page_up: scroll(most_rows_shown - 1); break;
        case Key::page_down: scroll(1 - most_rows_shown); break;
        default: break;
    }
}

void Prompt::feed(const Input& input) {
    scroll(3 * input.moment.wheel);
    for (const uint8_t code : input.moment.typed) {
        // Shift with a letter gives the console a glyph, but here it is a capital.
        const bool is_shifted = code >= first_wide_glyph && code < first_wide_glyph + 26;
        if (is_open_) type(static_cast<char>(is_shifted ? 'A' + code - first_wide_glyph : code));
    }
    for (const char code : input.moment.pasted) type(static_cast<uint8_t>(code) < first_glyph ? ' ' : code);
}

void Prompt::type(char code) {
    if (code == '\x1b' || (code == '\r' && line_.empty())) return close();
    if (code == '\r') return enter();
    if (code == '\t') return complete_name();
    if (code == '\b' && cursor_ > 0) line_.erase(--cursor_, 1);
    if (code != '\b' && line_.size() < longest_line) line_.insert(cursor_++, 1, code);
}

void Prompt::recall(int way) {
    if (way < 0 ? recalled_ == 0 : recalled_ == history_.size()) return;
    recalled_ += way;
    line_ = recalled_ < history_.size() ? history_[recalled_] : "";
    cursor_ = line_.size();
}

void Prompt::enter() {
    const std::string code = to_utf8(line_);
    std::erase(history_, line_);
    history_.push_back(std::exchange(line_, {}));
    recalled_ = history_.size();
    cursor_ = 0;

    Trial trial(session_.console());
    Answer answer = answer_line(session_.console(), code, scope(), prompt_columns);
    try {
        if (answer.has_changed_game) session_.driver().start_new_history();
        trial.keep_changes();
        for (const Event& event : answer.events) session_.files().carry_out(event);
    } catch (const StateError& error) {
        answer = {.text = error.what(), .is_error = true};
    }
    const size_t rows_before = rows_.size();
    show("> " + code, colour::lavender);
    show(answer.output, colour::silver);
    show(answer.text, answer.is_error ? colour::pink : colour::white);
    if (answer.has_changed_game) show("the game is changed", colour::green);
    scroll(static_cast<int>(rows_.size() - std::min(rows_before, rows_.size())) -
           most_rows_shown);  // To the start of a long answer.
    // There it can be copied.
    write_error(fmt::format("> {}\n{}{}", code, answer.output, answer.text));
}

void Prompt::complete_name() {
    const std::string before = to_utf8(line_.substr(0, cursor_));
    const Completions found = complete(session_.console(), before, scope());
    if (found.names.empty()) return;
    const std::string &first = found.names.front(), &last = found.names.back();
    const size_t typed = before.size() - found.start;
    const size_t shared = std::ranges::mismatch(first, last).in1 - first.begin();
    std::string more = first.substr(typed, shared - typed);
    more.resize(find_invalid_utf8(more).value_or(more.size()));
    for (const char code : to_p8scii(more)) type(code);
    if (more.empty() && found.names.size() > 1)
        show(fmt::format("{}", fmt::join(found.names, " ")), colour::blue);
}

void Prompt::show(std::string_view utf8, uint8_t shade) {
    scrolled_ = 0;
    const std::string text = to_p8scii(trim_end(utf8.substr(0, most_rows_kept * prompt_columns / 2)));
    for (std::string_view rest : split_at(text, '\n')) {
        while (!rest.empty()) {
            size_t fits = std::min(rest.size(), prompt_columns);
            while (text_width(rest.substr(0, fits)) > static_cast<int>(prompt_columns) * glyph_width) --fits;
            if (const size_t space = rest.rfind(' ', fits);
                fits < rest.size() && space != rest.npos && space > fits / 2)
                fits = space + 1;
            rows_.push_back({std::string(rest.substr(0, fits)), shade});
            rest.remove_prefix(fits);
        }
    }
    while (rows_.size() > most_rows_kept) rows_.pop_front();
}

void Prompt::scroll(int rows) {
    scrolled_ =
        std::clamp(scrolled_ + rows, 0, std::max(0, static_cast<int>(rows_.size()) - most_rows_shown));
}

int Prompt::top() const {
    return line_top - 3 - std::clamp(static_cast<int>(rows_.size()), 1, most_rows_shown) * glyph_height;
}

void Prompt::draw(Picture& picture, std::string_view hint) const {
    const int count = std::min(static_cast<int>(rows_.size()), most_rows_shown);
    const int top = this->top() + 1;
    fill_area(picture, {0, top - 1, screen_side, top}, colour::lavender);
    fill_area(picture, {0, top, screen_side, line_top}, colour::night);
    if (rows_.empty()) draw_text(picture, one_line(hint, prompt_columns), {2, top + 2}, colour::lavender);
    for (int row = 0; row < count; ++row) {
        const Row& shown = rows_[rows_.size() - scrolled_ - count + row];
        draw_text(picture, shown.text, {2, top + 2 + row * glyph_height}, shown.shade);
    }
    if (scrolled_ > 0) draw_icon(picture, "#####|.###|..#", {screen_side - 6, line_top - 4}, colour::pink);

    fill_area(picture, {0, line_top, screen_side, screen_side}, colour::black);
    constexpr int left = 8;
    const int cursor = left + text_width(line_.substr(0, cursor_));
    const int shift = std::max(0, cursor + 2 * glyph_width - screen_side);
    fill_area(picture, Rect::sized({cursor - shift - 1, line_top + 1}, glyph_width + 1, glyph_height + 1),
              colour::red);
    draw_text(picture, line_, {left - shift, line_top + 2}, colour::white);
    fill_area(picture, {0, line_top, left - 1, screen_side}, colour::black);
    draw_text(picture, ">", {2, line_top + 2}, colour::yellow);
}

}  // namespace mote
