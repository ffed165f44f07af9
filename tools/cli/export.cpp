#include "tools/cli/export.hpp"

#include <algorithm>

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/session/disk/zipped_game.hpp"
#include "runtime/session/run/source_file.hpp"
#include "tools/cli/outputs.hpp"
#include "tools/export/game_zip.hpp"
#include "tools/export/page.hpp"

namespace mote {
namespace {

struct ExportKind {
    std::string_view ending;
    void (*write)(const ExportArguments&);
};

constexpr ExportKind export_kinds[] = {{".html", export_page},       {".zip", export_zip},
                                       {".exe", export_for_windows}, {".bin", export_for_linux},
                                       {".wav", export_sound},       {".png", export_picture}};

void check_netplay_options(const ExportArguments& arguments, bool is_page) {
    if (arguments.netplay && !is_page) throw UsageError("--netplay is for a page, in a .html or a .zip");
    if (!arguments.netplay && (arguments.broker || !arguments.relays.empty()))
        throw UsageError("--broker and --relay need --netplay");
    if (arguments.broker && !is_broker_url(*arguments.broker))
        throw UsageError(
            "--broker takes the address of a PeerJS server, such as https://example.org:9000/peers, with "
            "?key=KEY if it has one");
    for (const std::string& relay : arguments.relays) {
        if (!read_relay(relay))
            throw UsageError(
                "--relay takes stun:HOST[:PORT], or turn: or turns: with USER:PASSWORD@HOST[:PORT]. In the "
                "login, write : as %3A and % as %25");
    }
}

void check_export_options(const ExportArguments& arguments, const std::string& ending) {
    const auto given = [](std::initializer_list<bool> options) { return std::ranges::count(options, true); };
    const auto sounds = given({arguments.sfx.has_value(), arguments.music.has_value()});
    const auto pictures =
        given({arguments.sheet, arguments.label, arguments.map.has_value(), arguments.sprite.has_value()});
    const bool is_sound = ending == ".wav", is_picture = ending == ".png", is_game = !is_sound && !is_picture;
    if (is_game && sounds + pictures != 0)
        throw UsageError("a " + ending + " holds the whole game, not one sound or picture");
    if (!is_game && !arguments.extra_files.empty()) throw UsageError("--with is for a whole game");
    if (!is_game && !arguments.id.empty()) throw UsageError("--id is for a whole game");
    if (ending != ".html" && ending != ".zip" && !(arguments.url + arguments.description).empty())
        throw UsageError("--url and --description are for a page, in a .html or a .zip");
    if (!arguments.url.empty() && !is_page_url(arguments.url))
        throw UsageError(
            "--url takes the address of the page or its folder, such as https://example.org/game/, with no "
            "login, space, ? or #");
    check_netplay_options(arguments, ending == ".html" || ending == ".zip");
    if (is_sound && (sounds != 1 || pictures != 0)) throw UsageError("a .wav needs one of --sfx and --music");
    if (is_picture && (pictures != 1 || sounds != 0))
        throw UsageError(
            "a .png needs one of --sheet, --sprite, --map and --label; mote convert writes a .p8.png");
}

}  // namespace

Exit export_command(const ExportArguments& typed) {
    ExportArguments arguments = typed;
    arguments.cart = cart_meant_by(typed.cart);
    const auto* kind = std::ranges::find_if(export_kinds, [&](const ExportKind& each) {
        return lower_case(arguments.output).ends_with(each.ending);
    });
    if (kind == std::end(export_kinds))
        throw UsageError(arguments.output + " must end in .html, .zip, .exe, .bin, .wav or .png");
    check_export_options(arguments, std::string(kind->ending));

    const std::string preview = preview_name({without_folder(arguments.output), arguments.url, ""});
    const bool writes_preview = kind->ending == ".html" && !preview.empty();
    // Any other zip may be someone's only copy of a game.
    const bool replaces_export = kind->ending == ".zip" && is_exported_zip(arguments.output);
    const OutputGuard::SourceCheck allow = [](const Output&) {};
    const OutputGuard guard(
        replaces_export ? allow : refuse_source,
        {{arguments.output}, {writes_preview ? folder_of(arguments.output) + preview : ""}},
        {zip_holding(arguments.cart).value_or(arguments.cart)});
    show_game_to(guard, arguments.cart, arguments.root);
    guard.check();
    try {
        kind->write(arguments);
    } catch (const std::length_error& error) {
        throw FileError(arguments.output, error.what());
    }
    return Exit::success;
}

}  // namespace mote
