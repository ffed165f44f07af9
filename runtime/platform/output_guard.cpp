#include "runtime/platform/output_guard.hpp"

#include <algorithm>

#include "runtime/base/text.hpp"
#include "runtime/platform/file_info.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/windows_names.hpp"

namespace mote {
namespace {

OutputGuard* current_guard = nullptr;  // Files are read from everywhere, so this is global.

// The file's name in lower case, or nothing if it may also go by another: through a link, or on a file system
// that folds accents or shortens names. A command may have hundreds of outputs, and this tells most pairs of
// files apart without going to the disk.
std::string only_name_of(const std::string& path) {
    const std::string name = lower_case(path_text(to_path(path).filename()));
    const bool is_plain = !name.ends_with('.') && !name.ends_with(' ') &&
                          std::ranges::none_of(name, [](uint8_t c) { return c >= '~'; });
    // What the shell has opened for /dev/stdout is a link too.
    const auto info = file_info(path);
    const bool has_other_name = is_link(path) || path.starts_with("/dev/") || (info && info->names > 1);
    return is_plain && !has_other_name ? name : "";
}

}  // namespace

bool OutputGuard::Guarded::is_at(const std::string& path, const std::string& its_only_name) const {
    const bool may_be = only_name == its_only_name || only_name.empty() || its_only_name.empty();
    return may_be && is_same_file(output.path, path);
}

void refuse_output(const std::string& path, const std::string& what) {
    throw FileError(path, "will not write over " + what + "; give another name");
}

OutputGuard::OutputGuard(SourceCheck check_source, const std::vector<Output>& outputs,
                         const std::vector<std::string>& inputs)
    : check_source_(check_source) {
    for (const Output& output : outputs) {
        if (!output.path.empty() && !is_stream(output.path))
            outputs_.push_back({output, only_name_of(output.path)});
    }
    current_guard = this;
    for (const std::string& input : inputs) note_use(input);
    for (const char* stream : {"/dev/stdin", "/dev/stdout", "/dev/stderr"}) note_use(stream);
}

OutputGuard::~OutputGuard() {
    current_guard = nullptr;
}

void OutputGuard::check() const {
    const std::scoped_lock lock(mutex_);
    for (const Guarded& guarded : outputs_) check(guarded);
}

void OutputGuard::check(const Guarded& guarded) const {
    const std::string& path = guarded.output.path;
    if (guarded.is_used && !is_same_file(path, guarded.output.continues))
        refuse_output(path, "a file that this command uses");
    if (const auto objection = objection_to(path)) throw FileError(path, *objection);
    check_source_(guarded.output);
    refuse_read_only(path);
    for (const Guarded& other : outputs_) {
        if (&other != &guarded && other.is_at(path, guarded.only_name))
            refuse_output(path, "another output of this command");
    }
}

std::vector<std::string> OutputGuard::paths() const {
    std::vector<std::string> list;
    list.reserve(outputs_.size());
    for (const Guarded& guarded : outputs_) list.push_back(guarded.output.path);
    return list;
}

void OutputGuard::note_use(const std::string& path) {
    if (current_guard == nullptr) return;
    const std::string name = current_guard->outputs_.empty() ? "" : only_name_of(path);
    const std::scoped_lock lock(current_guard->mutex_);
    if (!path.empty()) current_guard->used_.insert(path);
    for (Guarded& guarded : current_guard->outputs_) guarded.is_used |= guarded.is_at(path, name);
}

bool OutputGuard::is_used(const std::string& path) {
    if (current_guard == nullptr || !file_info(path)) return false;
    const std::scoped_lock lock(current_guard->mutex_);
    return std::ranges::any_of(current_guard->used_,
                               [&](const std::string& used) { return is_same_file(used, path); });
}

void OutputGuard::check_output(const std::string& path) {
    if (current_guard == nullptr) return;
    const std::scoped_lock lock(current_guard->mutex_);
    for (const Guarded& guarded : current_guard->outputs_) {
        if (guarded.output.path == path) current_guard->check(guarded);
    }
}

}  // namespace mote
