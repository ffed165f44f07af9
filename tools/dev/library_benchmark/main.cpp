// Measures the library on a folder, as a player meets it. docs/reference/performance.md gives the method.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <thread>

#include "api/api.hpp"
#include "runtime/hosts/cart_library/cart_library.hpp"
#include "runtime/session/pacer.hpp"

using namespace mote;

namespace {

// The screen's thread alone, in frames. What is read in the background holds nothing up.
double frames_used() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9) * frames_per_second;
}

void measure(const char* what, CartLibrary& library, const std::string& first_words, const std::string& words,
             int frames) {
    double longest = 0;
    for (int frame = 0; frame < frames; ++frame) {
        const double before = frames_used();
        library.step(parse_input(frame == 0 ? first_words : words));
        longest = std::max(longest, frames_used() - before);
        std::this_thread::sleep_for(Pacer::period);
    }
    fmt::print("{}: the longest frame took {:.2f} of its time; {} are listed\n", what, longest,
               library.shelf().size());
}

}  // namespace

int main(int count, char** arguments) try {
    if (count != 2) throw std::runtime_error("usage: mote_library_benchmark FOLDER");
    RunOptions options;
    options.library_folder = arguments[1];
    Session session(builtins(), options);
    CartLibrary library(session);
    measure("opening", library, "-", "-", 10);
    measure("scrolling", library, "down", "down", 10 * frames_per_second);
    measure("searching", library, "type=e", "-", 10 * frames_per_second);
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
