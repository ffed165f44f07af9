// The rule for the files that a command is told to write.
//
// An output never replaces a cart, code, a test, a state, a read-only file, another output, or a file that
// the command uses. Pipes and devices are always allowed. A command names its outputs to an OutputGuard
// before it reads anything, and calls check() before it starts work. Some files are known only once a cart
// has asked for them, so read_file tells the guard of each, and OutputFile asks it again before it replaces
// one.
#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace mote {

struct Output {
    std::string path;  // Empty if it was not asked for.
    // The one input that this output may replace, as --record may replace the file of --input.
    std::string continues;
    bool is_source = false;  // The output is itself a cart or a module, so it may replace one.
    bool is_state = false;   // The same for a saved state.
};

// Throws the FileError for an output that would replace `what`.
[[noreturn]] void refuse_output(const std::string& path, const std::string& what);

// Enforces the rule above while it exists. Only one guard may exist at a time.
class OutputGuard {
public:
    // Throws FileError if the output would replace a cart or code. Only the caller knows what those look
    // like.
    using SourceCheck = void (*)(const Output& output);

    // `inputs` count as read, even if the command fails before it gets to them.
    OutputGuard(SourceCheck check_source, const std::vector<Output>& outputs,
                const std::vector<std::string>& inputs = {});
    ~OutputGuard();
    OutputGuard(const OutputGuard&) = delete;
    OutputGuard& operator=(const OutputGuard&) = delete;

    // Throws FileError for the first output that breaks the rule.
    void check() const;

    std::vector<std::string> paths() const;

    // files.cpp calls these two for each file. They do nothing if there is no guard, and any thread may call
    // them.
    static void note_use(const std::string& path);
    static void check_output(const std::string& path);

    // Whether the command has read this file, under any name.
    static bool is_used(const std::string& path);

private:
    struct Guarded {
        Output output;
        std::string only_name;  // See only_name_of.
        bool is_used = false;

        bool is_at(const std::string& path, const std::string& its_only_name) const;
    };

    void check(const Guarded& guarded) const;

    SourceCheck check_source_;
    std::vector<Guarded> outputs_;
    std::set<std::string> used_;
    mutable std::mutex mutex_;
};

}  // namespace mote
