#include "runtime/netplay/shared_files.hpp"

#include <stdexcept>

#include "runtime/base/file_names.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/replay/cart_fields.hpp"
#include "runtime/replay/state_checks.hpp"

namespace mote {

MOTE_FIELDS(FileQuestion, kind, from, name)
MOTE_FIELDS(FileAnswer, cart, picture, names, save, error)

namespace {

// A cart may ask for any number of names, and even an empty answer takes memory.
constexpr size_t cost_of_a_file = 1024;

void check_picture(const SourcePicture& picture) {
    const Expect of_picture{"a picture has the wrong size"};
    of_picture.within(picture.width, 0, limit::picture_side.most);
    of_picture.within(picture.height, 0, limit::picture_side.most);
    of_picture.that(std::ssize(picture.pixels) == picture.width * picture.height);
}

// A cart can catch an error and look at its text, so that too must be the same for all.
std::string without_folders(std::string_view message, const std::string& home) {
    const size_t slash = message.substr(0, message.find(": ")).rfind('/');
    message.remove_prefix(slash == std::string_view::npos ? 0 : slash + 1);
    return home.empty() ? std::string(message) : replace_all(message, home, "");
}

}  // namespace

FileAnswer AnsweringStorage::answer(FileQuestion::Kind kind, const std::string& name, const Cart* from,
                                    const SaveId* save) {
    FileAnswer given = ask({kind, from != nullptr ? path_of(*from) : "", name}, from, save);
    if (given.error) throw std::runtime_error(*given.error);
    return given;
}

std::shared_ptr<const Cart> AnsweringStorage::find_cart(const Cart& from, const std::string& name) {
    return answer(FileQuestion::Kind::cart, name, &from).cart;
}

std::shared_ptr<const Cart> AnsweringStorage::find_module(const Cart& from, const std::string& path) {
    return answer(FileQuestion::Kind::module, path, &from).cart;
}

std::shared_ptr<const SourcePicture> AnsweringStorage::find_picture(const Cart& from,
                                                                    const std::string& path) {
    return answer(FileQuestion::Kind::picture, path, &from).picture;
}

std::vector<std::string> AnsweringStorage::list_carts(const Cart& from, const std::string& folder) {
    return answer(FileQuestion::Kind::list, folder, &from).names;
}

std::optional<std::string> AnsweringStorage::read_save(const SaveId& id) {
    return answer(FileQuestion::Kind::save, id.name, nullptr, &id).save;
}

bool SharedFiles::has_room_for(std::string_view file) const {
    return limit::shared_files.allows(size_ + cost_of_a_file + file.size());
}

void SharedFiles::add(std::string_view file) {
    expect_data(has_room_for(file), "there are too many files");
    FieldReader archive(file);
    archive.convert_path = [&](const std::string& path) { return path.empty() ? path : folder_ + path; };
    FileQuestion question;
    FileAnswer given;
    archive(question, given);
    if (given.cart) check_carried_cart(*given.cart);
    if (given.picture) check_picture(*given.picture);
    answers_.try_emplace(std::move(question), std::move(given));
    files_.emplace_back(file);
    size_ += cost_of_a_file + file.size();
}

std::string SharedFiles::to_bytes() const {
    ByteWriter out;
    for (const std::string& file : files_) out.text(file);
    return std::string(out.bytes());
}

void SharedFiles::add_all(std::string_view bytes) {
    for (ByteReader in{bytes}; !in.rest.empty();) add(in.text());
}

std::string SharedFiles::path_of(const Cart& cart) {
    return cart.path.substr(cart.path.starts_with(folder_) ? folder_.size() : 0);
}

FileAnswer SharedFiles::ask(const FileQuestion& question, const Cart* /*from*/, const SaveId* /*save*/) {
    if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
    ++misses_;
    return {};
}

std::string SharingStorage::path_of(const Cart& cart) {
    return portable_path(own_, *game_, cart.path);
}

FileAnswer SharingStorage::read(const FileQuestion& question, const Cart* from, const SaveId* save) try {
    switch (question.kind) {
        case FileQuestion::Kind::cart: return {.cart = own_.find_cart(*from, question.name)};
        case FileQuestion::Kind::module: return {.cart = own_.find_module(*from, question.name)};
        case FileQuestion::Kind::picture: return {.picture = own_.find_picture(*from, question.name)};
        case FileQuestion::Kind::list: return {.names = own_.list_carts(*from, question.name)};
        default: return {.save = own_.read_save(*save)};
    }
} catch (const std::runtime_error& error) {
    return {.error = without_folders(error.what(), folder_of(game_->path))};
}

// Once there is no room, the host's game too is told that there is no such file, as the guests' are.
FileAnswer SharingStorage::ask(const FileQuestion& question, const Cart* from, const SaveId* save) {
    if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
    if (has_overflowed_) return {};
    FileAnswer given = read(question, from, save);
    FieldWriter archive;
    archive.convert_path = [&](const std::string& path) { return portable_path(own_, *game_, path); };
    archive(question, given);
    has_overflowed_ = !shared_.has_room_for(archive.bytes());
    if (has_overflowed_) return {};
    shared_.add(archive.bytes());
    return answers_[question] = std::move(given);
}

}  // namespace mote
