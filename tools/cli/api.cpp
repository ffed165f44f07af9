#include "runtime/base/text.hpp"
#include "runtime/cart/names.hpp"
#include "runtime/platform/streams.hpp"
#include "tools/cli/commands.hpp"
#include "tools/reference/reference.hpp"

namespace mote {

Exit api_command(const ApiArguments& arguments) {
    const std::optional<std::string> text = arguments.markdown      ? markdown_reference()
                                            : arguments.definitions ? editor_definitions()
                                                                    : text_reference(arguments.name);
    if (!text) {
        throw UsageError("no call or topic is named " + quote(arguments.name) +
                         did_you_mean(arguments.name, reference_names()));
    }
    write_output(*text);
    return Exit::success;
}

}  // namespace mote
