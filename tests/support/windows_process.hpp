// Starts a program on Windows, where a test has no POSIX shell to do it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mote {

class WindowsProcess {
public:
    // It runs in `folder`, where its standard streams are the files .input, .output and .errors. With
    // `has_reader` false, its output is a pipe that nobody reads.
    WindowsProcess(const std::vector<std::string>& words, const std::string& folder, bool has_reader = true);
    ~WindowsProcess();  // Ends it, if it still runs.
    WindowsProcess(const WindowsProcess&) = delete;
    WindowsProcess& operator=(const WindowsProcess&) = delete;

    // Returns its exit status.
    uint32_t wait();

private:
    void* handle_ = nullptr;
};

// For this process, and those that it starts. An empty value removes the variable.
void set_variable(const std::string& name, const std::string& value);

// Ends the test with the status that CTest takes for a skip.
[[noreturn]] void skip_for_want_of_a_shell();

// The words of a POSIX command line. It skips the test if a shell would do more than remove quotes.
std::vector<std::string> plain_words(const std::string& line);

}  // namespace mote
