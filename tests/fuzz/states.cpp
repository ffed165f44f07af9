// Forged states. An input chooses a real state, and then gives edits to make behind its checksum. If the
// result loads, it is played.
#include <algorithm>
#include <array>

#include "api/api.hpp"
#include "runtime/base/bytes.hpp"
#include "runtime/cart/write.hpp"
#include "runtime/session/driver.hpp"
#include "tests/fuzz/input_bytes.hpp"
#include "tests/fuzz/state_bases.hpp"
#include "tests/fuzz/targets.hpp"

namespace mote::fuzz {
namespace {

// Each edit takes seven bytes, so that a change to one leaves the others as they were.
struct Edit {
    size_t place;
    uint32_t kind;
    uint32_t operand;
};

size_t choose_place(Bytes& bytes, const BaseState& base, size_t last_place) {
    const uint32_t region = bytes.number(1) % 16, which = bytes.number(1), where = bytes.number(2);
    const auto among = [](const auto& list, uint32_t index) -> auto& { return list[index % list.size()]; };
    const auto within = [&](BaseState::Stretch stretch) { return stretch.start + where % stretch.size; };
    if (region < 2) return last_place + where % 32 - 16;
    if (region < 6 || base.heap.size == 0) {
        // Some go a little way into the value, which may be a list or a text.
        return among(among(base.fields, which + 256 * (where >> 15)), where) +
               (region == 2 ? where >> 8 & 15 : 0);
    }
    if (region < 7) return among(base.chunks, which % 2 == 0 ? where % 9 : where);
    if (region < 10) return within(base.objects);
    return within(among(region < 13 ? base.stacks : base.calls, which));
}

// Nearly all of a state is numbers of varying length, so most edits take out one and put in another.
void apply(const Edit& edit, std::string& plain) {
    const auto [place, kind, operand] = edit;
    const size_t size = end_of_number(plain, place) - place;
    const uint64_t old = size > 0 && size < 10 && static_cast<uint8_t>(plain[place + size - 1]) < 0x80
                             ? ByteReader{std::string_view(plain).substr(place)}.number()
                             : 0;
    const size_t other = std::min(end_of_number(plain, place + operand % 128 - 64), plain.size());
    const std::string neighbour = plain.substr(other, end_of_number(plain, other) - other);
    ByteWriter out;
    switch (kind % 10) {
        case 0: out.number(operand % 8); break;
        case 1: out.number(operand % 256); break;
        case 2: out.number(operand % 1024); break;
        case 3:
        case 4: out.number(old + operand % 9 - 4); break;
        case 5: out.number((uint64_t{1} << operand % 64) - (operand >> 8) % 4); break;
        case 6: out.append(neighbour); break;
        case 7: out.append(plain.substr(place, size) + neighbour); break;
        case 8: break;
        default: out.append(std::string{static_cast<char>(operand)});
    }
    plain.replace(place, kind % 10 == 9 ? 1 : size, out.bytes());
}

std::string forge(const BaseState& base, Bytes& bytes) {
    constexpr size_t first_place = 128;
    std::vector<Edit> edits;
    while (!bytes.empty() && edits.size() < 8) {
        const size_t place =
            choose_place(bytes, base, edits.empty() ? base.plain.size() : edits.back().place);
        edits.push_back({std::max(place, first_place), bytes.number(1), bytes.number(2)});
    }
    std::ranges::stable_sort(edits, std::greater(),
                             &Edit::place);  // So that none moves the place of the next.
    std::string plain = base.plain;
    for (const Edit& edit : edits) {
        if (edit.place < plain.size()) apply(edit, plain);
    }
    seal_state(plain);
    return plain;
}

struct GuardedSaves : MemorySaveStore {
    void write(const std::string& name, const std::string& bytes) override {
        require((name.starts_with("cdata/") || name.starts_with("cstore/")) &&
                    std::ranges::count(name, '/') == 1 &&
                    name.find_first_of({"\\\0", 2}) == std::string::npos,
                "a save stays in its folder");
        MemorySaveStore::write(name, bytes);
    }
};

bool loads(Driver& driver, const std::string& plain) try {
    driver.load_state(std::make_shared<const SavedState>(read_state(plain)));
    driver.console().set_cpu(1);  // A thousand times the speed is allowed, but takes long.
    return true;
} catch (const StateError&) {
    return false;
}

void write_exports(const Driver::Effects& effects) try {
    for (const Event& event : effects) {
        if (event.cart) write_cart(*event.cart, format_of(event.path).value_or(Format::p8));
    }
} catch (const CartError&) {
    return;  // The format cannot hold the cart.
}

void play(Driver& driver, std::span<const uint8_t> pads) {
    for (const uint8_t pad : pads) {
        write_exports(driver.step({.held = {.pads = {pad}}, .moment = {.wheel = 1, .typed = "a"}}));
    }
    driver.console().picture();
    driver.console().where_it_runs("");
}

}  // namespace

void state(std::string_view text) {
    // ASan is slow to hand out a new heap, so one console loads every state.
    static GuardedSaves saves;
    static Driver driver(mote::builtins(), base_storage(), cart_with_code(Dialect::pico8, ""),
                         {.saves = &saves});
    saves.files.clear();

    constexpr uint8_t up = bit(Button::up), down = bit(Button::down), o = bit(Button::o),
                      pause = bit(Button::pause);
    constexpr std::array<std::array<uint8_t, 8>, 4> plays{{
        {},
        {0, o, o, 0, 0, o, 0, 0},
        {pause, pause, 0, 0, down, o, 0, 0},
        {pause, pause, 0, 0, up, o, 0, 0},
    }};
    Bytes bytes(text);
    const BaseState& base = bytes.one_of(base_states());
    const std::span<const uint8_t> pads = bytes.one_of(plays);
    const size_t frames_before_saving = bytes.number(1) % pads.size();
    const bool is_forged = !bytes.empty();
    if (!loads(driver, forge(base, bytes))) return require(is_forged, "a real state loads");

    play(driver, pads.first(frames_before_saving));
    // A forged state may play on into one that is refused, such as with a count that has passed its bound.
    require(loads(driver, driver.save_state()) || is_forged, "a real play loads");
    play(driver, pads.subspan(frames_before_saving));
    driver.finish();
}

}  // namespace mote::fuzz
