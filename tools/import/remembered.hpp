// Remembers imports, and does them again. A cart may be a stranger's, so what it remembers is read only from
// under its root, which is its own folder if `root` is empty.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runtime/platform/file_watcher.hpp"
#include "tools/import/import.hpp"

namespace mote {

// Finds how often a cart updates in a second.
using RateFinder = std::function<int(const CartFile& cart)>;

// These three are as import_file. The first does not remember the import, and says if the cart remembers
// another that will undo it. The last does all that the cart remembers.
std::vector<std::string> import_once(CartFile& cart, const ImportRequest& request,
                                     const RateFinder& find_rate);
std::vector<std::string> import_and_remember(CartFile& cart, const ImportRequest& request,
                                             const std::string& root, const RateFinder& find_rate);
std::vector<std::string> import_remembered(CartFile& cart, const std::string& root,
                                           const RateFinder& find_rate);

// RunOptions::import_again. It reports on standard error, and does not throw.
class ImportFollower {
public:
    // The copies of carts go in backups/ in `data_folder`.
    ImportFollower(RateFinder find_rate, std::string data_folder)
        : find_rate_(std::move(find_rate)), data_folder_(std::move(data_folder)) {}

    std::string operator()(const std::string& cart_path, const std::string& root, FileWatcher& sources);

private:
    void follow(const std::string& cart_path, const std::string& root, FileWatcher& sources,
                std::set<std::string>& failures);

    RateFinder find_rate_;
    std::string data_folder_;
    std::set<std::string> told_;  // The failures of the last call, which are not reported again.
    uint64_t last_written_ = 0;   // The hash of a cart that needs no backup.
};

}  // namespace mote
