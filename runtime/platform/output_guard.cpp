#include "runtime/platform/output_guard.hpp"

#include "runtime/platform/files.hpp"

namespace mote {
namespace {

OutputGuard* current_guard = nullptr;  // Files are read from everywhere, so this is global.

}  // namespace

void refuse_output(const std::string& path, const std::string& what) {
    throw FileError(path, "will not write over " + what + "; give another name");
}

OutputGuard::OutputGuard(SourceCheck check_source, const std::vector<Output>& outputs,
                         const std::vector<std::string>& inputs)
    : check_source_(check_source) {
    for (const Output& output : outputs) {
        if (!output.path.empty() && !is_stream(output.path)) outputs_.push_back({output});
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
    const auto& [path, continues, is_source] = guarded.output;
    if (guarded.is_used && !is_same_file(path, continues))
        refuse_output(path, "a file that this command uses");
    check_source_(guarded.output);
    refuse_read_only(path);
    for (const Guarded& other : outputs_) {
        if (&other != &guarded && is_same_file(other.output.path, path))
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
    const std::scoped_lock lock(current_guard->mutex_);
    for (Guarded& guarded : current_guard->outputs_)
        guarded.is_used |= is_same_file(guarded.output.path, path);
}

void OutputGuard::check_output(const std::string& path) {
    if (current_guard == nullptr) return;
    const std::scoped_lock lock(current_guard->mutex_);
    for (const Guarded& guarded : current_guard->outputs_) {
        if (guarded.output.path == path) current_guard->check(guarded);
    }
}

}  // namespace mote
