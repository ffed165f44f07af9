// Keeps the editor's list of problems the same as what mote check finds in the games of the open files.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/language_server/project.hpp"

namespace mote::lsp {

class Diagnostics {
public:
    // The parameters of a publishDiagnostics for each file whose findings or text have changed since last
    // time.
    std::vector<Json> changes(Project& project);

private:
    std::map<std::string, Json> published_;  // By path.
};

}  // namespace mote::lsp
