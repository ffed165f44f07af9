#include "runtime/hosts/terminal/line.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <unistd.h>

#include <cerrno>

namespace mote {

// This uses pselect because, on a Mac, poll does not work with terminals.
Readiness wait_for(int descriptor, Readiness wanted, Pacer::Time longest) {
    fd_set readable, writable;
    FD_ZERO(&readable);
    FD_ZERO(&writable);
    if (wanted.to_read) FD_SET(descriptor, &readable);
    if (wanted.to_write) FD_SET(descriptor, &writable);
    const auto time = std::max<int64_t>(0, longest.count());
    const timespec limit{time / std::nano::den, time % std::nano::den};
    if (pselect(descriptor + 1, &readable, &writable, nullptr, &limit, nullptr) <= 0) return {};
    return {FD_ISSET(descriptor, &readable) != 0, FD_ISSET(descriptor, &writable) != 0};
}

// The terminal is opened again by name. Making a standard stream non-blocking would affect the shell too.
TerminalConnection::TerminalConnection() {
    constexpr int flags = O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC;
    for (const int stream : {STDOUT_FILENO, STDIN_FILENO, STDERR_FILENO}) {
        if (descriptor_ >= 0 || isatty(stream) == 0) continue;
        if (const char* name = ttyname(stream)) descriptor_ = open(name, flags);
        // After su, the terminal's device belongs to another user.
        if (descriptor_ < 0) descriptor_ = open("/dev/tty", flags);
    }
    if (descriptor_ >= FD_SETSIZE) is_hung_up_ = true;
}

TerminalConnection::~TerminalConnection() {
    if (descriptor_ >= 0) close(descriptor_);
}

Point TerminalConnection::size() const {
    winsize size{};
    ioctl(descriptor_, TIOCGWINSZ, &size);
    return size.ws_col > 0 && size.ws_row > 0 ? Point{size.ws_col, size.ws_row} : Point{80, 24};
}

std::string TerminalConnection::exchange(Pacer::Time longest) {
    const auto moved = [&](ssize_t count) -> size_t {
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) is_hung_up_ = true;
        return std::max<ssize_t>(count, 0);
    };
    const Readiness ready = wait_for(descriptor_, {.to_read = true, .to_write = is_sending()}, longest);
    if (ready.to_write) unsent_.erase(0, moved(write(descriptor_, unsent_.data(), unsent_.size())));
    if (!ready.to_read) return "";
    std::string bytes(4096, '\0');
    bytes.resize(moved(read(descriptor_, bytes.data(), bytes.size())));
    return bytes;
}

}  // namespace mote
