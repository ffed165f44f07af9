#include "runtime/platform/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <random>
#include <utility>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "runtime/base/limits.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/draft_file.hpp"
#include "runtime/platform/output_guard.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

[[noreturn]] void fail_to(std::string_view verb, const std::string& path) {
    throw FileError(path, fmt::format("cannot {}: {}", verb, std::generic_category().message(errno)));
}

std::string unique_suffix() {
    std::random_device random;
    return fmt::format("{:08x}", random());
}

std::optional<int> descriptor_named(std::string_view path) {
    if (path == "/dev/stdout") return STDOUT_FILENO;
    if (path == "/dev/stderr") return STDERR_FILENO;
    for (const std::string_view folder : {"/dev/fd/", "/proc/self/fd/"}) {
        if (path.starts_with(folder)) return parse_count(path.substr(folder.size()));
    }
    return std::nullopt;
}

// Opens a stream on a copy of the descriptor, so that closing it leaves the original open. Null on failure.
std::FILE* write_through(int descriptor) {
    const int copy = dup(descriptor);
    std::FILE* file = copy >= 0 ? fdopen(copy, "wb") : nullptr;
    if (file == nullptr && copy >= 0) close(copy);
    return file;
}

// Whether what is written next goes at the start, and can be written again.
bool is_at_start(int descriptor) {
#ifndef _WIN32
    if ((fcntl(descriptor, F_GETFL) & O_APPEND) != 0) return false;
#endif
    return lseek(descriptor, 0, SEEK_CUR) == 0;
}

fs::path program_path() {
    std::error_code ignored;
#ifdef __APPLE__
    char path[4096];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? fs::canonical(path, ignored) : fs::path();
#elif defined(_WIN32)
    return fs::canonical(_pgmptr, ignored);
#else
    return fs::read_symlink("/proc/self/exe", ignored);
#endif
}

}  // namespace

std::optional<std::string> read_file_if_present(const std::string& path, const Limit& most) {
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file && (errno == ENOENT || errno == ENOTDIR)) return std::nullopt;
    if (!file) fail_to("read", path);
    OutputGuard::note_use(path);

    std::error_code is_pipe;
    if (const uintmax_t size = fs::file_size(path, is_pipe); !is_pipe && !most.allows(size))
        throw FileError(path, most.excess(size));

    std::string bytes;
    char block[1 << 14];
    while (const size_t count = std::fread(block, 1, sizeof block, file.get())) {
        bytes.append(block, count);
        if (!most.allows(bytes.size())) throw FileError(path, most.excess(bytes.size()));
    }
    if (std::ferror(file.get()) != 0) fail_to("read", path);
    return bytes;
}

std::string read_file(const std::string& path, const Limit& most) {
    auto bytes = read_file_if_present(path, most);
    if (!bytes) throw FileError(path, "no such file");
    return std::move(*bytes);
}

bool is_stream(const std::string& path) {
    std::error_code ignored;
    return descriptor_named(path) || fs::is_other(path, ignored);
}

bool is_same_file(const std::string& one, const std::string& other) {
    if (one.empty() || other.empty()) return false;
    std::error_code error;
    if (fs::exists(one, error) || fs::exists(other, error)) return fs::equivalent(one, other, error);
    const fs::path place = fs::weakly_canonical(fs::absolute(one, error), error);
    return !error && place == fs::weakly_canonical(fs::absolute(other, error), error);
}

std::string follow_links(const std::string& path) {
    std::error_code missing;
    const fs::path target = fs::canonical(path, missing);
    return missing ? path : target.string();
}

void refuse_read_only(const std::string& path) {
    constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    if (fs::is_regular_file(status) &&
        ((status.permissions() & writable) == fs::perms::none || access(path.c_str(), W_OK) != 0))
        throw FileError(path, "will not write over a read-only file");
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    if (const auto descriptor = descriptor_named(path_)) {
        // Write through the open descriptor. The shell may have redirected it to a file, which opening it
        // again would empty.
        std::fflush(stdout);
        can_rewrite_ = is_at_start(*descriptor);
        file_ = write_through(*descriptor);
    } else if (std::error_code ignored; is_stream(path_) || fs::is_directory(path_, ignored)) {
        file_ = std::fopen(path_.c_str(), "wb");
    } else {
        refuse_read_only(path_);
        try {
            draft_ = std::make_unique<DraftFile>(follow_links(path_));
        } catch (const std::system_error& error) {
            throw FileError(path_, "cannot write: " + error.code().message());
        }
        file_ = write_through(draft_->descriptor());
    }
    if (file_ == nullptr) fail();
}

OutputFile::~OutputFile() {
    if (file_ != nullptr) std::fclose(file_);
}

void OutputFile::fail() const {
    fail_to("write", path_);
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void OutputFile::rewrite_start(std::string_view bytes) {
    if (!can_rewrite_ || std::fseek(file_, 0, SEEK_SET) != 0) return;
    write(bytes);
    std::fseek(file_, 0, SEEK_END);
}

void OutputFile::commit() {
    OutputGuard::check_output(path_);
    finish();
}

void OutputFile::finish() {
    // A seek flushes too, and its failure shows only in ferror.
    if (std::fflush(file_) != 0 || std::ferror(file_) != 0) fail();
    if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
    try {
        if (draft_) draft_->replace_target();
    } catch (const std::system_error& error) {
        throw FileError(path_, "cannot write: " + error.code().message());
    }
    draft_.reset();
}

void write_output_file(const std::string& path, std::string_view bytes) {
    OutputGuard::check_output(path);
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void write_file(const std::string& path, std::string_view bytes) {
    OutputGuard::note_use(path);
    OutputFile file(path);
    file.write(bytes);
    file.finish();
}

void append_to_file(const std::string& path, std::string_view bytes) {
    OutputGuard::note_use(path);
    const File file(std::fopen(path.c_str(), "ab"));
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fflush(file.get()) != 0) {
        fail_to("write", path);
    }
}

void make_parent_folders(const std::string& path) {
    const fs::path folder = fs::path(path).parent_path();
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) throw FileError(folder.string(), "cannot make the folder: " + error.message());
}

std::string first_free_path(const std::string& pattern) {
    int number = 0;
    return first_free_path(pattern, number);
}

std::string first_free_path(const std::string& pattern, int& number) {
    const size_t place = pattern.rfind("%d");
    if (place == std::string::npos || pattern.find('/', place) != std::string::npos) return pattern;
    for (;; ++number) {
        std::string path = std::string(pattern).replace(place, 2, std::to_string(number));
        if (std::error_code ignored; !fs::exists(path, ignored)) return path;
    }
}

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    do {
        path_ = (parent / ("mote-" + unique_suffix())).string();
    } while (!error && !fs::create_directory(path_, error) && !error);
    if (error) throw FileError(path_, "cannot make the folder: " + error.message());
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void make_executable(const std::string& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    const auto readers = static_cast<unsigned>(status.permissions()) & 0444;
    if (fs::is_regular_file(status))
        fs::permissions(path, fs::perms(readers >> 2), fs::perm_options::add, ignored);
}

std::string program_file() {
    return program_path().generic_string();
}

std::string program_folder() {
    return program_path().parent_path().string();
}

}  // namespace mote
