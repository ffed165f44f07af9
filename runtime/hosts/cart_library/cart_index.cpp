#include "runtime/hosts/cart_library/cart_index.hpp"

#include <algorithm>

#include "runtime/session/disk/file_tree.hpp"

namespace mote {
namespace {

enum Queue : size_t { view_queue, search_queue, parts_queue, rest_queue };

constexpr size_t largest_small_folder = 100;
constexpr size_t most_pictures = 200;

}  // namespace

const CartFacts* CartIndex::facts(const std::string& path) const {
    const auto known = facts_.find(path);
    return known != facts_.end() ? &known->second : nullptr;
}

std::shared_ptr<const CartPictures> CartIndex::pictures(const std::string& path) const {
    const auto known = pictures_.find(path);
    return known != pictures_.end() ? known->second : nullptr;
}

BackgroundJobs::Job CartIndex::job_to_read(const std::string& path, bool has_pictures) {
    return [this, path, has_pictures]() -> BackgroundJobs::Result {
        const auto pictures = has_pictures ? std::make_shared<CartPictures>() : nullptr;
        return [this, path, pictures, facts = read_facts(path, root_, save_folder_, pictures.get())] {
            keep(path, facts, pictures);
        };
    };
}

void CartIndex::keep(const std::string& path, CartFacts facts, std::shared_ptr<const CartPictures> pictures) {
    if (!pictures && facts_.contains(path)) return;  // It may have a mistake that only compiling shows.
    are_parts_stale_ = true;
    facts_.insert_or_assign(path, std::move(facts));
    if (!pictures) return;
    if (pictures_.size() >= most_pictures) {
        std::erase_if(pictures_,
                      [&](const auto& each) { return std::ranges::count(in_view_, each.first) == 0; });
        std::erase_if(fresh_, [&](const std::string& each) { return !pictures_.contains(each); });
    }
    pictures_[path] = std::move(pictures);
    fresh_.insert(path);
}

const CartFacts& CartIndex::read_now(const std::string& path) {
    job_to_read(path, true)()();
    return facts_.at(path);
}

void CartIndex::set_list(std::span<const ListedFile> files, bool reads_all) {
    list_.clear();
    for (const ListedFile& file : files) {
        if (!file.is_folder) list_.push_back(file.path);
    }
    std::deque<BackgroundJobs::Job> jobs;
    for (const std::string& path : list_) {
        if (!reads_all && list_.size() > largest_small_folder) break;
        // A zip takes long to read, and no other cart is a part of it.
        if (!facts_.contains(path) && (reads_all || !has_zip_name(path)))
            jobs.push_back(job_to_read(path, false));
    }
    jobs_.replace(rest_queue, std::move(jobs));
    jobs_.replace(view_queue, {});
    ++searches_;
    found_.reset();
    fresh_.clear();
    in_view_.clear();
    are_parts_stale_ = true;
}

void CartIndex::look_at(const std::vector<std::string>& paths) {
    if (paths == in_view_) return;
    in_view_ = paths;
    std::deque<BackgroundJobs::Job> jobs;
    for (const std::string& path : paths) {
        if (!fresh_.contains(path)) jobs.push_back(job_to_read(path, true));
    }
    jobs_.replace(view_queue, std::move(jobs));
}

void CartIndex::find_carts_under(std::vector<std::string> folders) {
    const auto job = [this, folders = std::move(folders), search = ++searches_]() -> BackgroundJobs::Result {
        const auto is_unwanted = [this, search] { return jobs_.is_closing() || searches_ != search; };
        return [this, is_unwanted, found = std::make_shared<FoundCarts>(carts_under(folders, is_unwanted))] {
            if (!is_unwanted()) found_ = std::move(*found);
        };
    };
    jobs_.replace(search_queue, {job});
}

void CartIndex::find_parts() {
    std::vector<std::shared_ptr<const CartLinks>> known;
    for (const std::string& path : list_) {
        if (const CartFacts* cart = facts(path); cart != nullptr && cart->links) known.push_back(cart->links);
    }
    are_parts_stale_ = false;
    is_finding_parts_ = true;
    const auto job = [this, known = std::move(known)]() -> BackgroundJobs::Result {
        std::vector<CartLinks> carts;
        const auto parts = std::make_shared<std::unordered_set<std::string>>();
        for (const auto& links : known) parts->insert(carts.emplace_back(*links).path);
        for (const std::string& starter : starters_among(carts)) parts->erase(starter);
        return [this, parts] {
            parts_ = std::move(*parts);
            is_finding_parts_ = false;
        };
    };
    jobs_.replace(parts_queue, {job});
}

int CartIndex::percent_read() const {
    const auto read =
        std::ranges::count_if(list_, [&](const std::string& path) { return facts_.contains(path); });
    return list_.empty() ? 0 : static_cast<int>(100 * read / std::ssize(list_));
}

bool CartIndex::follow(std::chrono::milliseconds patience) {
    bool has_news = jobs_.finish(patience);
    // It compares all the carts, so it waits until the reading is over.
    if (are_parts_stale_ && !is_finding_parts_ && !jobs_.is_busy()) {
        find_parts();
        has_news |= jobs_.finish(patience);
    }
    return has_news;
}

}  // namespace mote
