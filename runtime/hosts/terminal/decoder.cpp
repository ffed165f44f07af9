#include "runtime/hosts/terminal/decoder.hpp"

#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/hosts/terminal/key_codes.hpp"

namespace mote {
namespace {

constexpr char escape = '\x1b';
constexpr size_t longest_parameters = 256;
constexpr size_t longest_paste = 1 << 20;

// The numbers of an escape sequence, such as "97:65;2:3". Semicolons separate fields, and colons separate the
// parts of a field.
class Parameters {
public:
    explicit Parameters(std::string_view text) {
        constexpr int too_large = 1 << 24;
        for (const char byte : text) {
            int& number = fields_.back().back();
            if (byte >= '0' && byte <= '9') number = std::min(number * 10 + byte - '0', too_large);
            if (byte == ':') fields_.back().push_back(0);
            if (byte == ';') fields_.push_back({0});
        }
    }

    // What is left out is 0.
    int at(size_t field, size_t part = 0) const {
        return field < fields_.size() && part < fields_[field].size() ? fields_[field][part] : 0;
    }

private:
    std::vector<std::vector<int>> fields_{{0}};
};

bool can_type(const KeyEvent& event) {
    return !event.alt && !event.command && event.action != KeyEvent::Action::release;
}

message::Stroke plain_stroke(char32_t character, bool has_alt) {
    message::Stroke stroke{key_typing(character)};
    stroke.event.alt = has_alt;
    if (!can_type(stroke.event)) return stroke;
    stroke.text = control_character(stroke.event.key);
    if (is_printable(static_cast<int>(character))) append_character(stroke.text, character);
    return stroke;
}

KeyEvent modified(Key key, const Parameters& parameters) {
    using enum KeyEvent::Action;
    constexpr int shift = 1, alt = 2, control = 4, super = 8;
    const int modifiers = std::max(0, parameters.at(1) - 1);
    const int kind = parameters.at(1, 1);
    const KeyEvent::Action going_down = kind == 2 ? repeat : press;
    return {.key = key,
            .action = kind == 3 ? release : going_down,
            .shift = (modifiers & shift) != 0,
            .alt = (modifiers & (alt | super)) != 0,  // Command+C must not interrupt.
            .command = (modifiers & control) != 0};
}

// The fields are code:shifted:place ; modifiers:kind ; text.
message::Stroke kitty_stroke(const Parameters& parameters) {
    const int code = parameters.at(0);
    const int place = parameters.at(0, 2) != 0 ? parameters.at(0, 2) : code;
    message::Stroke stroke{modified(key_numbered(place), parameters)};
    stroke.event.symbol = code < 0x80 ? code : place;  // So that Ctrl+Q works in a Cyrillic layout.
    if (!can_type(stroke.event)) return stroke;

    stroke.text = control_character(stroke.event.key);
    for (size_t part = 0; is_printable(parameters.at(2, part)); ++part)
        append_character(stroke.text, parameters.at(2, part));
    const int on_key = parameters.at(0, 1) != 0 ? parameters.at(0, 1) : code;
    if (stroke.text.empty() && is_printable(on_key)) append_character(stroke.text, on_key);
    return stroke;
}

message::Mouse mouse_report(const Parameters& parameters, bool is_release) {
    constexpr int modifiers = 4 | 8 | 16, wheel_up = 64, wheel_down = 65;
    constexpr std::array bits = {1, 4, 2};  // Left, middle and right.
    const auto cell = [&](size_t field) { return std::min(parameters.at(field), 10'000) - 1; };
    message::Mouse mouse{.cell = {cell(1), cell(2)}};
    const int button = parameters.at(0) & ~modifiers;
    if (button < std::ssize(bits)) (is_release ? mouse.released : mouse.pressed) = bits[button];
    if (!is_release) mouse.wheel = (button == wheel_up) - (button == wheel_down);
    return mouse;
}

std::optional<Message> sequence_message(std::string_view text, char last) {
    const Parameters parameters(text);
    if (text.starts_with('<') && (last == 'M' || last == 'm')) return mouse_report(parameters, last == 'm');
    if (text.starts_with('?') && last == 'u') {
        constexpr int releases_of_all_keys = 2 | 8;
        return message::KeyboardMode{(parameters.at(0) & releases_of_all_keys) == releases_of_all_keys};
    }
    if (text.find_first_not_of("0123456789:;") != std::string_view::npos) return std::nullopt;
    if (last == 'n') return message::Answer{};
    if (last == 'O') return message::FocusLost{};
    if (last == 'I') return message::FocusGained{};
    if (last == 'u') return kitty_stroke(parameters);
    const Key key = last == '~' ? key_with_tilde(parameters.at(0)) : key_lettered(last);
    if (key == Key::none) return std::nullopt;
    return message::Stroke{modified(key, parameters)};
}

}  // namespace

std::vector<Message> Decoder::feed(std::string_view bytes) {
    for (const char byte : bytes) take(byte);
    return std::exchange(messages_, {});
}

std::vector<Message> Decoder::flush_escape() {
    if (state_ != State::escape) return {};
    state_ = State::ground;
    return {plain_stroke(escape, false)};
}

void Decoder::take(char byte) {
    if (state_ == State::paste) return take_pasted(byte);
    const State state = std::exchange(state_, State::ground);
    if (byte == escape) {
        if (state == State::escape) messages_.emplace_back(plain_stroke(escape, false));
        pending_.clear();
        state_ = State::escape;
    } else if (state == State::escape && (byte == '[' || byte == 'O')) {
        state_ = State::sequence;
    } else if (state == State::sequence && byte >= ' ' && byte < '@') {
        if (pending_.size() <= longest_parameters) pending_ += byte;
        state_ = State::sequence;
    } else if (state == State::sequence) {
        end_sequence(byte);
    } else if (state == State::console_key) {
        if (byte >= 'A' && byte <= 'E')
            messages_.emplace_back(message::Stroke{{key_with_tilde(11 + byte - 'A')}});
    } else {
        if (pending_.empty()) has_alt_ = state == State::escape;
        take_text(byte);
    }
}

void Decoder::take_text(char byte) {
    constexpr size_t longest_character = 4;
    const bool continues = (byte & 0xc0) == 0x80;
    if (!continues || pending_.size() == longest_character) pending_.clear();
    pending_ += byte;
    std::string_view rest = pending_;
    const char32_t character = take_character(rest).code;
    if (character == Character::invalid) return;
    messages_.emplace_back(plain_stroke(character, has_alt_));
    pending_.clear();
}

void Decoder::take_pasted(char byte) {
    constexpr std::string_view end = "\x1b[201~";
    if (pending_.size() == longest_paste + end.size()) pending_.erase(longest_paste, 1);
    pending_ += byte;
    if (!pending_.ends_with(end)) return;
    pending_.resize(pending_.size() - end.size());
    // A terminal pastes a line break as the Enter key.
    messages_.emplace_back(message::Paste{replace_all(replace_all(pending_, "\r\n", "\n"), "\r", "\n")});
    pending_.clear();
    state_ = State::ground;
}

void Decoder::end_sequence(char last) {
    const std::string text = std::exchange(pending_, {});
    if (text.size() > longest_parameters) return;
    if (text == "200" && last == '~') state_ = State::paste;
    if (text.empty() && last == '[') state_ = State::console_key;  // F1 to F5 on Linux's own console.
    if (auto message = sequence_message(text, last)) messages_.push_back(std::move(*message));
}

}  // namespace mote
