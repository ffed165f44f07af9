// The part of mote export that writes a sound or a picture.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/cart/sound_names.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/machine/sound_data.hpp"
#include "runtime/media/png.hpp"
#include "runtime/media/wav.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/session/disk/disk_carts.hpp"
#include "tools/cli/export.hpp"
#include "tools/import/pictures.hpp"

namespace mote {
namespace {

// Plays a cart's data without running its code.
class Recorder {
public:
    Recorder(const Cart& cart, ByteSink& file) : assets_(cart.assets), wav_(file) {
        std::ranges::copy(cart.rom, &machine_.memory[0]);
    }

    void record_sfx(const std::string& which);
    void record_music(const std::string& which);
    void finish() { wav_.finish(); }

private:
    void record_tick();

    const Assets& assets_;
    Machine machine_;
    WavWriter wav_;
};

// Nothing if the argument is a name.
std::optional<int> number_in(const std::string& argument, std::string_view option, int count) {
    if (is_valid_name(lower_case(argument))) return std::nullopt;
    const std::optional<int> number = parse_count(argument);
    if (number && *number < count) return number;
    throw UsageError(
        fmt::format("{} takes a name or a number from 0 to {}, not {}", option, count - 1, quote(argument)));
}

void Recorder::record_sfx(const std::string& which) {
    if (const auto sample = index_of(assets_.samples, which)) return wav_.add(assets_.samples[*sample].pcm);

    std::optional<int> sound = number_in(which, "--sfx", sfx_count);
    if (const auto named = index_of(assets_.sounds, which)) sound = named_sound(*named);
    if (!sound) throw UsageError(no_such_sound(which, assets_));

    play_sound(machine_, assets_, *sound);
    const SoundData data(machine_.memory, assets_, *sound);
    for (int tick = 0; tick < std::max(sfx_layout::notes, data.note_count) * data.speed; ++tick)
        record_tick();
}

void Recorder::record_music(const std::string& which) {
    if (const auto pattern = number_in(which, "--music", pattern_count)) {
        play_music(machine_, *pattern);
    } else if (const auto song = index_of(assets_.songs, which)) {
        play_song(machine_, assets_, *song);
    } else {
        throw UsageError(no_such_song(which, assets_));
    }

    const Music& music = machine_.audio.music;
    if (!music.playing()) throw UsageError(fmt::format("music {} is empty", which));
    // Once it has looped back, the pattern falls behind the count of those played.
    const int first = music.pattern;
    while (music.pattern == first + music.patterns_played) record_tick();
}

void Recorder::record_tick() {
    TickSamples samples;
    render_audio(machine_, assets_, samples);
    wav_.add(samples);
}

struct BytesInMemory final : ByteSink {
    void write(std::string_view more) override { bytes += more; }
    void rewrite_start(std::string_view start) override { bytes.replace(0, start.size(), start); }

    std::string bytes;
};

void record_sound(const ExportArguments& arguments, const Cart& cart, ByteSink& file) {
    Recorder recorder(cart, file);
    if (arguments.sfx) recorder.record_sfx(*arguments.sfx);
    if (arguments.music) recorder.record_music(*arguments.music);
    recorder.finish();
}

template <class Asset>
const Asset& named(const std::vector<Asset>& assets, std::string_view kind, const std::string& name) {
    if (const Asset* asset = find_named(assets, name)) return *asset;
    throw UsageError(
        fmt::format("there is no {} {}{}", kind, quote(name), did_you_mean(name, names_of(assets))));
}

Bitmap chosen_picture(const ExportArguments& arguments, const Cart& cart) {
    const Assets& assets = cart.assets;
    if (arguments.sheet)
        return assets.sprites.empty() ? sheet_picture(cart.rom) : sprites_picture(assets.sprites);
    if (arguments.sprite) return sprites_picture({&named(assets.sprites, "sprite", *arguments.sprite), 1});
    if (arguments.map && arguments.map->empty()) {
        return assets.maps.empty() ? map_picture(cart.rom) : map_picture(assets.maps.front(), assets.sprites);
    }
    if (arguments.map) return map_picture(named(assets.maps, "map", *arguments.map), assets.sprites);
    if (!cart.label) throw UsageError(arguments.cart + " has no label");
    return {screen_side, screen_side, {cart.label->begin(), cart.label->end()}};
}

}  // namespace

std::string exported_asset(const Event& event) {
    const std::string name = lower_case(event.path);
    ExportArguments arguments{.cart = event.cart->path};
    if (name.ends_with(".wav")) {
        arguments.sfx = event.data;
        BytesInMemory wav;
        record_sound(arguments, *event.cart, wav);
        return wav.bytes;
    }
    if (name.ends_with(".map.png")) arguments.map = "";
    arguments.sheet = !arguments.map && event.data != "label";
    return encode_png(chosen_picture(arguments, *event.cart));
}

void export_sound(const ExportArguments& arguments) {
    const std::shared_ptr<const Cart> cart = load_cart(arguments.cart, arguments.root);
    OutputFile file(arguments.output);
    record_sound(arguments, *cart, file);
    file.commit();
}

void export_picture(const ExportArguments& arguments) {
    write_output_file(arguments.output,
                      encode_png(chosen_picture(arguments, *load_cart(arguments.cart, arguments.root))));
}

}  // namespace mote
