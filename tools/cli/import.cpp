#include "api/api.hpp"
#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/folders.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/disk/file_tree.hpp"
#include "runtime/session/run/cart_backup.hpp"
#include "tools/cli/commands.hpp"
#include "tools/editor/screens/update_rate.hpp"
#include "tools/import/remembered.hpp"

namespace mote {
namespace {

int update_rate_of(const CartFile& cart) {
    return find_update_rate(builtins(), cart.path, cart.bytes).value_or(60);
}

ImportOptions checked_options(const ImportArguments& arguments) try {
    const ImportRequest& request = arguments.request;
    if (request.file.empty() && (arguments.remembers || !request.flags.empty()))
        throw UsageError("name the file to import");
    return parse_options(request);
} catch (const std::invalid_argument& error) {
    throw UsageError(error.what());
}

std::vector<std::string> import_and_save(const ImportArguments& arguments) {
    const ImportOptions options = checked_options(arguments);
    const ImportRequest& request = arguments.request;
    const FileLock lock(arguments.cart);
    const std::string before = read_file(arguments.cart);
    CartFile cart{arguments.cart, before};
    std::vector<std::string> done =
        request.file.empty()  ? import_remembered(cart, arguments.root, update_rate_of)
        : arguments.remembers ? import_and_remember(cart, request, arguments.root, update_rate_of)
                              : import_once(cart, request, update_rate_of);
    if (cart.bytes == before) return done;

    refuse_read_only(cart.path);
    // A picture may cover any part of a sheet, and a label may be the only copy of a screen.
    if (!request.file.empty() && (options.is_label || goes_into_sheet(cart, options))) {
        if (const auto copy = back_up(cart.path, cart.bytes, user_data_folder()))
            done.push_back("the cart as it was is kept as " + *copy);
    }
    write_file(cart.path, cart.bytes);
    return done;
}

}  // namespace

Exit import_command(const ImportArguments& arguments) {
    refuse_writing_in_zip(arguments.cart);
    for (const std::string& line : import_and_save(arguments)) write_message(line + "\n");
    return Exit::success;
}

void follow_remembered_imports(RunOptions& options) {
    const std::string& home = options.files.home;
    options.import_again = ImportFollower(update_rate_of, home.empty() ? user_data_folder() : home);
}

}  // namespace mote
