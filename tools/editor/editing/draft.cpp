#include "tools/editor/editing/draft.hpp"

#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/files.hpp"

namespace mote::editor {
namespace {

constexpr size_t history_bytes = 64 << 20;
constexpr size_t fewest_steps = 8;
constexpr std::chrono::seconds wait_to_save{10};

size_t weight_of(const Content& content) {
    size_t bytes = sizeof content;
    for (const Sprite& sprite : content.assets.sprites)
        bytes += sprite.frames.size() * sprite.frames[0].pixels.size();
    for (const TileMap& map : content.assets.maps) bytes += map.cells.size() * sizeof(int16_t);
    for (const ObjectList& list : content.assets.objects)
        for (const MapObject& object : list.objects)
            bytes += sizeof object + object.properties.size() * sizeof(MapObject::Property);
    return bytes;
}

}  // namespace

Draft::Draft(const std::string& path) : backup_(path) {
    std::optional<std::string> bytes = read_file_if_present(path);
    is_on_disk_ = bytes.has_value();
    start_from(bytes ? CartFile(path, std::move(*bytes)) : CartFile::blank(path));
    committed_.content = content_ = file_->content;
}

Content& Draft::edit() {
    is_touched_ = true;
    return content_;
}

void Draft::commit() {
    if (!std::exchange(is_touched_, false) || content_ == committed_.content) return;
    past_.push_back({std::exchange(committed_.content, content_), committed_.layout});
    while (past_.size() > std::max(fewest_steps, history_bytes / weight_of(content_))) past_.pop_front();
    future_.clear();
    is_backed_up_ = false;
}

bool Draft::travel(std::deque<Step>& from, std::deque<Step>& to) {
    commit();
    if (from.empty()) return false;
    to.push_back(std::exchange(committed_, std::move(from.back())));
    from.pop_back();
    committed_.content.sample_names = file_->content.sample_names;
    content_ = committed_.content;
    is_backed_up_ = false;
    return true;
}

bool Draft::follow_file() {
    std::optional<std::string> bytes = read_file_if_present(path());
    is_on_disk_ |= bytes.has_value();
    const bool is_gone = is_on_disk_ && !bytes;
    if (std::exchange(is_gone_, is_gone) != is_gone) is_backed_up_ = false;
    if (!bytes || *bytes == (incoming_ ? incoming_->bytes : file_->bytes)) return false;
    CartFile theirs(path(), std::move(*bytes));
    choices_.clear();
    take_up(std::move(theirs));
    return true;
}

void Draft::settle(Side side) {
    choices_[conflict_] = side;
    take_up(*std::exchange(incoming_, {}));
}

void Draft::take_up(CartFile theirs) {
    Merge merged = merge(file_->content, content_, theirs, choices_);
    conflict_ = merged.conflict;
    if (!conflict_.empty()) {
        incoming_ = std::move(theirs);
        return;
    }
    incoming_.reset();
    start_from(std::move(theirs));
    commit();
    edit() = std::move(merged.content);
    commit();
    is_backed_up_ = false;
}

// Every undo step takes the new file as its layout. Otherwise an undo would bring back code that has since
// been changed from outside.
void Draft::start_from(CartFile file) {
    committed_.layout = file_ = std::make_shared<const CartFile>(std::move(file));
    for (Step& step : past_) step.layout = file_;
    for (Step& step : future_) step.layout = file_;
}

bool Draft::save() {
    const FileLock lock(path(), wait_to_save);
    follow_file();
    if (!conflict_.empty()) return false;
    CartFile saved(path(), bytes());  // Parsing first means that an unreadable cart is never written.
    if (saved.bytes != read_file_if_present(path())) write_file(path(), saved.bytes);
    // The file may have put the assets in another order.
    commit();
    content_ = saved.content;
    file_ = std::make_shared<const CartFile>(std::move(saved));
    committed_ = {content_, file_};
    is_on_disk_ = true;
    is_gone_ = false;
    drop_backup();
    return true;
}

// A backup holds a line with the size of the cart that the work began from, then that cart, and then the
// edited cart.
void Draft::back_up(std::chrono::milliseconds patience) {
    const bool is_lost = !backup_path().empty() && !has_backup();
    if (is_backed_up_ && !is_lost) return;
    if (!is_unsaved()) return drop_backup();
    backup_.write(std::to_string(file_->bytes.size()) + "\n" + file_->bytes + bytes(), patience);
    is_backed_up_ = true;
}

void Draft::restore_backup() {
    const std::string backup = backup_.read();
    const size_t start = backup.find('\n') + 1;
    const std::optional<int> size = parse_count(backup.substr(0, start - 1));
    if (!size || start + *size > backup.size()) throw FileError(backup_path(), "this is not unsaved work");
    CartFile base(path(), backup.substr(start, *size));
    edit() = CartFile(path(), backup.substr(start + *size)).content;
    // With no file, the backup is all that is left of the code too.
    is_gone_ |= !is_on_disk_;
    CartFile theirs = is_gone_ ? base : *file_;
    is_on_disk_ = true;
    start_from(std::move(base));
    take_up(std::move(theirs));
}

void Draft::drop_backup() {
    backup_.remove();
    is_backed_up_ = true;
}

}  // namespace mote::editor
