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
#include "runtime/platform/file_info.hpp"
#include "runtime/platform/output_guard.hpp"
#include "runtime/platform/paths.hpp"
#include "runtime/platform/windows.hpp"
#include "runtime/platform/windows_names.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

#ifdef _WIN32

std::string reason_for(int error) {
    return error == EBUSY ? "another program has it open" : std::generic_category().message(error);
}

// Opening a pipe to ask what it is would use up the connection, so this goes by the name. Scripts that were
// written on other systems name /dev/null.
bool is_device(const std::string& path) {
    const std::string name = lower_case(with_slashes(path));
    return name == "nul" || name == "con" || name == "/dev/null" || name == "/dev/stdin" ||
           name.starts_with("//./pipe/") || name == "//./nul";
}

std::FILE* open_file(const std::string& path, const char* mode) {
    if (path == "/dev/stdin") return fdopen(dup(fileno(stdin)), mode);
    const std::wstring name = path == "/dev/null" ? L"NUL" : to_wide(path);
    std::FILE* file = nullptr;
    errno = retry_while_busy([&] {
        if ((file = _wfopen(name.c_str(), to_wide(mode).c_str())) != nullptr) return 0;
        const int error = errno;
        if (error == EACCES && errno_of(_doserrno) == EBUSY) return EBUSY;
        std::error_code ignored;
        return fs::is_directory(name, ignored) ? EISDIR : error;
    });
    return file;
}

#else

std::string reason_for(int error) {
    return std::generic_category().message(error);
}

bool is_device(const std::string& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

std::FILE* open_file(const std::string& path, const char* mode) {
    return std::fopen(path.c_str(), mode);
}

#endif

[[noreturn]] void fail_to(std::string_view verb, const std::string& path, int error = errno) {
    throw FileError(path, fmt::format("cannot {}: {}", verb, reason_for(error)));
}

void refuse_bad_name(const std::string& path) {
    if (const auto objection = objection_to(path); objection && !is_device(path))
        throw FileError(path, *objection);
}

// Whether two paths of files that do not exist yet would name one file.
bool is_same_place(const std::string& one, const std::string& other) {
#if defined(_WIN32)
    return CompareStringOrdinal(to_wide(one).c_str(), -1, to_wide(other).c_str(), -1, TRUE) == CSTR_EQUAL;
#elif defined(__APPLE__)
    return lower_case(one) == lower_case(other);
#else
    return one == other;
#endif
}

std::string unique_suffix() {
    std::random_device random;
    return fmt::format("{:08x}", random());
}

std::optional<int> descriptor_named(std::string_view path) {
    if (path == "/dev/stdout") return fileno(stdout);
    if (path == "/dev/stderr") return fileno(stderr);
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
#ifdef _WIN32
    // Here a seek in a pipe seems to succeed.
    if (GetFileType(handle_of(descriptor)) != FILE_TYPE_DISK) return false;
#else
    if ((fcntl(descriptor, F_GETFL) & O_APPEND) != 0) return false;
#endif
    return lseek(descriptor, 0, SEEK_CUR) == 0;
}

fs::path program_path() {
    [[maybe_unused]] std::error_code ignored;
#ifdef __APPLE__
    char path[4096];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? fs::canonical(path, ignored) : fs::path();
#elif defined(_WIN32)
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return to_path(canonical_path(from_wide(path)));
#else
    return fs::read_symlink("/proc/self/exe", ignored);
#endif
}

}  // namespace

std::optional<std::string> read_file_if_present(const std::string& path, const Limit& most) {
    refuse_bad_name(path);
    const File file(open_file(path, "rb"));
    if (!file && (errno == ENOENT || errno == ENOTDIR)) return std::nullopt;
    if (!file) fail_to("read", path);
    OutputGuard::note_use(path);

    std::error_code is_pipe;
    if (const uintmax_t size = is_device(path) ? 0 : fs::file_size(to_path(path), is_pipe);
        !is_pipe && !most.allows(size))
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
    return descriptor_named(path) || is_device(path);
}

bool is_same_file(const std::string& one, const std::string& other) {
    if (one.empty() || other.empty()) return false;
    const auto first = file_info(one), second = file_info(other);
    if (first && second && (first->disk != second->disk || first->number != second->number)) return false;
    // Some disks give their files no numbers.
    if (first && second && first->number != 0) return !is_device(one);
    if (first.has_value() != second.has_value()) return false;
    const std::string place = canonical_path(one);
    return !place.empty() && is_same_place(place, canonical_path(other));
}

std::string follow_links(const std::string& path) {
    const std::string target = file_info(path) ? canonical_path(path) : "";
    return target.empty() ? path : target;
}

void refuse_read_only(const std::string& path) {
    constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    std::error_code ignored;
    const fs::file_status status = fs::status(to_path(path), ignored);
    if (!fs::is_regular_file(status)) return;
    bool is_read_only = (status.permissions() & writable) == fs::perms::none;
#ifndef _WIN32
    is_read_only |= access(path.c_str(), W_OK) != 0;
#endif
    if (is_read_only) throw FileError(path, "will not write over a read-only file");
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    if (const auto descriptor = descriptor_named(path_)) {
        // Write through the open descriptor. The shell may have redirected it to a file, which opening it
        // again would empty.
        std::fflush(stdout);
        can_rewrite_ = is_at_start(*descriptor);
        file_ = write_through(*descriptor);
    } else if (std::error_code ignored; is_stream(path_) || fs::is_directory(to_path(path_), ignored)) {
        file_ = open_file(path_, "wb");
        can_rewrite_ = file_ != nullptr && is_at_start(fileno(file_));
    } else {
        refuse_bad_name(path_);
        refuse_read_only(path_);
        try {
            draft_ = std::make_unique<DraftFile>(follow_links(path_));
        } catch (const std::system_error& error) {
            fail_to("write", path_, error.code().value());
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
        fail_to("write", path_, error.code().value());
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
    refuse_bad_name(path);
    const File file(open_file(path, "ab"));
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fflush(file.get()) != 0) {
        fail_to("write", path);
    }
}

void make_parent_folders(const std::string& path) {
    refuse_bad_name(path);
    const fs::path folder = to_path(path).parent_path();
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) throw FileError(path_text(folder), "cannot make the folder: " + error.message());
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
        if (std::error_code ignored; !fs::exists(to_path(path), ignored)) return path;
    }
}

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    do {
        path_ = path_text(parent / ("mote-" + unique_suffix()));
    } while (!error && !fs::create_directory(to_path(path_), error) && !error);
    if (error) throw FileError(path_, "cannot make the folder: " + error.message());
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(to_path(path_), ignored);
}

void make_executable(const std::string& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(to_path(path), ignored);
    const auto readers = static_cast<unsigned>(status.permissions()) & 0444;
    if (fs::is_regular_file(status))
        fs::permissions(to_path(path), fs::perms(readers >> 2), fs::perm_options::add, ignored);
}

std::string program_file() {
    return path_text(program_path());
}

std::string program_folder() {
    return path_text(program_path().parent_path());
}

}  // namespace mote
