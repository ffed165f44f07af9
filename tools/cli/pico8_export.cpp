// PICO-8's -export, in terms of mote convert and mote export.
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/console/cart_name.hpp"
#include "runtime/machine/audio.hpp"
#include "runtime/platform/streams.hpp"
#include "tools/cli/pico8_switches.hpp"

namespace mote {
namespace {

struct ExportCommand {
    std::vector<std::string> files;  // The output, and then the other carts that a page is to hold.
    bool is_label = false;
    bool has_own_folder = false;
};

ExportCommand parse_export(const std::string& text) {
    ExportCommand command;
    bool is_value = false;
    for (const std::string_view word : split_at(text, ' ')) {
        if (word.empty() || std::exchange(is_value, false)) continue;
        const std::string name = lower_case(word);
        if (!name.starts_with('-')) {
            command.files.emplace_back(word);
        } else if (name == "-l") {
            command.is_label = true;
        } else if (name == "-f") {
            command.has_own_folder = true;
        } else if (name == "-i" || name == "-s" || name == "-c" || name == "-e" || name == "-p") {
            is_value = true;
            write_error("mote: warning: -export ignores " + name);
        } else if (name != "-w") {  // A page is always WebAssembly.
            throw UsageError("-export cannot do " + quote(word));
        }
    }
    if (command.files.empty()) throw UsageError("-export needs the name of a file to write");
    return command;
}

}  // namespace

Exit pico8_export(const std::string& command, const std::string& cart, const std::string& root) {
    const auto [files, is_label, has_own_folder] = parse_export(command);
    const std::string& output = files.front();
    const std::string name = lower_case(output);
    ExportArguments arguments{
        .cart = cart, .output = output, .root = root, .extra_files = {files.begin() + 1, files.end()}};
    if (files.size() > 1 && !name.ends_with(".html") && !name.ends_with(".bin"))
        throw UsageError("-export takes more carts only after a .html");
    if (cart_file(output) == output) return convert_command({cart, output, root});

    if (name.ends_with(".html")) {
        if (has_own_folder) {
            arguments.output = output.substr(0, output.rfind('.')) + "_html/index.html";
            make_parent_folders(arguments.output);
        }
    } else if (name.ends_with(".map.png")) {
        arguments.map = "";
    } else if (name.ends_with(".png") && !name.ends_with(".lua.png")) {
        (is_label ? arguments.label : arguments.sheet) = true;
    } else if (const size_t place = name.find("%d"); name.ends_with(".wav") && place != std::string::npos) {
        for (int sfx = 0; sfx < sfx_count; ++sfx) {
            arguments.sfx = std::to_string(sfx);
            arguments.output = std::string(output).replace(place, 2, *arguments.sfx);
            export_command(arguments);
        }
        return Exit::success;
    } else if (name.ends_with(".wav")) {
        arguments.sfx = "0";
    } else {
        throw UsageError("-export writes .p8, .p8.png, .p8.rom, .png, .map.png, .wav and .html, but not " +
                         output + "; see mote export");
    }
    return export_command(arguments);
}

}  // namespace mote
