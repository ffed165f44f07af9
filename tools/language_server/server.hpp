// The Language Server Protocol, version 3.17, on standard input and output. docs/guide/editor-setup.md says
// what it offers.
#pragma once

#include <string>

namespace mote::lsp {

// Serves until the editor says to exit, or goes. Returns whether it had asked for a shutdown first.
bool serve(const std::string& version);

}  // namespace mote::lsp
