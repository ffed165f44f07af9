// A temporary folder in which a test runs the built mote, as a user would from a shell.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"

#ifdef _WIN32
#include "tests/support/windows_process.hpp"
#else
#include <sys/wait.h>
#endif

namespace mote {

// tests/windows/run-under-wine sets the variable, to have a Linux build's tests drive mote.exe.
inline bool is_under_wine() {
    return std::getenv("MOTE_UNDER_WINE") != nullptr;
}

inline std::string mote_under_test() {
    const char* script = std::getenv("MOTE_UNDER_WINE");
    return script != nullptr ? script : MOTE_BINARY;
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

// The code starts on line 4.
inline std::string p8_text(const std::string& code) {
    return "pico-8 cartridge\nversion 43\n__lua__\n" + code + "\n";
}

class Workspace {
public:
    struct Result {
        int exit;  // -1 if a signal ended it.
        std::string output;
        std::string errors;
    };

    std::string write(const std::string& name, std::string_view bytes) const {
        make_parent_folders(path(name));
        write_file(path(name), bytes);
        return path(name);
    }
    std::optional<std::string> read(const std::string& name) const {
        return read_file_if_present(path(name));
    }

    std::string path(const std::string& name) const { return folder_.path() + "/" + name; }

#ifdef _WIN32
    Result mote(const std::string& arguments) const {
        set_variable("XDG_DATA_HOME", path(".data"));
        set_variable("XDG_CONFIG_HOME", path(".config"));
        return run(MOTE_BINARY, plain_words(arguments));
    }
    Result run(const std::string& program, std::vector<std::string> words) const {
        words.insert(words.begin(), program);
        const auto status = static_cast<int>(WindowsProcess(words, folder_.path()).wait());
        return {status, read_file(path(".output")), read_file(path(".errors"))};
    }
    Result shell(const std::string& /*script*/) const { skip_for_want_of_a_shell(); }
#else
    // `arguments` are in the shell's syntax.
    Result mote(const std::string& arguments) const { return shell("exec \"$MOTE\" " + arguments); }

    // The data and settings folders are .data/mote and .config/mote, so that no test touches the real ones.
    Result shell(const std::string& script) const {
        const std::string command =
            "MOTE=" + for_shell(mote_under_test()) + "; export XDG_DATA_HOME=" + for_shell(path(".data")) +
            " XDG_CONFIG_HOME=" + for_shell(path(".config")) + "; cd " + for_shell(folder_.path()) +
            " && { " + script + "\n} </dev/null >.output 2>.errors";
        const int status = std::system(command.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(path(".output")),
                read_file(path(".errors"))};
    }
#endif

private:
    TemporaryFolder folder_;
};

}  // namespace mote
