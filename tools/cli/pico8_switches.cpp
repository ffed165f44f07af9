#include "tools/cli/pico8_switches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/folders.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/streams.hpp"

namespace mote {
namespace {

struct Switch {
    std::string_view name;
    std::string_view value;  // What follows it, if anything. A CART may stand anywhere on the line.
    std::string_view about = "Accepted, and has no effect";
};

constexpr Switch all_switches[] = {
    {"-x", "CART", "Run with no window, with PICO-8's output, and write the cart's files in place"},
    {"-run", "CART", "Play in a window"},
    {"-p", "TEXT", "What stat(6) gives"},
    {"-export", "ARGUMENTS", "Write the cart as .p8, .p8.png, .p8.rom, .png, .map.png, .wav or .html"},
    {"-i", "FILE", "What serial reads on channel 0x806"},
    {"-o", "FILE", "Where serial writes on channel 0x807"},
    {"-home", "DIR", "The save folder, with cartdata in DIR/cdata"},
    {"-root_path", "DIR", "The folder that a cart in it may read, and under -x write"},
    {"-desktop", "DIR", "Where captures go"},
    {"-volume", "N", "Loudness, from 0 to 256"},
    {"-windowed", "N", "With 0, fill the display"},
    {"-width", "N", "The window's width"},
    {"-height", "N", "The window's height"},
    {"-screenshot_scale", "N", "Enlarge screenshots; by default, 3 times"},
    {"-gif_scale", "N", "Enlarge GIFs; by default, 2 times"},
    {"-gif_len", "N", "The most seconds in a GIF, from 1 to 120"},
    {"-splore", "", "With no cart, Mote opens its library anyway"},
    {"-kiosk", ""},
    {"-accept_future", "N"},
    {"-background_sleep_ms", "N"},
    {"-display", "N"},
    {"-draw_rect", "X,Y,W,H"},
    {"-foreground_sleep_ms", "N"},
    {"-global_api", "N"},
    {"-gui_theme", "N"},
    {"-joystick", "N"},
    {"-pixel_perfect", "N"},
    {"-preblit_scale", "N"},
    {"-software_blit", "N"},
    {"-timeout", "N"},
};

constexpr int full_volume = 256;
constexpr int largest_window = 16384;

}  // namespace

std::vector<Synopsis::Argument> Pico8Switches::described() {
    std::vector<Synopsis::Argument> arguments;
    for (const auto& [name, value, about] : all_switches)
        arguments.push_back({{std::string(name)}, std::string(value), std::string(about)});
    return arguments;
}

void Pico8Switches::take_from(std::vector<std::string>& words,
                              const std::function<bool(const std::string&)>& has_value) {
    for (auto word = words.begin(); word != words.end() && *word != "--";) {
        const Switch* known = std::ranges::find(all_switches, *word, &Switch::name);
        const bool is_last = word + 1 == words.end();
        if (known == std::end(all_switches)) {
            word += has_value(*word) && !is_last ? 2 : 1;
            continue;
        }
        const bool takes_next = !known->value.empty() && known->value != "CART";
        if (takes_next && is_last) throw UsageError(fmt::format("{} needs {} after it", *word, known->value));
        values_[*word] = !takes_next ? "" : *word == "-p" ? word[1] : with_slashes(word[1]);
        word = words.erase(word, word + (takes_next ? 2 : 1));
    }
}

std::optional<int> Pico8Switches::number(const std::string& name, int least, int most) const {
    if (!values_.contains(name)) return std::nullopt;
    const std::optional<int> value = parse_count(text(name));
    if (value && *value >= least && *value <= most) return value;
    throw UsageError(
        fmt::format("{} takes a number from {} to {}, not {}", name, least, most, quote(text(name))));
}

// As in PICO-8, the ".p8" may be left out, and the name may start from -root_path. A cart that lies outside
// that folder has its own for a root.
void Pico8Switches::find_cart(RunOptions& options) const {
    const std::string root = text("-root_path"), name = options.cart;
    std::error_code ignored;
    if (!root.empty() && !std::filesystem::is_directory(to_path(root), ignored))
        throw FileError(root, "no such folder");
    if (name.empty()) return;

    const std::string in_root = root.empty() ? name : root + "/" + name;
    for (const std::string& path : {name, name + ".p8", in_root, in_root + ".p8"}) {
        if (!std::filesystem::is_regular_file(to_path(path), ignored)) continue;
        options.cart = path;
        break;
    }
    if (!root.empty() && !relative_path(follow_links(root), follow_links(options.cart)).starts_with("../"))
        options.root = root;
}

Exit Pico8Switches::run(RunArguments arguments) const {
    RunOptions& options = arguments.options;
    find_cart(options);
    for (const std::string name : {"-x", "-run", "-export"}) {
        if (values_.contains(name) && options.cart.empty()) throw UsageError(name + " needs a cart");
    }
    if (values_.contains("-export")) return pico8_export(text("-export"), options.cart, options.root);

    if (values_.contains("-p")) arguments.parameter = text("-p");
    if (values_.contains("-home")) options.save_folder = options.files.home = text("-home");
    options.serial_input = text("-i");
    options.serial_output = text("-o");
    options.files.desktop = text("-desktop");
    options.files.screenshot_scale = number("-screenshot_scale", 1, 32).value_or(3);
    options.files.gif_scale = number("-gif_scale", 1, 32).value_or(2);
    options.files.gif_seconds = number("-gif_len", 1, 120);

    // In PICO-8's config.txt, a size of 0 leaves the choice to the program.
    WindowOptions& window = arguments.window;
    if (number("-width", 0, largest_window) > 0) window.width = number("-width", 0, largest_window);
    if (number("-height", 0, largest_window) > 0) window.height = number("-height", 0, largest_window);
    window.fullscreen |= number("-windowed", 0, 1) == 0;
    window.volume = number("-volume", 0, full_volume).value_or(full_volume) / double{full_volume};

    if (values_.contains("-x")) {
        if (arguments.watch || arguments.watch_replay || arguments.hot)
            throw UsageError("-x cannot watch a cart that it may write");
        if (arguments.online.join) throw UsageError("-x cannot go with --join");
        arguments.headless = arguments.writes_in_place = options.is_pico8_script = true;
        if (options.save_folder.empty()) options.save_folder = user_data_folder();
        write_message("RUNNING: " + options.cart + "\n");
    }
    return run_command(arguments);
}

}  // namespace mote
