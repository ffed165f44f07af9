#include "runtime/session/save_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/hash.hpp"

namespace mote {
namespace {

constexpr int frames_between_writes = frames_per_second / 2;
// The most conflict copies that one play keeps of one save. Two plays may well conflict on every write.
constexpr int most_copies = 8;

std::string copy_name(const std::string& file, std::string_view kind, std::string_view text) {
    return fmt::format("{}.{}-{:08x}", file, kind, static_cast<uint32_t>(hash_of(text)));
}

// Calls visit(part, its text in `a`, its text in `b`) for each part in which two saves differ.
template <class Visit>
void for_each_difference(const SaveId& id, const Save& a, const Save& b, Visit visit) {
    const size_t unit = id.is_cstore() ? 1 : 4;
    for (size_t i = 0; i < a.bytes.size(); i += unit) {
        const auto in = [&](const Save& save) { return std::string_view(save.bytes).substr(i, unit); };
        if (in(a) != in(b)) visit(i, in(a), in(b));
    }
    for (const auto& [key, value] : a.values)
        if (value != b.value(key)) visit(key, value, b.value(key));
    for (const auto& [key, value] : b.values)
        if (!a.values.contains(key)) visit(key, "", value);
}

// These read and change one part, whose text is as long as `like` if it is of bytes.

std::string_view part_of(const Save& save, size_t position, std::string_view like) {
    return std::string_view(save.bytes).substr(position, like.size());
}
std::string_view part_of(const Save& save, const std::string& key, std::string_view /*like*/) {
    return save.value(key);
}
void set_part(Save& save, size_t position, std::string_view text) {
    save.bytes.replace(position, text.size(), text);
}
void set_part(Save& save, const std::string& key, std::string_view text) {
    save.set_value(key, text);
}

}  // namespace

SaveWriter::SaveWriter(Storage& storage, SaveStore& store, OnConflict on_conflict)
    : storage_(storage), store_(store), finder_(store, storage), on_conflict_(on_conflict) {}

Save SaveWriter::first_read(const SaveId& id) {
    if (std::ranges::count(missing_in_state_, hash_of(id.name)) > 0) return Save(id);
    const auto text = storage_.read_save(id);
    const auto parsed = text ? parse_save(id, *text) : std::nullopt;
    return parsed ? parsed->save : Save(id);
}

SaveWriter::Entry& SaveWriter::entry_for(const SaveId& id) {
    if (!entries_.contains(id.name)) {
        const Save first = first_read(id);
        entries_[id.name] = {id, first, std::make_shared<const Save>(first)};
        is_due_ = true;
    }
    Entry& entry = entries_[id.name];
    if (std::exchange(entry.id, id).cart != id.cart) {  // The cart was edited under --watch.
        entry.seen = entry.seen.laid_over(id);
        entry.now = std::make_shared<const Save>(entry.now->laid_over(id));
    }
    return entry;
}

void SaveWriter::note(const Event& event) {
    if (!event.is_save()) return;
    Entry& entry = entry_for(event.save.id);
    const auto before = std::exchange(entry.now, event.save.save);
    for_each_difference(entry.id, *before, *entry.now,
                        [&](const auto& part, const auto&, const auto&) { entry.changed.emplace(part); });
    entry.is_due = is_due_ = true;
}

void SaveWriter::follow_jump(const Console& console) {
    const OpenSaves& saves = console.state().saves.open;
    for (const auto& [name, open] : saves) entry_for(open.id);
    for (auto& [name, entry] : entries_) {
        const auto open = saves.find(name);
        entry.now =
            open != saves.end() ? open->second.save : std::make_shared<const Save>(first_read(entry.id));
        entry.is_due = is_due_ = true;
    }
}

void SaveWriter::start_from(const Console& console) {
    flush();
    entries_.clear();
    missing_in_state_ = console.state().saves.found_missing;
    for (const auto& [name, open] : console.state().saves.open)
        entries_[name] = {.id = open.id, .seen = *open.save, .now = open.save, .is_due = false};
}

void SaveWriter::write_again() {
    for (auto& [name, entry] : entries_) {
        entry.seen = Save(entry.id);
        entry.changed = {size_t{0}};  // Even a save of zeros is news.
        for_each_difference(entry.id, entry.seen, *entry.now,
                            [&, &changed = entry.changed](const auto& part, const auto&, const auto&) {
                                changed.emplace(part);
                            });
        entry.is_due = is_due_ = true;
    }
}

void SaveWriter::pass_frame() {
    if (is_due_ && ++frames_waited_ >= frames_between_writes) flush();
}

void SaveWriter::flush() {
    for (auto& [name, entry] : entries_) {
        if (!entry.is_due) continue;
        try {
            const std::string file = finder_.file_of(entry.id);
            store_.with_lock(file, [&, &due = entry] { write(due, file); });
            entry.is_due = false;
            failed_.erase(name);
        } catch (const std::runtime_error& error) {
            if (failed_.insert(name).second) messages_.emplace_back(error.what());
        }
    }
    is_due_ = has_failed();
    frames_waited_ = 0;
}

SaveWriter::Merged SaveWriter::merge(const Entry& entry, const Save& stored) {
    const Save& now = *entry.now;
    const bool has_news = !entry.changed.empty();
    if (stored.is_empty() && has_news) return {now, entry.displaced};  // The file has nothing to lose.

    Merged merged{stored, entry.displaced};
    const auto merge_part = [&](const auto& part, std::string_view as_seen, std::string_view as_now) {
        const std::string_view as_stored = part_of(stored, part, as_seen);
        const bool is_untouched = as_stored == as_seen;
        const auto displaced = entry.displaced.find(part);
        if (entry.changed.contains(part)) {
            if (!is_untouched) merged.displaced[part] = {std::string(as_seen), std::string(as_stored)};
            merged.has_conflict |= !is_untouched && as_stored != as_now;
            set_part(merged.save, part, as_now);
        } else if (is_untouched && displaced == entry.displaced.end()) {
            set_part(merged.save, part, as_now);  // A jump undoes only this play's changes.
        } else if (is_untouched && as_now == displaced->second.before) {
            set_part(merged.save, part, displaced->second.other);
        }
    };
    for_each_difference(entry.id, entry.seen, now, merge_part);
    if (merged.save.bytes == stored.bytes && !has_news) return merged;

    if (merged.save.bytes == now.bytes) {
        merged.save.marks = now.marks;
    } else {
        for (size_t i = 0; i < now.marks.size(); ++i)
            merged.save.marks[i] = std::max(stored.marks[i], now.marks[i]);
    }
    return merged;
}

void SaveWriter::write(Entry& entry, const std::string& file) {
    if (entry.choice == Choice::keep_other) return write_beside(entry, file);
    const SaveId& id = entry.id;
    const auto found = finder_.find(id);
    const auto parsed = found ? parse_save(id, found->text) : std::nullopt;
    const bool has_lost_ranges = parsed && parsed->has_lost_ranges;
    if (found && !parsed) keep_copy(copy_name(file, "damaged", found->text), found->text, "is damaged");
    if (has_lost_ranges) {
        keep_copy(copy_name(file, "outdated", found->text), found->text,
                  "lies over data that the cart has since changed, so a part of it is not used");
    }

    const Save stored = parsed ? parsed->save : Save(id);
    Merged merged = merge(entry, stored);
    if (merged.has_conflict) {
        if (on_conflict_ == OnConflict::ask && entry.choice != Choice::keep_this)
            return write_beside(entry, file);
        keep_other(entry, file, found->text);
        // The player has chosen a save, and not a mixture of two.
        if (entry.choice == Choice::keep_this) merged = {*entry.now};
    }

    // A cstore file is also rewritten to update its owner line, unless that would drop a range.
    const std::string text = finder_.file_text(id, merged.save);
    const bool has_old_owner = id.is_cstore() && parsed && !has_lost_ranges && text != found->text;
    if (merged.save != stored || has_old_owner) {
        // An empty cstore save keeps its file, or an older one could be found in its place.
        merged.save.is_empty() && !id.is_cstore() ? store_.remove(file) : store_.write(file, text);
        if (found) retire_old_file(*found, file);
    }
    if (!entry.own_copy.empty()) store_.remove(std::exchange(entry.own_copy, {}));
    entry.seen = *entry.now;
    entry.changed.clear();
    entry.displaced = std::move(merged.displaced);
    entry.choice = Choice::none;
}

void SaveWriter::write_beside(Entry& entry, const std::string& file) {
    const std::string text = finder_.file_text(entry.id, *entry.now);
    if (entry.choice == Choice::none) {
        entry.choice = Choice::asking;
        entry.own_copy = copy_name(file, "conflict", text);
        messages_.push_back(
            fmt::format("another play has changed the save {}; this one's goes to {}", file, entry.own_copy));
    }
    store_.write(entry.own_copy, text);
}

void SaveWriter::keep_other(Entry& entry, const std::string& file, const std::string& text) {
    if (entry.copies_kept == most_copies) return store_.write(entry.last_copy, text);
    entry.last_copy = copy_name(file, "conflict", text);
    keep_copy(entry.last_copy, text, "had been changed by another play");
    ++entry.copies_kept;
}

void SaveWriter::keep_copy(const std::string& copy, const std::string& text, const std::string& why) {
    if (store_.read(copy) == text) return;
    store_.write(copy, text);
    messages_.push_back(
        fmt::format("the save {} {}; it is kept as {}", copy.substr(0, copy.rfind('.')), why, copy));
}

// Call once a save has been written to its own file. It removes or marks the file that the save was found in,
// so that no other game adopts that too.
void SaveWriter::retire_old_file(const FoundSave& found, const std::string& file) {
    if (found.origin == FoundSave::Origin::moved) store_.remove(found.file);
    if (found.origin == FoundSave::Origin::whole_cstore)
        store_.write(found.file + std::string(SaveFinder::migrated_mark), file + "\n");
}

bool SaveWriter::is_asking() const {
    return std::ranges::any_of(entries_,
                               [](const auto& each) { return each.second.choice == Choice::asking; });
}

void SaveWriter::answer(bool keeps_this) {
    for (auto& [name, entry] : entries_) {
        if (entry.choice != Choice::asking) continue;
        entry.choice = keeps_this ? Choice::keep_this : Choice::keep_other;
        entry.is_due = true;
    }
    flush();
}

}  // namespace mote
