#include "mote/host/output_guard.hpp"

#include <algorithm>

#include "mote/host/files.hpp"
#include "mote/host/source_file.hpp"

namespace mote {
namespace {

OutputGuard* current_guard = nullptr;  // Files are read from everywhere, so this is global.

[[noreturn]] void refuse_output(const std::string& path, const std::string& what) {
    throw FileError(path, "will not write over " + what + "; give another name");
}

}  // namespace

void refuse_source(const std::string& path) {
    const std::string target = follow_links(path);
    const FileContent content = content_of_file(target);
    if (content == FileContent::cart) refuse_output(path, "a cart");
    if (content == FileContent::code) refuse_output(path, "code");
    for (const std::string& name : {path, target}) {
        if (has_cart_name(name) || has_code_name(name))
            throw FileError(path, "this name is for a cart or code; give another name");
    }
}

OutputGuard::OutputGuard(const std::vector<Output>& outputs, const std::vector<std::string>& inputs) {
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
    const bool leads_to_code = has_code_name(follow_links(path)) && !has_code_name(path);
    if (!is_source || leads_to_code) refuse_source(path);
    refuse_read_only(path);
    for (const Guarded& other : outputs_) {
        if (&other != &guarded && is_same_file(other.output.path, path))
            refuse_output(path, "another output of this command");
    }
}

bool OutputGuard::replaces_text() const {
    return std::ranges::any_of(outputs_, [](const Guarded& guarded) {
        return content_of_file(guarded.output.path) == FileContent::text;
    });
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
