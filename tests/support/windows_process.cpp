#include "tests/support/windows_process.hpp"

#ifdef _WIN32

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>

#include "runtime/platform/shell.hpp"
#include "runtime/platform/windows.hpp"

namespace mote {

WindowsProcess::WindowsProcess(const std::vector<std::string>& words, const std::string& folder,
                               bool has_reader) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    const auto open = [&](const char* name, DWORD access, DWORD creation) {
        return OwnedHandle(CreateFileW(to_wide(folder + name).c_str(), access,
                                       FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, creation, 0, nullptr));
    };
    const OwnedHandle input = open("/.input", GENERIC_READ, OPEN_ALWAYS);
    const OwnedHandle errors = open("/.errors", GENERIC_WRITE, CREATE_ALWAYS);
    OwnedHandle output = open("/.output", GENERIC_WRITE, CREATE_ALWAYS);
    if (HANDLE reader, writer; !has_reader && CreatePipe(&reader, &writer, &inherited, 0)) {
        CloseHandle(reader);
        output.reset(writer);
    }

    std::wstring command;
    for (const std::string& word : words) command += to_wide(shell_word(word) + " ");
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = input.get(),
                       .hStdOutput = output.get(),
                       .hStdError = errors.get()};
    PROCESS_INFORMATION process{};
    if (!CreateProcessW(to_wide(words.front()).c_str(), command.data(), nullptr, nullptr, TRUE, 0, nullptr,
                        to_wide(folder).c_str(), &start, &process))
        throw std::runtime_error("cannot start " + words.front());
    CloseHandle(process.hThread);
    handle_ = process.hProcess;
}

WindowsProcess::~WindowsProcess() {
    TerminateProcess(handle_, 1);
    wait();
    CloseHandle(handle_);
}

uint32_t WindowsProcess::wait() {
    DWORD status = 0;
    WaitForSingleObject(handle_, INFINITE);
    GetExitCodeProcess(handle_, &status);
    return status;
}

void set_variable(const std::string& name, const std::string& value) {
    _wputenv(to_wide(name + "=" + value).c_str());
}

void skip_for_want_of_a_shell() {
    std::puts("skipped: the rest of this test needs a POSIX shell");
    std::exit(77);
}

std::vector<std::string> plain_words(const std::string& line) {
    std::vector<std::string> words;
    std::optional<std::string> word;
    bool is_quoted = false;
    for (const char c : line + " ") {
        if (!is_quoted && std::string_view("\"\\$`<>|&;*(\n").find(c) != std::string_view::npos)
            skip_for_want_of_a_shell();
        if (c == ' ' && !is_quoted) {
            if (word) words.push_back(*word);
            word.reset();
            continue;
        }
        if (!word) word.emplace();
        if (c == '\'') {
            is_quoted = !is_quoted;
        } else {
            *word += c;
        }
    }
    return words;
}

}  // namespace mote

#endif
