#include <algorithm>

#include "runtime/cart/compression.hpp"
#include "runtime/cart/write.hpp"
#include "tests/cart/support.hpp"

using namespace mote;

namespace {

// Rich in what the formats treat specially.
std::string random_code(Dice& dice) {
    const char* const pieces[] = {"\n", "\n", "\r", " ", "\\", "== code ==", "--", "-->8", "print(x)", "\t"};
    std::string code;
    for (int count = dice.below(300); count > 0; --count) {
        const int choice = dice.below(14);
        if (choice < 10) code += pieces[choice];
        if (choice == 10) code += code.substr(dice.below(static_cast<int>(code.size()) + 1), dice.below(600));
        for (int run = choice > 10 ? dice.below(20) : 0; run > 0; --run)
            code += static_cast<char>(dice.below(256));
    }
    return code;
}

Cart random_pico8_cart(Dice& dice) {
    Cart cart{.source = {random_code(dice)}};
    for (int runs = dice.below(8); runs > 0; --runs) {
        const int start = dice.below(rom_size);
        std::generate_n(cart.rom.begin() + start, std::min(dice.below(3000), rom_size - start),
                        [&] { return dice.below(256); });
    }
    if (dice.below(2) == 0)
        std::generate_n(cart.label.emplace().begin(), Picture().size(), [&] { return dice.below(32); });
    for (int i = dice.below(3); i > 0; --i)
        cart.meta.push_back({dice.text(5, "aZ:="), {"-- a", "== b ==", dice.text(dice.below(4), "\\- ")}});
    return cart;
}

Sprite random_sprite(Dice& dice, const std::string& name) {
    Sprite sprite{.name = name, .ticks = dice.below(3)};
    sprite.frames.resize(1 + dice.below(12), {1 + dice.below(20), 1 + dice.below(3)});
    for (Bitmap& frame : sprite.frames)
        for (int i = 0; i < frame.width * frame.height; ++i)
            frame.pixels.push_back(dice.below(4) == 0 ? Bitmap::transparent : dice.below(16));
    for (int i = dice.below(3); i > 0; --i) sprite.tags.push_back(dice.text(3, "ab_"));
    return sprite;
}

Sound random_sound(Dice& dice, const std::string& name) {
    Sound sound{
        .name = name, .speed = 1 + dice.below(255), .filters = static_cast<uint8_t>(2 * dice.below(108))};
    const int count = 1 + dice.below(Sound::max_notes);
    for (int i = 0; i < count; ++i) sound.notes.push_back(dice.below(4) == 0 ? 0 : dice.below(0x10000));
    sound.loop_end = dice.below(2) * dice.below(count + 1);
    sound.loop_start = sound.loop_end == 0 ? 0 : dice.below(sound.loop_end);
    return sound;
}

Assets random_assets(Dice& dice) {
    Assets assets;
    const int sprites = 1 + dice.below(90), sounds = 1 + dice.below(4);
    for (int i = 0; i < sprites; ++i) assets.sprites.push_back(random_sprite(dice, "_s" + std::to_string(i)));
    for (int i = 0; i < sounds; ++i) assets.sounds.push_back(random_sound(dice, "_t" + std::to_string(i)));

    TileMap& map = assets.maps.emplace_back(TileMap{"m", 1 + dice.below(30), 1 + dice.below(30)});
    for (int i = 0; i < map.width * map.height; ++i) map.cells.push_back(dice.below(sprites + 1) - 1);

    const int patterns = 1 + dice.below(6), loop_end = dice.below(patterns);
    Song& song = assets.songs.emplace_back(Song{"song", std::vector<Song::Pattern>(patterns)});
    for (Song::Pattern& pattern : song.patterns)
        for (int16_t& sound : pattern.sounds) sound = dice.below(sounds + 1) - 1;
    song.patterns[dice.below(loop_end + 1)].loop_start = song.patterns[loop_end].loop_back =
        dice.below(2) == 0;

    Sample& sample = assets.samples.emplace_back(Sample{"noise"});
    for (int i = dice.below(200); i >= 0; --i) sample.pcm.push_back(dice.below(0x10000));
    return assets;
}

}  // namespace

TEST_CASE("any code survives compression") {
    for (int seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const std::string code = random_code(dice);
        CHECK(unpack_code(compress_code(code)) == code);
    }
}

TEST_CASE("a PICO-8 cart keeps all that each format has a place for") {
    for (int seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Cart cart = random_pico8_cart(dice);
        for (const Format format : {Format::cart, Format::p8, Format::png, Format::rom}) {
            CAPTURE(format);
            const Cart read = load("a", write_cart(cart, format));
            CHECK(read.source.text == cart.source.text);
            CHECK(read.rom == cart.rom);
            if (format != Format::rom) CHECK(read.label == cart.label);
            if (format == Format::cart || format == Format::p8) CHECK(read.meta == cart.meta);
        }
    }
}

TEST_CASE("named assets survive being written and read") {
    for (int seed = 0; seed < 50; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Cart cart{.dialect = Dialect::mote, .cpu = 1 + dice.below(8), .assets = random_assets(dice)};
        const Cart read = load("a", write_cart(cart, Format::cart));
        CHECK(read.assets == cart.assets);
        CHECK(read.cpu == cart.cpu);
    }
}

TEST_CASE("a damaged file is read, or refused in one line") {
    Dice dice(0);
    const Cart pico8 = random_pico8_cart(dice);
    const Cart mote{.dialect = Dialect::mote, .assets = random_assets(dice)};
    for (const std::string& file : {write_cart(mote, Format::cart), write_cart(pico8, Format::p8),
                                    write_cart(pico8, Format::png), write_cart(pico8, Format::rom)}) {
        int refusals = 0;
        for (int i = 0; i < 100; ++i) {
            std::string damaged =
                file.substr(0, i % 2 == 0 ? file.size() : 1 + dice.below(static_cast<int>(file.size())));
            damaged[dice.below(static_cast<int>(damaged.size()))] = static_cast<char>(dice.below(256));
            try {
                load("a", damaged);
            } catch (const CartError& error) {
                CHECK(std::string_view(error.what()).find('\n') == std::string_view::npos);
                ++refusals;
            }
        }
        CHECK(refusals > 0);
    }
}
