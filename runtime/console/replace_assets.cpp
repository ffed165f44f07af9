#include "runtime/cart/names.hpp"
#include "runtime/console/console.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/machine/map.hpp"

namespace mote {
namespace {

// For each asset of the old list, its index in the new one, or -1.
template <class Asset>
std::vector<int> new_indices(const std::vector<Asset>& old, const std::vector<Asset>& now) {
    const NameIndex index(names_of(now));
    std::vector<int> indices;
    indices.reserve(old.size());
    for (const Asset& asset : old) indices.push_back(index.find(asset.name).value_or(-1));
    return indices;
}

int moved(const std::vector<int>& indices, int index) {
    return index >= 0 && index < std::ssize(indices) ? indices[index] : -1;
}

std::vector<TileMap> merged_maps(const Assets& old, const std::vector<TileMap>& played, const Assets& now) {
    const std::vector<int> sprites = new_indices(old.sprites, now.sprites);
    std::vector<TileMap> maps = now.maps;
    for (TileMap& map : maps) {
        // Nothing has been played before the cart's first frame.
        const auto index = played.empty() ? std::nullopt : index_of(old.maps, map.name);
        for (int i = 0; index && i < std::ssize(map.cells); ++i) {
            const Point cell{i % map.width, i / map.width};
            const bool is_edited = map.cells[i] != moved(sprites, map_cell(old.maps[*index], cell));
            if (!is_edited) set_map_cell(map, cell, moved(sprites, map_cell(played[*index], cell)));
        }
    }
    return maps;
}

// As with maps, a pixel that has been edited shows the edit, and the others stay as they were painted.
PaintedFrames merged_frames(const Assets& old, const PaintedFrames& played, const Assets& now) {
    const std::vector<int> sprites = new_indices(old.sprites, now.sprites);
    PaintedFrames painted;
    for (const auto& [id, bitmap] : played.frames) {
        const int sprite = sprites[id.sprite];
        if (sprite < 0 || id.frame >= std::ssize(now.sprites[sprite].frames)) continue;
        const Bitmap& before = old.sprites[id.sprite].frames[id.frame];
        Bitmap merged = now.sprites[sprite].frames[id.frame];
        if (merged.width != before.width || merged.height != before.height) continue;
        for (size_t i = 0; i < merged.pixels.size(); ++i)
            if (merged.pixels[i] == before.pixels[i]) merged.pixels[i] = bitmap.pixels[i];
        painted.add({sprite, id.frame}, std::move(merged));
    }
    return painted;
}

void follow_sounds(Machine& machine, const Assets& old, const Assets& now) {
    Audio& audio = machine.audio;
    const std::vector<int> sounds = new_indices(old.sounds, now.sounds);
    for (Channel& channel : audio.channels) {
        for (Voice* voice : {&channel.sfx, &channel.music}) {
            if (voice->sound < sfx_count) continue;
            const int sound = moved(sounds, voice->sound - sfx_count);
            voice->sound = sound < 0 ? Voice::idle : named_sound(sound);
        }
    }
    if (old.samples != now.samples) audio.samples = {};
    if (audio.music.song == Music::none) return;
    const int song = moved(new_indices(old.songs, now.songs), audio.music.song);
    if (song < 0) stop_music(machine);
    audio.music.song = song;
}

}  // namespace

void Console::replace_assets(std::shared_ptr<const Cart> cart) {
    const Cart& old = *state_.running.cart;
    for (int address = 0; address < rom_size; ++address) {
        if (cart->rom[address] != old.rom[address])
            state_.running.rom[address] = memory()[address] = cart->rom[address];
    }
    state_.running.maps = merged_maps(old.assets, state_.running.maps, cart->assets);
    state_.running.painted = merged_frames(old.assets, state_.running.painted, cart->assets);
    follow_sounds(state_.machine, old.assets, cart->assets);
    if (state_.game.next && state_.game.next->cart == state_.running.cart) state_.game.next->cart = cart;
    if (state_.game.first_cart == state_.running.cart) state_.game.first_cart = cart;
    state_.running.cart = std::move(cart);
}

}  // namespace mote
