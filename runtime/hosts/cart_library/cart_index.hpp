// What is known so far of the carts that the library lists. It reads them in the background.
//
// Only the carts in view are read, with two exceptions. A small folder is read whole, since any cart may show
// another to be a mere part of its game. And a search reads all, for their titles and authors.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "runtime/hosts/cart_library/background_jobs.hpp"
#include "runtime/hosts/cart_library/cart_facts.hpp"
#include "runtime/hosts/cart_library/listing.hpp"

namespace mote {

class CartIndex {
public:
    CartIndex(std::string root, std::string save_folder)
        : root_(std::move(root)), save_folder_(std::move(save_folder)) {}

    // Null until the cart has been read.
    const CartFacts* facts(const std::string& path) const;
    std::shared_ptr<const CartPictures> pictures(const std::string& path) const;
    // Whether a cart of the present list is only a part of a game.
    bool is_part(const std::string& path) const { return parts_.contains(path); }

    // Call when the list is another. What is known is then read again as it comes into view.
    void set_list(std::span<const ListedFile> files, bool reads_all);
    // The most urgent first.
    void look_at(const std::vector<std::string>& paths);
    // Reads one cart afresh, on this thread.
    const CartFacts& read_now(const std::string& path);

    void find_carts_under(std::vector<std::string> folders);
    std::optional<FoundCarts> take_found() { return std::exchange(found_, {}); }

    // Takes up what has been read, and returns whether there was anything.
    bool follow(std::chrono::milliseconds patience = {});
    int percent_read() const;  // Of the list.
    bool is_busy() const { return jobs_.is_busy() || are_parts_stale_; }

private:
    BackgroundJobs::Job job_to_read(const std::string& path, bool has_pictures);
    void keep(const std::string& path, CartFacts facts, std::shared_ptr<const CartPictures> pictures);
    void find_parts();

    std::string root_;
    std::string save_folder_;
    std::unordered_map<std::string, CartFacts> facts_;
    std::unordered_map<std::string, std::shared_ptr<const CartPictures>> pictures_;
    std::unordered_set<std::string> fresh_;  // Whose pictures were read since the list was set.
    std::vector<std::string> in_view_;

    std::vector<std::string> list_;
    std::unordered_set<std::string> parts_;
    bool are_parts_stale_ = false;
    bool is_finding_parts_ = false;
    std::optional<FoundCarts> found_;
    std::atomic<int> searches_ = 0;  // One that is no longer the last gives up.

    BackgroundJobs jobs_;  // Last, so that its thread ends first.
};

}  // namespace mote
