// The commands of PICO-8's prompt that a running cart uses to build things: import, save and export.
// With no name they do nothing, since carts also use them where they need a function that does nothing.
#include <algorithm>

#include "api/captures.hpp"
#include "api/command_line.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "runtime/console/cart_name.hpp"
#include "runtime/machine/canvas.hpp"

namespace mote {
namespace {

constexpr int sfx_weight = 8;  // How many captures an exported sfx counts as.

// Any text costs a frame, even one that turns out to name nothing.
bool begin_command(const Call& call, Value argument) {
    if (!argument.is_string() || argument.string().empty()) return false;
    call.charge(cycles_per_frame);
    return true;
}

// Which of the 16 colours the display shows as the most like a pixel. One that is less than half opaque is 0.
uint8_t fitted_colour(const std::array<uint8_t, 4>& pixel, const Screen& screen) {
    const auto distance = [&](uint8_t entry) {
        const uint32_t shown = palette[(entry & 0x0f) + (entry >= 0x80 ? 16 : 0)];
        int sum = 0;
        for (int channel = 0; channel < 3; ++channel) {
            const int difference = pixel[channel] - static_cast<uint8_t>(shown >> (16 - 8 * channel));
            sum += difference * difference;
        }
        return sum;
    };
    const auto& entries = screen.display_palette;
    return pixel[3] < 128 ? 0 : std::ranges::min_element(entries, {}, distance) - entries.begin();
}

void set_nibble(uint8_t& byte, int x, int colour) {
    byte = x % 2 == 0 ? (byte & 0xf0) | colour : (byte & 0x0f) | colour << 4;
}

void import_picture(Call& call, ConsoleContext& console, Value argument) {
    if (!begin_command(call, argument)) return;
    CommandLine command(readable(name_argument(argument)));
    if (command.file.empty()) return;
    const auto picture = console.storage->find_picture(*console.running.cart, command.file);
    if (!picture) return console.warn_once("could not find the picture " + quote(command.file));

    const Screen screen = capture_screen(console.machine.memory);
    const Point corner{command.switches["-x"], command.switches["-y"]};
    const int shrink = std::max(command.switches["-s"], 1);
    std::string label(sizeof(Picture), '\0');
    for (int y = corner.y; y < screen_side && (y - corner.y) * shrink < picture->height; ++y) {
        for (int x = corner.x; x < screen_side && (x - corner.x) * shrink < picture->width; ++x) {
            const uint8_t colour = fitted_colour(
                picture->pixels[((y - corner.y) * picture->width + x - corner.x) * shrink], screen);
            label[y * screen_side + x] = static_cast<char>(colour);
            if (command.is_for_label()) continue;
            const int address = at::sheet + y * row_bytes + x / 2;
            set_nibble(console.machine.memory[address], x, colour);
            set_nibble(console.running.rom[address], x, colour);
        }
    }
    if (command.is_for_label()) console.running.label = std::make_shared<const std::string>(std::move(label));
}

// With what cstore, import and extcmd("label") have changed of it.
std::shared_ptr<const Cart> cart_as_it_stands(const CartState& running) {
    Cart cart = *running.cart;
    cart.rom = running.rom;
    if (running.label) std::ranges::copy(*running.label, cart.label.emplace().begin());
    return std::make_shared<const Cart>(std::move(cart));
}

void emit_export(ConsoleContext& console, const std::string& file, std::string part, int weight = 1) {
    count_capture(console.output, weight);
    // The ending says what is written, so it must outlast the shortening of a long name.
    const size_t ending = file.rfind('.');
    console.events.push_back(
        {.kind = Event::Kind::export_cart,
         .name = console.files_folder() + safe_file_name(file.substr(0, ending)) + file.substr(ending),
         .data = std::move(part),
         .path = console.path_of_name(file),
         .cart = cart_as_it_stands(console.running)});
}

void save(Call& call, ConsoleContext& console, Value argument) {
    if (!begin_command(call, argument)) return;
    const std::string name = readable(name_argument(argument));
    if (name.starts_with('@')) return console.warn_once("a cart cannot be saved to " + quote(name));
    if (!name.empty()) emit_export(console, cart_file(name), "");
}

void export_file(Call& call, ConsoleContext& console, Value argument) {
    if (!begin_command(call, argument)) return;
    const CommandLine command(readable(name_argument(argument)));
    const std::string& file = command.file;
    const std::string name = lower_case(file);
    if (file.empty()) return;
    if (name.ends_with(".wav")) {
        const size_t place = name.find("%d");
        const int sounds = place == std::string::npos ? 1 : sfx_count;
        call.charge(cycles_per_frame * (sfx_weight * sounds - 1));
        if (place == std::string::npos) return emit_export(console, file, "0", sfx_weight);
        for (int sfx = 0; sfx < sfx_count; ++sfx) {
            const std::string number = std::to_string(sfx);
            emit_export(console, std::string(file).replace(place, 2, number), number, sfx_weight);
        }
    } else if (cart_file(file) == file || (name.ends_with(".png") && !name.ends_with(".lua.png"))) {
        emit_export(console, file, command.is_for_label() ? "label" : "");
    } else {
        console.warn_once("a running cart can export a cart, a .png or a .wav, but not " + quote(file));
    }
}

constexpr Builtin building[] = {
    {.name = "import",
     .signature = "file",
     .doc =
         "Read a .png into the sprite sheet. After the name, -x N and -y N place it, -s N shrinks it, and -l "
         "makes it the label.",
     .call = from_lua<import_picture>},
    {.name = "save",
     .signature = "file",
     .doc = "Write this cart, with what cstore and import have changed.",
     .call = from_lua<save>},
    {.name = "export",
     .signature = "file",
     .doc =
         "Write a cart, the sheet as .png (with -l, the label), the map as .map.png, or each sfx as %d.wav.",
     .call = from_lua<export_file>},
};

}  // namespace

Family building_family() {
    return {"Building carts", building};
}

}  // namespace mote
