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
#include "runtime/platform/folders.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/disk/disk_storage.hpp"
#include "runtime/session/disk/zipped_game.hpp"
#include "runtime/session/run/source_file.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/outputs.hpp"
#include "tools/export/gather.hpp"
#include "tools/export/page.hpp"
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

void export_sound(const ExportArguments& arguments, const Cart& cart, ByteSink& file) {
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

void export_page(const ExportArguments& arguments) {
    const std::string folder = bundled_folder("web");
    const auto player = folder.empty() ? std::nullopt : read_file_if_present(folder + "/player.html");
    const std::string remedy =
        "; run `make web` in Mote's source folder, and install again if mote is installed";
    if (!player) throw UsageError("a page needs the web player, which has not been built" + remedy);

    const Gathered gathered = gather(arguments.cart, arguments.root, arguments.extra_files);
    const std::string id = arguments.id.empty() ? page_id(*gathered.bundle.carts.front()) : arguments.id;
    const auto page = make_page(*player, gathered.bundle, id);
    if (!page) throw UsageError(folder + "/player.html is of another version of Mote" + remedy);
    write_output_file(arguments.output, *page);

    for (const std::string& warning : gathered.warnings) write_error(warning);
    write_message(
        fmt::format("{}: {} KB, with\n{}", arguments.output, (page->size() + 999) / 1000, list_of(gathered)));
    write_message(id.empty() ? "Its saves go by the page's address. With --id, they outlast a move.\n"
                             : fmt::format("Its saves go by the id \"{}\".\n", id));
}

}  // namespace

std::string exported_asset(const Event& event) {
    const std::string name = lower_case(event.path);
    ExportArguments arguments{.cart = event.cart->path};
    if (name.ends_with(".wav")) {
        arguments.sfx = event.data;
        BytesInMemory wav;
        export_sound(arguments, *event.cart, wav);
        return wav.bytes;
    }
    if (name.ends_with(".map.png")) arguments.map = "";
    arguments.sheet = !arguments.map && event.data != "label";
    return encode_png(chosen_picture(arguments, *event.cart));
}

Exit export_command(const ExportArguments& typed) {
    ExportArguments arguments = typed;
    arguments.cart = cart_meant_by(typed.cart);
    const auto given = [](std::initializer_list<bool> options) { return std::ranges::count(options, true); };
    const auto sounds = given({arguments.sfx.has_value(), arguments.music.has_value()});
    const auto pictures =
        given({arguments.sheet, arguments.label, arguments.map.has_value(), arguments.sprite.has_value()});
    const bool is_sound = lower_case(arguments.output).ends_with(".wav");
    const bool is_picture = lower_case(arguments.output).ends_with(".png");
    const bool is_page = lower_case(arguments.output).ends_with(".html");
    if (!is_sound && !is_picture && !is_page)
        throw UsageError(arguments.output + " must end in .html, .wav or .png");
    if (is_page && sounds + pictures != 0)
        throw UsageError("a .html holds the whole game, not one sound or picture");
    if (!is_page && !arguments.extra_files.empty()) throw UsageError("--with is for a .html");
    if (!is_page && !arguments.id.empty()) throw UsageError("--id is for a .html");
    if (is_sound && (sounds != 1 || pictures != 0)) throw UsageError("a .wav needs one of --sfx and --music");
    if (is_picture && (pictures != 1 || sounds != 0))
        throw UsageError(
            "a .png needs one of --sheet, --sprite, --map and --label; mote convert writes a .p8.png");

    const OutputGuard guard(refuse_source, {{arguments.output}}, {arguments.cart});
    show_game_to(guard, arguments.cart, arguments.root);
    guard.check();
    if (is_page) {
        export_page(arguments);
        return Exit::success;
    }
    const std::shared_ptr<const Cart> cart = load_cart(arguments.cart, arguments.root);
    if (is_sound) {
        OutputFile file(arguments.output);
        export_sound(arguments, *cart, file);
        file.commit();
        return Exit::success;
    }
    try {
        write_output_file(arguments.output, encode_png(chosen_picture(arguments, *cart)));
    } catch (const std::length_error& error) {
        throw FileError(arguments.output, error.what());
    }
    return Exit::success;
}

}  // namespace mote
