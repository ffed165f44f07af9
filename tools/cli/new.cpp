#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/shell.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/platform/windows_names.hpp"
#include "tools/cli/commands.hpp"
#include "tools/new_game/project.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

bool is_plain(uint8_t c) {
    return digit_value(c, 36) || c >= 128 || c == '_' || c == '-' || c == '.';
}

// It goes into file names, a Lua string and a header line.
bool can_name_a_game(const std::string& name) {
    return !name.empty() && name[0] != '.' && name[0] != '-' && trim(name) == name &&
           !find_invalid_utf8(name) &&
           std::ranges::all_of(name, [](char c) { return is_plain(c) || c == ' '; });
}

}  // namespace

Exit new_command(const NewArguments& arguments) {
    fs::path folder = to_path(arguments.folder);
    if (!folder.has_filename()) folder = folder.parent_path();
    if (lower_case(path_text(folder.extension())) == ".cart") folder.replace_extension();
    const std::string name = path_text(folder.filename());
    if (!can_name_a_game(name)) {
        throw UsageError(
            quote(name) +
            " cannot name a game: start with a letter or digit, and go on with those, spaces, _, - or .");
    }
    // On any system, since the game could not be checked out on Windows.
    if (const auto objection = windows_objection_to(name))
        throw UsageError(quote(name) + " cannot name a game: " + *objection);

    const auto is_there = [&](const ProjectFile& file) {
        std::error_code missing;
        return fs::exists(fs::symlink_status(folder / to_path(file.name), missing));
    };
    std::vector<ProjectFile> files = starter_project(name);
    std::erase_if(files, [&](const ProjectFile& file) { return file.is_optional && is_there(file); });
    for (const ProjectFile& file : files) {
        if (is_there(file))
            throw FileError(path_text(folder / to_path(file.name)),
                            "is there already, so nothing was written");
    }
    for (const ProjectFile& file : files) make_parent_folders(path_text(folder / to_path(file.name)));

    std::string text = fmt::format("Made in {}:\n\n", path_text(folder));
    for (const ProjectFile& file : files) {
        write_file(path_text(folder / to_path(file.name)), file.bytes);
        text += fmt::format("  {:28} {}\n", file.name, file.purpose);
    }
    const std::string cart = shell_word(files.front().name);
    text += fmt::format("\nNext:\n\n  cd {}\n", shell_word(path_text(folder)));
    for (const auto& [command, purpose] :
         {std::pair("run --watch " + cart, "play, and see each change as you save it"),
          {"check " + cart, "find misspelt names"},
          {"test", "run the tests"},
          {"api spr", "look up a call"}}) {
        text += fmt::format("  mote {:{}}  # {}\n", command, cart.size() + 12, purpose);
    }
    write_output(text);
    return Exit::success;
}

}  // namespace mote
