#include "runtime/replay/recorded_storage.hpp"

#include "runtime/base/file_names.hpp"
#include "runtime/replay/save_migration.hpp"

namespace mote {
namespace {

// A cart reads in order, though after a restored snapshot it reads some bytes again.
std::string note_stream(std::string& noted, size_t& start, size_t offset, std::string bytes) {
    if (noted.empty() && !bytes.empty()) start = offset;
    if (offset >= start && offset - start <= noted.size()) noted.replace(offset - start, bytes.size(), bytes);
    return bytes;
}

std::string read_stream(const std::string& noted, size_t start, size_t offset, size_t count) {
    return offset < start ? "" : noted.substr(std::min(offset - start, noted.size()), count);
}

}  // namespace

std::optional<std::string> RecordedReadings::read_save(const SaveId& id) {
    const auto& saves = readings_.saves;
    if (const auto save = saves.find(id.name); save != saves.end()) return save->second;
    if (!id.is_cstore() || saves.empty()) return std::nullopt;
    const auto whole = saves.find(whole_cstore_name(id, id.game->path));
    return whole != saves.end() ? migrate_whole_cstore(id, whole->second) : std::nullopt;
}

std::string RecordedReadings::read_input(size_t offset, size_t count) {
    return read_stream(readings_.standard_input, readings_.standard_input_start, offset, count);
}

std::string RecordedReadings::read_input_file(size_t offset, size_t count) {
    return read_stream(readings_.input_file, readings_.input_file_start, offset, count);
}

std::shared_ptr<const Cart> RecordingStorage::note(std::shared_ptr<const Cart> file, Noted& noted) {
    if (file) noted[path_in_game(*this, *game_, *file)] = file;
    return file;
}

std::shared_ptr<const Cart> RecordingStorage::find_cart(const Cart& from, const std::string& name) {
    return note(ComposedStorage::find_cart(from, name), carts_);
}

std::shared_ptr<const Cart> RecordingStorage::find_module(const Cart& from, const std::string& path) {
    return note(ComposedStorage::find_module(from, path), modules_);
}

std::optional<std::string> RecordingStorage::read_save(const SaveId& id) {
    auto save = ComposedStorage::read_save(id);
    if (save) readings_.saves.try_emplace(id.name, *save);
    return save;
}

std::string RecordingStorage::read_input(size_t offset, size_t count) {
    return note_stream(readings_.standard_input, readings_.standard_input_start, offset,
                       ComposedStorage::read_input(offset, count));
}

std::string RecordingStorage::read_input_file(size_t offset, size_t count) {
    return note_stream(readings_.input_file, readings_.input_file_start, offset,
                       ComposedStorage::read_input_file(offset, count));
}

Recording::Files RecordingStorage::files() const {
    Recording::Files files;
    for (const auto& [path, cart] : carts_) files.carts[path] = hash_of(*cart);
    for (const auto& [path, module] : modules_) files.modules[path] = hash_of(*module);
    files.carts.erase(without_folder(game_->path));
    return files;
}

std::vector<std::string> changed_files(const Recording& recording, const Cart& game, CartSource& carts) {
    if (!recording.header) return {};
    const Recording::Header& header = *recording.header;
    std::vector<std::string> changed;
    if (header.cart_hash && *header.cart_hash != hash_of(game)) changed.push_back(game.path);

    const auto compare = [&](const Recording::Files::Hashes& hashes, auto find) {
        for (const auto& [path, hash] : hashes) {
            std::shared_ptr<const Cart> file;
            try {
                file = (carts.*find)(game, path);
            } catch (const std::runtime_error&) {
                file = nullptr;  // It was readable when the recording was made, so it has changed.
            }
            if (!file || hash_of(*file) != hash) changed.push_back(folder_of(game.path) + path);
        }
    };
    compare(header.files.modules, &CartSource::find_module);
    compare(header.files.carts, &CartSource::find_cart);
    return changed;
}

}  // namespace mote
