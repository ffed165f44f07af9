// The file beside a cart that holds one editor's unsaved work.
//
// Several editors may have one cart open, so each takes a file of its own: `game.cart.unsaved`, then
// `game.cart.2.unsaved` and so on. An editor keeps its file locked. The system lets go when the editor ends,
// however it ends, so a file that is not locked is work that has been left behind.
#pragma once

#include <chrono>
#include <string>

#include "runtime/platform/file_claim.hpp"

namespace mote::editor {

// The functions that touch the disk throw FileError.
class Backup {
public:
    explicit Backup(std::string cart_path) : cart_path_(std::move(cart_path)) {}

    const std::string& path() const { return path_; }  // Empty while it has no file.
    bool is_on_disk() const { return claim_.is_on_disk(); }

    // Takes over the newest file that an ended editor has left behind. Returns whether there was one.
    bool adopt();
    std::string read() const;
    // `patience` is how long to wait for another program that is writing in the cart's folder.
    void write(std::string_view bytes, std::chrono::milliseconds patience);
    void remove();

private:
    std::string cart_path_;
    std::string path_;
    FileClaim claim_;
};

}  // namespace mote::editor
