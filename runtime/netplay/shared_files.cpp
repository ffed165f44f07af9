#include "runtime/netplay/shared_files.hpp"

#include <stdexcept>

#include "runtime/base/file_names.hpp"
#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/replay/cart_fields.hpp"
#include "runtime/replay/state_bytes.hpp"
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

// A cart can catch an error and look at its text, so that goes to the guests too. It names a file at its
// start, and may name others between quotes.
std::string without_folders(std::string_view message) {
    const size_t end_of_place = std::min(message.find(": "), message.size());
    std::string text = without_folder(message.substr(0, end_of_place));
    const auto parts = split_at(message.substr(end_of_place), '\'');
    for (size_t i = 0; i < parts.size(); ++i) {
        if (i > 0) text += '\'';
        text += i > 0 ? without_folder(parts[i]) : std::string(parts[i]);
    }
    return text;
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

bool SharedFiles::has_room_for(size_t size, bool is_save) const {
    return limit::shared_files.allows((is_save ? size_of_saves_ : size_of_others_) + cost_of_a_file + size);
}

void SharedFiles::add(std::string_view file) {
    FieldReader archive(file);
    archive.convert_path = [&](const std::string& path) { return path.empty() ? path : folder_ + path; };
    FileQuestion question;
    FileAnswer given;
    archive(question, given);
    expect_data(has_room_for(file.size(), given.save.has_value()), "there are too many files");
    (given.save ? size_of_saves_ : size_of_others_) += cost_of_a_file + file.size();
    if (given.cart) check_carried_cart(*given.cart);
    if (given.picture) check_picture(*given.picture);
    answers_.try_emplace(std::move(question), std::move(given));
    files_.emplace_back(file);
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

std::string SharedFiles::real_folder(const std::string& folder) {
    const std::string in_game = path_of({.path = folder});
    const auto known = answers_.find({FileQuestion::Kind::folder, "", in_game});
    return known != answers_.end() && !known->second.names.empty() ? known->second.names.front() : in_game;
}

FileAnswer SharedFiles::ask(const FileQuestion& question, const Cart* /*from*/, const SaveId* /*save*/) {
    if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
    ++misses_;
    return {};
}

SharingStorage::SharingStorage(Storage& own, const ConsoleState& game, SharedFiles& shared)
    : own_(own), game_(game.game.first_cart), shared_(shared) {
    KnownCarts carts;
    add_carts_of(game, carts);
    for (const auto& cart : carts) share_folder_of(*cart);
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
    return {.error = without_folders(error.what())};
}

bool SharingStorage::share(const FileQuestion& question, const FileAnswer& given) {
    FieldWriter archive;
    archive.convert_path = [&](const std::string& path) { return portable_path(own_, *game_, path); };
    archive(question, given);
    if (!shared_.has_room_for(archive.bytes().size(), given.save.has_value())) return false;
    shared_.add(archive.bytes());
    answers_[question] = given;
    return true;
}

void SharingStorage::share_folder_of(const Cart& cart) {
    const FileQuestion question{FileQuestion::Kind::folder, "", folder_of(path_of(cart))};
    const std::string real = folder_of(path_in_game(own_, *game_, cart));
    if (real != question.name && !answers_.contains(question)) share(question, {.names = {real}});
}

FileAnswer SharingStorage::ask(const FileQuestion& question, const Cart* from, const SaveId* save) {
    if (const auto known = answers_.find(question); known != answers_.end()) return known->second;
    // With no room even for an error, the host's game finds nothing, as the guests' do.
    if (save == nullptr && !shared_.has_room_for(0, false)) return {};
    FileAnswer given = read(question, from, save);
    if (question.kind == FileQuestion::Kind::cart && given.cart) share_folder_of(*given.cart);
    if (share(question, given)) return given;

    has_overflowed_ = true;
    FileAnswer refusal{.error = without_folder(question.name) + ": this is too large to be shared online"};
    return share(question, refusal) || given.save ? refusal : FileAnswer{};
}

}  // namespace mote
