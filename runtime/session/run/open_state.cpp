#include "runtime/session/run/open_state.hpp"

#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/session/run/state_files.hpp"

namespace mote {

bool has_state_name(const std::string& path) {
    return lower_case(path).ends_with(".state");
}

std::string read_state_file(const std::string& path) {
    // Packing adds a little to a state that it cannot shrink.
    constexpr Limit most{limit::state_size.most + (1 << 20), "bytes in the state's file"};
    return naming_state_file(path, [&] { return unpack_state(read_file(path, most)); });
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
