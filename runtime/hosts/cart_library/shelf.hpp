// What the library lists, and which of it is selected. It knows nothing of the screen or of buttons.
#pragma once

#include <string>
#include <vector>

#include "runtime/hosts/cart_library/cart_index.hpp"
#include "runtime/hosts/cart_library/library_memory.hpp"

namespace mote {

class Shelf {
public:
    enum class Tab { recent, favourites, folders, search };

    // Both must outlive it.
    Shelf(CartIndex& index, const LibraryMemory& memory) : index_(index), memory_(memory) {}

    void show(Tab tab);
    // The top of the folders has the remembered ones, the bundled carts and the home folder.
    void show_folder(const std::string& folder, bool starts_at_top);
    // Leaves a search or a folder. Returns false if there is nothing to leave.
    bool go_back();
    // Looks at the disk again, and keeps the selection.
    void reload();
    // The words are looked for in names, titles and authors, under the folder that was shown or else in all.
    void search_for(const std::string& words);
    void show_parts(bool are_shown);

    // Call once a frame. Returns whether anything new has been read.
    bool follow_index(std::chrono::milliseconds patience);

    Tab tab() const { return tab_; }
    std::string folder() const;  // Empty at the top, and in the other tabs.
    std::string place() const;   // A few words on where this is.
    const std::string& words() const { return words_; }
    const std::string& trouble() const { return trouble_; }  // Why the list is empty or cut short, if it is.
    bool shows_parts() const { return shows_parts_; }
    size_t parts() const { return parts_; }

    size_t size() const { return shown_.size(); }
    const ListedFile& at(size_t index) const { return files_[shown_[index]]; }
    size_t selected() const { return selected_; }
    const ListedFile* selected_file() const { return shown_.empty() ? nullptr : &at(selected_); }
    void select(size_t index);
    void select(const std::string& path);

private:
    std::vector<ListedFile> files_of_tab() const;
    std::vector<std::string> top_folders() const;
    bool matches(const ListedFile& file) const;
    int rank_of(const ListedFile& file) const;
    void filter();

    CartIndex& index_;
    const LibraryMemory& memory_;
    Tab tab_ = Tab::folders;
    Tab before_search_ = Tab::folders;
    std::string selected_before_search_;
    std::vector<std::string> trail_;  // The folders that were entered, from the top.
    std::string words_;
    std::string trouble_;
    bool shows_parts_ = false;
    size_t parts_ = 0;

    std::vector<ListedFile> files_;
    std::vector<size_t> shown_;
    size_t selected_ = 0;
    // What the player selected, which the selection follows as the list changes. If empty, it stays at the
    // start.
    std::string chosen_;
};

}  // namespace mote
