#include "runtime/session/bundle.hpp"

#include <stdexcept>
#include <type_traits>
#include <utility>

namespace mote {
namespace {

template <class Value>
concept Number = std::is_integral_v<Value> || std::is_enum_v<Value>;

// Reading and writing share these lists. A field that is added to an asset stops them compiling.
void visit_fields(auto& visit, Bitmap& bitmap) {
    auto& [width, height, pixels] = bitmap;
    visit(width, height, pixels);
}

void visit_fields(auto& visit, Sprite& sprite) {
    auto& [name, frames, ticks, tags] = sprite;
    visit(name, frames, ticks, tags);
}

void visit_fields(auto& visit, TileMap& map) {
    auto& [name, width, height, cells] = map;
    visit(name, width, height, cells);
}

void visit_fields(auto& visit, Sound& sound) {
    auto& [name, notes, speed, filters, loop_start, loop_end] = sound;
    visit(name, notes, speed, filters, loop_start, loop_end);
}

void visit_fields(auto& visit, Song::Pattern& pattern) {
    auto& [sounds, loop_start, loop_back] = pattern;
    visit(sounds, loop_start, loop_back);
}

void visit_fields(auto& visit, Song& song) {
    auto& [name, patterns] = song;
    visit(name, patterns);
}

void visit_fields(auto& visit, Sample& sample) {
    auto& [name, pcm] = sample;
    visit(name, pcm);
}

void visit_fields(auto& visit, Source::Stretch& stretch) {
    visit(stretch.first_line, stretch.origin.file, stretch.origin.line);
}

void visit_fields(auto& visit, Cart& cart) {
    auto& [sprites, maps, sounds, songs, samples] = cart.assets;
    visit(cart.path, cart.profile, cart.title, cart.id, cart.cpu, cart.source.text, cart.source.stretches,
          cart.rom);
    visit(sprites, maps, sounds, songs, samples);
}

// Numbers are little-endian, and a list that can vary starts with its length.
class Writer {
public:
    void operator()(auto&... values) { (write(values), ...); }

    std::string bytes;

private:
    template <class Value>
    void write(Value& value) {
        if constexpr (Number<Value>) {
            for (size_t i = 0; i < sizeof value; ++i) bytes += static_cast<char>(uint64_t(value) >> 8 * i);
        } else if constexpr (requires { value.size(); }) {
            auto size = static_cast<uint32_t>(value.size());
            if constexpr (requires { value.resize(size); }) write(size);
            for (auto& element : value) write(element);
        } else {
            visit_fields(*this, value);
        }
    }

    void write(std::shared_ptr<const Cart>& shared) {
        Cart copy = *shared;
        write(copy);
    }
};

class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    void operator()(auto&... values) { (read(values), ...); }

private:
    void expect(size_t count) const {
        if (count > rest_.size()) throw std::runtime_error("the game in this page is cut off");
    }

    template <class Value>
    void read(Value& value) {
        if constexpr (Number<Value>) {
            expect(sizeof value);
            uint64_t bits = 0;
            for (size_t i = 0; i < sizeof value; ++i)
                bits |= uint64_t{static_cast<uint8_t>(rest_[i])} << 8 * i;
            rest_.remove_prefix(sizeof value);
            value = static_cast<Value>(bits);
        } else if constexpr (requires { value.size(); }) {
            if constexpr (requires { value.resize(0); }) {
                uint32_t size = 0;
                read(size);
                expect(size);
                value.resize(size);
            }
            for (auto& element : value) read(element);
        } else {
            visit_fields(*this, value);
        }
    }

    void read(std::shared_ptr<const Cart>& shared) {
        const auto cart = std::make_shared<Cart>();
        read(*cart);
        shared = cart;
    }

    std::string_view rest_;
};

}  // namespace

std::string to_bytes(const Bundle& bundle) {
    Bundle copy = bundle;
    Writer writer;
    writer(copy.carts, copy.modules);
    return std::move(writer.bytes);
}

Bundle read_bundle(std::string_view bytes) {
    Bundle bundle;
    Reader reader(bytes);
    reader(bundle.carts, bundle.modules);
    if (bundle.carts.empty()) throw std::runtime_error("there is no game in this page");
    return bundle;
}

}  // namespace mote
