// The part of mote export that writes a whole game.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "runtime/base/bytes.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/folders.hpp"
#include "runtime/platform/shell.hpp"
#include "runtime/platform/streams.hpp"
#include "tools/cli/export.hpp"
#include "tools/export/game_zip.hpp"
#include "tools/export/page.hpp"
#include "tools/export/program.hpp"

namespace mote {
namespace {

constexpr size_t most_candidates_shown = 40;

// One of the files that come with Mote, and that an export is made from.
struct PlayerFile {
    std::string folder;
    std::string name;
    std::string target;  // Of the Makefile.

    std::string path() const { return bundled_folder(folder) + "/" + name; }

    std::string read() const {
        const auto bytes =
            bundled_folder(folder).empty() ? std::nullopt : read_file_if_present(path(), native_game_size);
        if (!bytes) refuse(fmt::format("this export needs {}/{}, which this Mote lacks", folder, name));
        return *bytes;
    }

    [[noreturn]] void refuse(const std::string& why) const {
        throw UsageError(
            fmt::format("{}; install a release of Mote, or run `make {}` in its source folder", why, target));
    }
};

std::string list_of(std::span<const Candidate> candidates) {
    std::string list;
    for (const Candidate& each : candidates.first(std::min(candidates.size(), most_candidates_shown)))
        list += fmt::format("  {}{}\n", each.path, each.is_suggested ? " (likely)" : "");
    if (candidates.size() > most_candidates_shown)
        list += fmt::format("  and {} more\n", candidates.size() - most_candidates_shown);
    return list;
}

// It names the likely files, or all of them if none is likely.
std::string command_naming(const ExportArguments& arguments, const std::vector<Candidate>& candidates) {
    std::string command =
        fmt::format("mote export {} {}", shell_word(arguments.cart), shell_word(arguments.output));
    if (!arguments.root.empty()) command += " --root " + shell_word(arguments.root);
    if (!arguments.id.empty()) command += " --id " + shell_word(arguments.id);
    if (!arguments.url.empty()) command += " --url " + shell_word(arguments.url);
    if (!arguments.description.empty()) command += " --description " + shell_word(arguments.description);
    if (arguments.netplay) command += " --netplay";
    if (arguments.broker) command += " --broker " + shell_word(*arguments.broker);
    for (const std::string& relay : arguments.relays) command += " --relay " + shell_word(relay);
    command += " --with";
    for (const Candidate& each :
         std::span(candidates).first(std::min(candidates.size(), most_candidates_shown))) {
        if (each.is_suggested == candidates.front().is_suggested)
            command += " " + shell_word(each.path.starts_with('-') ? "./" + each.path : each.path);
    }
    return command;
}

Gathered files_to_export(const ExportArguments& arguments) {
    Gathered gathered = gather(arguments.cart, arguments.root, arguments.extra_files);
    for (const std::string& warning : gathered.warnings) write_error(warning);
    if (gathered.candidates.empty() || !arguments.extra_files.empty()) return gathered;
    throw UsageError(fmt::format(
        "nothing was exported, since the code does not name every file that the game may read. It may "
        "need:\n{}"
        "Name those that are to be published, and no others:\n  {}\nIf it needs none of them, give --with {}",
        list_of(gathered.candidates), command_naming(arguments, gathered.candidates),
        shell_word(arguments.cart)));
}

void tell_of_export(const ExportArguments& arguments, size_t size, const std::string& list,
                    const Gathered& gathered) {
    write_message(fmt::format("{}: {} KB, with\n{}", arguments.output, (size + 999) / 1000, list));
    if (!gathered.candidates.empty())
        write_message("Left out, since neither the code nor --with names them:\n" +
                      list_of(gathered.candidates));
}

void tell_of_saves(const std::string& id, std::string_view place) {
    write_message(id.empty() ? fmt::format("Its saves go by {}. With --id, they outlast a move.\n", place)
                             : fmt::format("Its saves go by the id \"{}\".\n", id));
}

// An author who runs a broker wants no stranger's server, so the default relays go with the default broker.
std::optional<PageServers> servers_of(const ExportArguments& arguments) {
    if (!arguments.netplay) return std::nullopt;
    PageServers servers = arguments.broker ? PageServers{*arguments.broker, {}} : default_servers();
    if (!arguments.relays.empty()) servers.relays.clear();
    for (const std::string& relay : arguments.relays) servers.relays.push_back(read_relay(relay).value());
    return servers;
}

void tell_of_servers(const PageServers& servers) {
    std::string text = fmt::format("When a player goes online, the page contacts\n  {}\n", servers.broker);
    for (const Relay& relay : servers.relays)
        text += fmt::format("  {}{}\n", relay.url,
                            relay.user.empty() ? "" : " (anyone can read its login in the page)");
    if (servers.relays.empty())
        text += "With no --relay, players may find each other only within one network.\n";
    write_message(text);
}

void write_page(const ExportArguments& arguments, bool is_zipped) {
    const Gathered gathered = files_to_export(arguments);
    const auto servers = servers_of(arguments);
    const PlayerFile player{"web", servers ? "online_player.html" : "player.html", "web"};
    const std::string id = arguments.id.empty() ? page_id(*gathered.bundle.carts.front()) : arguments.id;
    const PageLink link{is_zipped ? "index.html" : without_folder(arguments.output), arguments.url,
                        arguments.description};
    const auto page = make_page(player.read(), gathered.bundle, id, link, servers);
    if (!page) player.refuse(player.path() + " is of another version of Mote");

    const std::vector<PageFile> beside = files_beside_page(gathered.bundle, link);
    const auto [bytes, list] =
        is_zipped ? make_game_zip(gathered, *page, beside) : GameZip{*page, list_of(gathered)};
    write_output_file(arguments.output, bytes);
    tell_of_export(arguments, bytes.size(), list, gathered);
    if (is_zipped) {
        write_message("The game's files are as you saved them, comments and all, for anyone to read.\n");
    } else {
        for (const PageFile& file : beside) {
            const std::string path = folder_of(arguments.output) + file.name;
            write_output_file(path, file.bytes);
            write_message(path + " is the picture for links. Publish it beside the page.\n");
        }
    }
    tell_of_saves(id, "the page's address");
    if (servers) tell_of_servers(*servers);
}

void write_program(const ExportArguments& arguments, System system) {
    const Gathered gathered = files_to_export(arguments);
    const PlayerFile player{"players", system == System::windows ? "player.exe" : "player.bin", "players"};
    std::string program = player.read();
    if (program.find(unportable_mark) != std::string::npos)
        write_error(player.path() +
                    ": warning: this player is only for tests, and the game will not run elsewhere");
    const NativeGame game = native_game_of(gathered, arguments.id);
    try {
        program = make_program(std::move(program), system, game);
    } catch (const BadData& error) {
        player.refuse(fmt::format("cannot use {}: {}", player.path(), error.what()));
    }
    write_output_file(arguments.output, program);
    make_executable(arguments.output);
    tell_of_export(arguments, program.size(), list_of(gathered), gathered);
    tell_of_saves(game.id, "where the program is");
}

}  // namespace

void export_page(const ExportArguments& arguments) {
    write_page(arguments, false);
}

void export_zip(const ExportArguments& arguments) {
    write_page(arguments, true);
}

void export_for_linux(const ExportArguments& arguments) {
    write_program(arguments, System::linux_desktop);
}

void export_for_windows(const ExportArguments& arguments) {
    write_program(arguments, System::windows);
}

}  // namespace mote
