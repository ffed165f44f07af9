#include "tools/import/import.hpp"

#include <filesystem>

#include "api/api.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/disk/file_tree.hpp"
#include "tools/cli/commands.hpp"
#include "tools/editor/screens/update_rate.hpp"

namespace mote {
namespace {

Point frame_size(std::string_view text) {
    const size_t cross = text.find_first_of("xX");
    const auto width = parse_count(text.substr(0, cross));
    const auto height = cross == std::string_view::npos ? width : parse_count(text.substr(cross + 1));
    if (!width || !height || *width == 0 || *height == 0) {
        throw UsageError("--frame takes a size such as 16x8, not " + quote(text));
    }
    return {*width, *height};
}

std::vector<std::string> import_and_save(const ImportArguments& arguments, ImportOptions options) {
    const FileLock lock(arguments.cart);
    const std::string bytes = read_file(arguments.cart);
    if (!is_document(from_encoding(bytes))) {
        throw FileError(arguments.cart, "only a .cart file can take named assets");
    }
    options.updates_per_second = [&] {
        return find_update_rate(builtins(), arguments.cart, bytes).value_or(60);
    };
    Document cart(arguments.cart, bytes);
    std::vector<std::string> done = import_file(cart, arguments.file, options);
    if (cart.bytes() != bytes) write_file(arguments.cart, cart.bytes());
    return done;
}

}  // namespace

Exit import_command(const ImportArguments& arguments) {
    refuse_writing_in_zip(arguments.cart);
    const std::string stem = std::filesystem::path(arguments.file).stem().string();
    if (const std::string wanted = arguments.name.value_or(stem); is_lost_as_name(wanted)) {
        throw UsageError(quote(wanted) + " has no letter from a to z; choose a --name that does");
    }
    ImportOptions options{arguments.name.value_or(valid_name(stem))};
    if (!is_valid_name(options.name)) {
        throw UsageError(quote(options.name) + " is not a valid name; try --name " +
                         valid_name(options.name));
    }
    if (arguments.frame) options.frame_size = frame_size(*arguments.frame);

    for (const std::string& line : import_and_save(arguments, options)) write_message(line + "\n");
    return Exit::success;
}

}  // namespace mote
