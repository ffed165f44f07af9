#include "runtime/hosts/cart_library/shelf.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/file_error.hpp"
#include "runtime/base/file_names.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/folders.hpp"
#include "runtime/session/disk/file_tree.hpp"

namespace mote {
namespace {

// In a zip, a cart is often only "main.p8".
std::string name_with_zip(const std::string& path) {
    const auto zip = zip_holding(path);
    return (zip ? stem_of(*zip) + ": " : "") + without_folder(path);
}

}  // namespace

void Shelf::show(Tab tab) {
    if (tab == Tab::search && tab_ != Tab::search) {
        before_search_ = tab_;
        selected_before_search_ = chosen_;
    }
    tab_ = tab;
    words_.clear();
    chosen_.clear();
    reload();
}

void Shelf::show_folder(const std::string& folder, bool starts_at_top) {
    if (starts_at_top || tab_ != Tab::folders) trail_.clear();
    trail_.push_back(folder);
    show(Tab::folders);
}

bool Shelf::go_back() {
    if (tab_ == Tab::search) {
        show(before_search_);
        select(selected_before_search_);
        return true;
    }
    if (folder().empty()) return false;
    chosen_ = trail_.back();
    trail_.pop_back();
    reload();
    return true;
}

std::string Shelf::folder() const {
    return tab_ == Tab::folders && !trail_.empty() ? trail_.back() : "";
}

std::string Shelf::place() const {
    if (tab_ == Tab::recent) return "where you left off";
    if (tab_ == Tab::favourites) return "the ones you love";
    if (trail_.empty() || (tab_ == Tab::search && before_search_ != Tab::folders)) return "all your carts";
    return trail_.back().substr(std::min(folder_of(trail_.front()).size(), trail_.back().size() - 1));
}

std::vector<std::string> Shelf::top_folders() const {
    std::vector<std::string> folders = memory_.all(remembered::folder);
    const std::string here = full_path(".");
    const bool is_listed = std::ranges::count(folders, here) > 0 || here == home_folder();
    if (!is_listed && has_carts(here)) folders.push_back(here);
    return folders;
}

std::vector<ListedFile> Shelf::files_of_tab() const {
    if (!folder().empty()) return list_folder(folder());
    std::vector<ListedFile> files;
    if (tab_ == Tab::folders) {
        for (const std::string& each : top_folders()) files.push_back(listed(each, true));
        if (const std::string bundled = bundled_folder("carts"); !bundled.empty())
            std::ranges::move(list_folder(full_path(bundled)), std::back_inserter(files));
        if (!home_folder().empty()) files.push_back(listed(home_folder(), true, "home folder"));
    } else if (tab_ != Tab::search) {
        // A favourite that has gone stays, since its disk may come back.
        for (const std::string& path :
             memory_.all(tab_ == Tab::recent ? remembered::played : remembered::favourite))
            if (tab_ == Tab::favourites || is_game_file(path))
                files.push_back(listed(path, false, name_with_zip(path)));
    }
    return files;
}

void Shelf::reload() {
    files_.clear();
    trouble_.clear();
    const bool searches_one = tab_ == Tab::search && before_search_ == Tab::folders && !trail_.empty();
    const bool searches_zip = searches_one && has_zip_name(trail_.back());
    try {
        files_ = searches_zip ? list_folder(trail_.back()) : files_of_tab();
    } catch (const FileError& error) {
        trouble_ = replace_all(error.what(), folder_of(folder()), "");
    }
    index_.set_list(files_, searches_zip);
    if (tab_ == Tab::search && !searches_zip) {
        std::vector<std::string> folders = searches_one ? std::vector{trail_.back()} : top_folders();
        if (const std::string bundled = bundled_folder("carts"); !searches_one && !bundled.empty())
            folders.push_back(full_path(bundled));
        index_.find_carts_under(std::move(folders));
    }
    filter();
}

void Shelf::search_for(const std::string& words) {
    if (tab_ != Tab::search) show(Tab::search);
    words_ = words;
    chosen_.clear();
    filter();
}

void Shelf::show_parts(bool are_shown) {
    shows_parts_ = are_shown;
    filter();
}

bool Shelf::follow_index(std::chrono::milliseconds patience) {
    if (!index_.follow(patience)) return false;
    if (auto found = index_.take_found()) {
        files_ = std::move(found->carts);
        if (!found->is_complete) trouble_ = "too many files to search all";
        index_.set_list(files_, true);
    }
    filter();
    return true;
}

bool Shelf::matches(const ListedFile& file) const {
    const CartFacts* facts = index_.facts(file.path);
    return std::ranges::all_of(split_at(words_, ' '), [&](std::string_view word) {
        return file.search_text.find(word) != std::string::npos ||
               (facts != nullptr && facts->search_text.find(word) != std::string::npos);
    });
}

// First come the carts of that very name or title, and then those that start with it.
int Shelf::rank_of(const ListedFile& file) const {
    const CartFacts* facts = index_.facts(file.path);
    const auto rank = [&](std::string_view text, char end) {
        text = text.substr(0, text.find(end));
        return text == words_                                ? 0
               : text.starts_with(words_)                    ? 1
               : text.find(words_) != std::string_view::npos ? 2
                                                             : 3;
    };
    return std::min(rank(file.search_text, '.'), facts != nullptr ? rank(facts->search_text, '\n') : 3);
}

void Shelf::filter() {
    const bool may_hide = tab_ == Tab::folders || tab_ == Tab::search;
    shown_.clear();
    parts_ = 0;
    selected_ = 0;
    for (size_t i = 0; i < files_.size(); ++i) {
        if (files_[i].path == chosen_) selected_ = shown_.size();
        if (!words_.empty() && !matches(files_[i])) continue;
        const bool is_part = may_hide && index_.is_part(files_[i].path);
        parts_ += is_part ? 1 : 0;
        if (!is_part || shows_parts_) shown_.push_back(i);
    }
    if (selected_ == shown_.size() && selected_ > 0) --selected_;
    if (words_.empty()) return;

    std::vector<std::pair<int, size_t>> ranked;
    ranked.reserve(shown_.size());
    for (const size_t index : shown_) ranked.emplace_back(rank_of(files_[index]), index);
    std::ranges::sort(ranked);
    selected_ = 0;
    for (size_t place = 0; place < ranked.size(); ++place) {
        shown_[place] = ranked[place].second;
        if (files_[shown_[place]].path == chosen_) selected_ = place;
    }
}

void Shelf::select(size_t index) {
    selected_ = index;
    chosen_ = at(index).path;
}

void Shelf::select(const std::string& path) {
    chosen_ = path;
    filter();
}

}  // namespace mote
