// Keeps saves in the browser's storage, as base64. It calls the page's JavaScript, which page/core.js
// supplies.
#pragma once

#include "runtime/session/save_store.hpp"

namespace mote {

// Saves in the browser's storage, as base64. It calls the page's JavaScript, which page/core.js supplies.
// This store takes no lock. A page runs one task at a time, and browsers offer no lock that can be taken
// while a tab closes.
class BrowserStore : public SaveStore {
public:
    std::optional<std::string> read(const std::string& name) override;
    void write(const std::string& name, const std::string& bytes) override;
    void remove(const std::string& name) override;
    std::vector<std::string> list(const std::string& folder) override;
};

}  // namespace mote
