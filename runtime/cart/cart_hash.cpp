#include "runtime/cart/cart_hash.hpp"

#include "runtime/base/hash.hpp"
#include "runtime/cart/document.hpp"

namespace mote {
namespace {

class Hasher {
public:
    template <class... Parts>
    void add_all(const Parts&... parts) {
        (add(parts), ...);
    }

    void add_data(const Cart& cart) {
        const Assets& assets = cart.assets;
        add_all(cart.rom, assets.sprites, assets.maps, assets.sounds, assets.songs, assets.samples);
        add_if_any(assets.objects);
    }

    uint64_t hash() const { return hash_; }

private:
    template <class Part>
    void add(const Part& part) {
        if constexpr (std::is_integral_v<Part>) {
            // A char is signed on some hosts only.
            const auto value = static_cast<uint32_t>(static_cast<std::make_unsigned_t<Part>>(part));
            const char bytes[] = {char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
            hash_ = hash_of({bytes, sizeof bytes}, hash_);
        } else {
            add(part.size());
            for (const auto& element : part) add(element);
        }
    }

    // For what the format has gained, so that a cart without it has the hash that it always had.
    template <class Part>
    void add_if_any(const Part& part) {
        if (!part.empty()) add(part);
    }

    void add(bool flag) { add(int{flag}); }
    void add(const Bitmap& b) { add_all(b.width, b.height, b.pixels); }
    void add(const Sprite& s) {
        add_all(s.name, s.frames, s.ticks, s.tags);
        add_if_any(s.frame_ticks);
    }
    void add(const TileMap& m) {
        add_all(m.name, m.width, m.height, m.cells);
        add_if_any(m.over);
    }
    void add(const MapObject& o) {
        add_all(o.name, o.class_name, o.x.raw, o.y.raw, o.w.raw, o.h.raw);
        for (const MapObject::Property& p : o.properties)
            if (!is_extension(p.key)) add_all(p.key, static_cast<int>(p.type), p.number.raw, p.text);
    }
    void add(const ObjectList& l) { add_all(l.name, l.objects); }
    void add(const Sound& s) { add_all(s.name, s.notes, s.speed, s.filters, s.loop_start, s.loop_end); }
    void add(const Song::Pattern& p) { add_all(p.sounds, p.loop_start, p.loop_back); }
    void add(const Song& s) { add_all(s.name, s.patterns); }
    void add(const Sample& s) { add_all(s.name, s.pcm); }

    uint64_t hash_ = hash_of(std::string_view());
};

}  // namespace

uint64_t hash_of(const Cart& cart) {
    const std::string_view code = cart.source.text;
    Hasher hasher;
    hasher.add_all(cart.dialect == Dialect::mote, cart.cpu, code.substr(0, code.find_last_not_of('\n') + 1));
    hasher.add_data(cart);
    return hasher.hash();
}

uint64_t hash_of_data(const Cart& cart) {
    Hasher hasher;
    hasher.add_data(cart);
    return hasher.hash();
}

}  // namespace mote
