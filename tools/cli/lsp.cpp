#include "tools/cli/commands.hpp"
#include "tools/language_server/server.hpp"

namespace mote {

// The protocol asks for an exit code of 1 if there was no shutdown.
Exit lsp_command(const LspArguments&) {
    return lsp::serve(MOTE_VERSION) ? Exit::success : Exit::cart_failed;
}

}  // namespace mote
