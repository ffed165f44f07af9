#include "runtime/session/run/open_state.hpp"

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/session/run/state_files.hpp"

namespace mote {

bool has_state_name(const std::string& path) {
    return lower_case(path).ends_with(".state");
}

std::string cause_of(const std::exception& error, const std::string& path) {
    const std::string text = error.what();
    return text.starts_with(path + ": ") ? text.substr(path.size() + 2) : text;
}

std::string read_state_file(const std::string& path) {
    return naming_state_file(path, [&] { return unpack_state(read_file(path, state_file_size)); });
}

std::shared_ptr<const SavedState> open_state(const std::string& path) {
    return naming_state_file(path, [&] {
        return std::make_shared<const SavedState>(read_state(read_state_file(path), folder_of(path)));
    });
}

std::shared_ptr<const SavedState> open_state(const std::string& path, const std::shared_ptr<const Cart>& game,
                                             CartSource& carts) {
    return naming_state_file(path, [&] {
        return std::make_shared<const SavedState>(read_state(read_state_file(path), game, carts));
    });
}

}  // namespace mote
