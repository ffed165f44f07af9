#include "runtime/machine/text_sound.hpp"

#include <algorithm>
#include <optional>

#include "runtime/machine/audio.hpp"
#include "runtime/machine/font.hpp"
#include "runtime/machine/sound_data.hpp"

namespace mote {
namespace {

constexpr int first_spare_sfx = 60;
constexpr int default_speed = 4;
constexpr std::string_view beep = "sga#3";

class Reader {
public:
    explicit Reader(std::string_view text) : text_(text) {}

    bool done() const { return text_.empty(); }
    bool cut_short() const { return cut_short_; }

    int next() {
        const int code = peek();
        text_.remove_prefix(1);
        return code;
    }
    bool take(char code) { return !done() && peek() == code && next(); }
    std::optional<int> digit() {
        if (done() || peek() < '0' || peek() > '9') return {};
        return next() - '0';
    }

    // One character, where letters and what follows them count on from 9.
    int parameter(int if_missing) {
        cut_short_ = done();
        if (done()) return if_missing;
        if (const auto value = digit()) return *value;
        return std::max(0, next() - 'a' + 10);
    }

private:
    int peek() const {
        const int code = static_cast<uint8_t>(text_.front());
        return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
    }

    std::string_view text_;
    bool cut_short_ = false;
};

std::optional<int> read_sfx_number(Reader& text) {
    std::optional<int> number;
    while (const auto digit = text.digit())
        number = std::min(number.value_or(0) * 10 + *digit, sfx_count - 1);
    return number;
}

int spare_sfx(const Machine& m) {
    const auto playing = [&](int sfx) {
        return std::any_of(m.audio.channels.begin(), m.audio.channels.end(), [&](const Channel& channel) {
            return channel.sfx.sound == sfx || channel.music.sound == sfx;
        });
    };
    int sfx = first_spare_sfx;
    while (sfx < sfx_count - 1 && playing(sfx)) ++sfx;
    return sfx;
}

void read_header(Reader& text, uint8_t* sfx) {
    const auto set = [&](int offset) { sfx[offset] = text.parameter(sfx[offset]); };
    while (true) {
        if (text.take('s')) {
            set(sfx_layout::speed);
        } else if (text.take('z')) {
            set(sfx_layout::filters);
        } else if (text.take('l')) {
            set(sfx_layout::loop_start);
            set(sfx_layout::loop_end);
        } else {
            return;
        }
    }
}

int read_pitch(Reader& text, int letter, int& octave) {
    constexpr int semitones[] = {9, 11, 0, 2, 4, 5, 7};
    const int accidental = text.take('#') ? 1 : text.take('-') ? -1 : 0;
    octave = text.digit().value_or(octave);
    return std::clamp(12 * octave + semitones[letter - 'a'] + accidental, 0, Note::max_pitch);
}

void read_notes(Reader& text, uint8_t* sfx) {
    Note note{.wave = static_cast<int>(Wave::organ), .volume = 5};
    int octave = 3;
    int count = 0;
    const auto append = [&](uint16_t bits) {
        if (count == sfx_layout::notes) return;
        sfx[2 * count] = bits & 0xff;
        sfx[2 * count++ + 1] = bits >> 8;
    };
    while (!text.done()) {
        switch (const int code = text.next()) {
            case '.': append(0); break;
            case '<': note.volume = std::max(note.volume - 1, 0); break;
            case '>': note.volume = std::min(note.volume + 1, Note::max_volume); break;
            case 'v': note.volume = std::min(text.parameter(0), Note::max_volume); break;
            case 'x': note.effect = static_cast<Effect>(text.parameter(0) % 8); break;
            case 'i':
                // As in a .p8 file, 8 to f are the custom instruments.
                note.wave = text.parameter(0);
                note.custom = (note.wave & 8) != 0;
                note.wave %= 8;
                break;
            default:
                if (code < 'a' || code > 'g') break;
                note.pitch = read_pitch(text, code, octave);
                append(note.pack());
        }
    }
}

void compose(Reader& text, uint8_t* sfx) {
    std::fill_n(sfx, sfx_layout::size, 0);
    sfx[sfx_layout::speed] = default_speed;
    read_header(text, sfx);
    read_notes(text, sfx);
}

}  // namespace

TextSound play_text_sound(Machine& m, std::string_view after_bell) {
    const auto ends_sound = [](uint8_t code) { return code == ' ' || code < first_glyph; };
    const size_t end = std::ranges::find_if(after_bell, ends_sound) - after_bell.begin();
    const bool ends_with_space = end < after_bell.size() && after_bell[end] == ' ';

    Reader text(end == 0 ? beep : after_bell.substr(0, end));
    const int sfx = read_sfx_number(text).value_or(spare_sfx(m));
    if (!text.done()) compose(text, &m.memory[sfx_layout::address(sfx)]);
    play_sound(m, Assets{}, sfx);
    return {.length = end + ends_with_space, .cut_short = text.cut_short() && end == after_bell.size()};
}

}  // namespace mote
