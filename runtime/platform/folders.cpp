#include "runtime/platform/folders.hpp"

#include <filesystem>

#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/shell.hpp"

namespace mote {
namespace {

std::string variable(const char* name) {
    return with_slashes(environment_variable(name));
}

std::string user_folder(const char* xdg_variable, [[maybe_unused]] const char* usual_place) {
    if (const std::string folder = variable(xdg_variable); !folder.empty()) return folder + "/mote";
    if (const std::string folder = variable("APPDATA"); !folder.empty()) return folder + "/mote";
    if (home_folder().empty()) return "";
#ifdef __APPLE__
    return home_folder() + "/Library/Application Support/mote";
#else
    return home_folder() + "/" + usual_place + "/mote";
#endif
}

}  // namespace

std::string bundled_folder(const std::string& name) {
    const std::filesystem::path beside = to_path(program_folder());
    for (const std::filesystem::path& folder : {beside / name, beside / "../share/mote" / name}) {
        if (std::error_code ignored; !beside.empty() && std::filesystem::is_directory(folder, ignored))
            return path_text(folder);
    }
    return {};
}

std::string home_folder() {
#ifdef _WIN32
    return variable("USERPROFILE");
#else
    return variable("HOME");
#endif
}

std::string user_data_folder() {
    const std::string folder = user_folder("XDG_DATA_HOME", ".local/share");
    return folder.empty() ? "mote-saves" : folder;
}

std::string user_settings_folder() {
    return user_folder("XDG_CONFIG_HOME", ".config");
}

}  // namespace mote
