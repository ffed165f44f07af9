// The rule for the files that a command is told to write.
//
// An output never replaces a cart, code, a test, a read-only file, another output, or a file that the command
// uses. Pipes and devices are always allowed. A command names its outputs to an OutputGuard before it reads
// anything, and calls check() before it starts work. Some files are known only once a cart has asked for
// them, so read_file tells the guard of each, and OutputFile asks it again before it replaces one.
#pragma once

#include <mutex>
#include <string>
#include <vector>

namespace mote {

struct Output {
    std::string path;        // Empty if it was not asked for.
    std::string continues;   // The one input that it may replace, as --record may that of --input.
    bool is_source = false;  // It is a cart or a module itself, so it may replace another.
};

// There is at most one at a time.
class OutputGuard {
public:
    // `inputs` count as read, even if the command fails before it gets to them.
    explicit OutputGuard(const std::vector<Output>& outputs, const std::vector<std::string>& inputs = {});
    ~OutputGuard();
    OutputGuard(const OutputGuard&) = delete;
    OutputGuard& operator=(const OutputGuard&) = delete;

    // Throws FileError for the first output that breaks the rule.
    void check() const;

    // Whether an output would replace text. Only then can it turn out to be a file that a cart includes.
    bool replaces_text() const;

    // For files.cpp. They do nothing if there is no guard, and any thread may call them.
    static void note_use(const std::string& path);
    static void check_output(const std::string& path);

private:
    struct Guarded {
        Output output;
        bool is_used = false;
    };

    void check(const Guarded& guarded) const;

    std::vector<Guarded> outputs_;
    mutable std::mutex mutex_;
};

// The part of the rule that needs no command: throws FileError if `path` names or holds a cart or code.
void refuse_source(const std::string& path);

}  // namespace mote
