// What a cart can read of the world outside: other carts, pictures, saves and streams.
//
// The console remembers its own writes, so each answer should stay as it first was. Then a restored snapshot
// sees what it saw before. Each class here holds nothing until its functions are overridden.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/cart/cart.hpp"
#include "runtime/console/save.hpp"

namespace mote {

// A picture as its file has it.
struct SourcePicture {
    int width = 0;
    int height = 0;
    std::vector<std::array<uint8_t, 4>> pixels;  // Row by row: red, green, blue and opacity.
};

class CartSource {
public:
    virtual ~CartSource() = default;

    // The cart that another one names, or null. Throws CartError if it is there but broken.
    virtual std::shared_ptr<const Cart> find_cart(const Cart& /*from*/, const std::string& /*name*/) {
        return nullptr;
    }

    // A file of code by its path from the cart's folder, as a cart that has only code; or null. Throws
    // std::runtime_error if it is broken or may not be read.
    virtual std::shared_ptr<const Cart> find_module(const Cart& /*from*/, const std::string& /*path*/) {
        return nullptr;
    }

    // A PNG by its path from the cart's folder, or null. Throws std::runtime_error if it is broken.
    virtual std::shared_ptr<const SourcePicture> find_picture(const Cart& /*from*/,
                                                              const std::string& /*path*/) {
        return nullptr;
    }

    // The carts in a folder, and its subfolders with a final slash.
    virtual std::vector<std::string> list_carts(const Cart& /*from*/, const std::string& /*folder*/) {
        return {};
    }

    // These two tell games apart, to find their saves. Carts cannot call them.

    // One spelling for all the ways to name a folder. It has a final slash, unless it is empty.
    virtual std::string real_folder(const std::string& folder) { return folder; }
    // The names of the files in such a folder.
    virtual std::vector<std::string> files_in(const std::string& /*real_folder*/) { return {}; }
};

class SaveSource {
public:
    virtual ~SaveSource() = default;

    // The text of a save, if there is one.
    virtual std::optional<std::string> read_save(const SaveId& /*id*/) { return std::nullopt; }
    // Another play begins, so a source that remembers what it has read must read afresh.
    virtual void forget_saves() {}
};

class InputSource {
public:
    virtual ~InputSource() = default;

    // Up to `count` bytes of standard input.
    virtual std::string read_input(size_t /*offset*/, size_t /*count*/) { return {}; }
    // The same of the file that serial's channel 0x806 reads.
    virtual std::string read_input_file(size_t /*offset*/, size_t /*count*/) { return {}; }
};

class Storage : public CartSource, public SaveSource, public InputSource {};

// A storage put together from three parts. They must outlive it. Assigning to it changes what a console
// reads.
class ComposedStorage : public Storage {
public:
    ComposedStorage(CartSource& carts, SaveSource& saves, InputSource& input)
        : carts_(&carts), saves_(&saves), input_(&input) {}

    std::shared_ptr<const Cart> find_cart(const Cart& from, const std::string& name) override {
        return carts_->find_cart(from, name);
    }
    std::shared_ptr<const Cart> find_module(const Cart& from, const std::string& path) override {
        return carts_->find_module(from, path);
    }
    std::shared_ptr<const SourcePicture> find_picture(const Cart& from, const std::string& path) override {
        return carts_->find_picture(from, path);
    }
    std::vector<std::string> list_carts(const Cart& from, const std::string& folder) override {
        return carts_->list_carts(from, folder);
    }
    std::string real_folder(const std::string& folder) override { return carts_->real_folder(folder); }
    std::vector<std::string> files_in(const std::string& folder) override { return carts_->files_in(folder); }

    std::optional<std::string> read_save(const SaveId& id) override { return saves_->read_save(id); }
    void forget_saves() override { saves_->forget_saves(); }
    std::string read_input(size_t offset, size_t count) override { return input_->read_input(offset, count); }
    std::string read_input_file(size_t offset, size_t count) override {
        return input_->read_input_file(offset, count);
    }

private:
    CartSource* carts_;
    SaveSource* saves_;
    InputSource* input_;
};

// For a part that is to hold nothing.
inline Storage& empty_storage() {
    static Storage storage;
    return storage;
}

// The path of a cart or a module from the folder of the game's first cart.
std::string path_in_game(CartSource& carts, const Cart& game, const Cart& file);
// The same for any of the game's files, as a state or a guest is given it. An empty path stays empty.
std::string portable_path(CartSource& carts, const Cart& game, const std::string& path);

}  // namespace mote
