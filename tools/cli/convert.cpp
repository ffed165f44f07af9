#include <fmt/format.h>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/lines.hpp"
#include "runtime/cart/write.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/folders.hpp"
#include "runtime/platform/output_guard.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/disk/disk_storage.hpp"
#include "runtime/session/disk/zipped_game.hpp"
#include "runtime/session/run/cart_backup.hpp"
#include "runtime/session/run/source_file.hpp"
#include "tools/check/check.hpp"
#include "tools/check/game_files.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/module_copies.hpp"

namespace mote {
namespace {

std::string folder_holding(const std::string& path) {
    return path_text(to_path(path).parent_path() / ".");
}

// The header comes first, so its line is the first that starts so.
int line_of_cpu(std::string_view bytes) {
    const std::string text = lower_case(decode_text(bytes));
    for (const Line& line : split_lines({}, text)) {
        if (trim(line.text).starts_with("cpu")) return line.number;
    }
    return 0;
}

// Says what keeps a Mote cart from being a PICO-8 cart. False if there is something.
bool fits_pico8(const Cart& cart, std::string_view bytes) {
    Findings obstacles = obstacles_to_pico8(cart);
    if (cart.cpu != 1) {
        obstacles.add(Severity::error, Rule::mote_only, [&] {
            return Remark{
                {cart.path, line_of_cpu(bytes)},
                1,
                fmt::format("PICO-8 has only one speed, and this cart asks for 'cpu: {}'", cart.cpu)};
        });
    }
    for (Finding finding : obstacles.kept()) {
        finding.severity = Severity::error;
        write_error(as_text(finding));
    }
    return obstacles.kept().empty();
}

void warn_of_differences(const Cart& cart, const std::string& output) {
    if (cart.dialect == Dialect::mote)
        write_error(
            fmt::format("{}: warning: a PICO-8 cart steps lines differently at ties, and prints upper case "
                        "as the small letters",
                        output));
    if (cart.cpu != 1)
        write_error(fmt::format("{}: warning: 'cpu: {}' is left out; run it with --cpu {}", output, cart.cpu,
                                cart.cpu));
}

// The other carts that the code names. One of the cart's own name is the game starting again.
std::vector<std::string> carts_named_by(const Cart& cart, const GameFiles& game) {
    std::vector<std::string> paths;
    for (const auto& [name, file] : game.carts) {
        if (file.is_sure && stem_of(name) != stem_of(cart.path)) paths.push_back(file.cart->path);
    }
    return paths;
}

void warn_of_files_left(const Cart& cart, const GameFiles& game, const std::string& output) {
    if (game.mistake)
        write_error(fmt::format("{}: warning: not all of the game's files could be read: {}", output,
                                game.mistake->what()));
    for (const std::string& warning : warnings_of(game, "copy what else it needs")) write_error(warning);
    for (const auto& [name, file] : game.carts) {
        const std::string& path = file.cart->path;
        if (file.is_sure && file.cart.get() != &cart &&
            !is_same_file(folder_holding(path), folder_holding(output)))
            write_error(
                fmt::format("{}: warning: the game also uses {}; convert or copy that too", output, path));
    }
}

void write_converted(const std::string& path, std::string_view bytes) {
    if (const auto copy = back_up(path, bytes, user_data_folder()))
        write_error(fmt::format("{}: the file that was there is kept as {}", path, *copy));
    write_output_file(path, bytes);
}

}  // namespace

Exit convert_command(const ConvertArguments& arguments) {
    const auto& [given, output, root] = arguments;
    const std::optional<Format> format = format_of(output);
    if (!format) throw UsageError(output + " must end in .cart, .p8, .p8.png or .p8.rom");

    const std::string input = cart_meant_by(given), original = read_game_file(input);
    const std::shared_ptr<const Cart> cart = load_cart_from(input, original, root);
    DiskStorage storage(input, root, {});
    const GameFiles game = find_game_files(cart, storage, root);
    const bool stays = is_same_file(folder_holding(input), folder_holding(output));
    const bool takes_modules = !stays && format == Format::cart;
    const auto modules = takes_modules ? module_copies(*cart, game, output) : std::vector<ModuleCopy>();

    std::vector<Output> outputs{{.path = output, .is_source = true}};
    for (const ModuleCopy& module : modules) outputs.push_back({.path = module.path, .is_source = true});
    const OutputGuard guard(refuse_source, outputs, carts_named_by(*cart, game));
    // The cart's own code is read again, for the guard to see which files it is in.
    OutputGuard::note_use(input);
    DiskStorage fresh(input, root, {});
    find_modules(load_cart_from(input, original, root), fresh);
    guard.check();

    const bool fits =
        format == Format::cart || cart->dialect == Dialect::pico8 || fits_pico8(*cart, original);
    const Includes includes = stays ? Includes::keep : Includes::paste;
    const std::string converted =
        convert_cart(*cart, original, *format, includes);  // It refuses named assets.
    if (!fits) return Exit::cart_failed;
    write_converted(output, converted);
    for (const auto& [path, bytes] : modules) {
        make_parent_folders(path);
        write_converted(path, bytes);
        write_error(path + ": copied, since the cart requires it");
    }
    if (!stays) warn_of_files_left(*cart, game, output);
    if (format != Format::cart) warn_of_differences(*cart, output);
    return Exit::success;
}

}  // namespace mote
