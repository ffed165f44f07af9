// Reading and writing files. Failures throw FileError.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "runtime/base/byte_sink.hpp"
#include "runtime/base/file_error.hpp"
#include "runtime/base/limits.hpp"

namespace mote {

std::string read_file(const std::string& path, const Limit& most = limit::file_size);
std::optional<std::string> read_file_if_present(const std::string& path,
                                                const Limit& most = limit::file_size);

// Whether a path is a pipe, a device, or a name such as /dev/stdout for a file that is open already.
bool is_stream(const std::string& path);

// Whether two paths lead to one file, or would once it is made.
bool is_same_file(const std::string& one, const std::string& other);

// Resolves symbolic links. If there is no such file, the path is returned as it is.
std::string follow_links(const std::string& path);

// Throws FileError for a file that its owner has protected, even if this user could replace it.
void refuse_read_only(const std::string& path);

class DraftFile;

// A file that appears whole or not at all: it is written as a draft, synced, and then renamed. It never
// replaces a read-only file. If it is a command's output, the rule in output_guard.hpp holds too.
class OutputFile final : public ByteSink {
public:
    explicit OutputFile(std::string path);
    ~OutputFile();  // Without a commit, leaves what was there before.
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes) override;
    void rewrite_start(std::string_view bytes) override;
    void commit();

private:
    friend void write_file(const std::string& path, std::string_view bytes);

    void finish();
    [[noreturn]] void fail() const;

    std::string path_;
    std::unique_ptr<DraftFile> draft_;  // Null for a stream, which is written directly.
    std::FILE* file_ = nullptr;
    bool can_rewrite_ = true;
};

// An output file with an encoder, such as GifWriter, that writes into it.
template <class Encoder>
class EncodedFile {
public:
    explicit EncodedFile(std::string path, auto... options)
        : file_(std::move(path)), encoder_(file_, options...) {}

    void add(const auto&... what) { encoder_.add(what...); }
    void commit() {
        encoder_.finish();
        file_.commit();
    }

private:
    OutputFile file_;
    Encoder encoder_;
};

// Writes a command's output all at once.
void write_output_file(const std::string& path, std::string_view bytes);

// Lets whoever may read a file run it, on a disk that keeps such rights.
void make_executable(const std::string& path);

// Write the files that Mote itself keeps, such as saves, goldens, and a cart that is being edited. These are
// not outputs of a command, so the OutputGuard does not refuse them.
void write_file(const std::string& path, std::string_view bytes);
void append_to_file(const std::string& path, std::string_view bytes);
void make_parent_folders(const std::string& path);

// `pattern` with its %d replaced by the first number, from 0, that names no file.
std::string first_free_path(const std::string& pattern);
// The same, but tries numbers from `number` up, and leaves it at the one that is free.
std::string first_free_path(const std::string& pattern, int& number);

// A new, empty folder that is removed with all it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

// The running program's file, and the folder that it is in; empty if that cannot be told.
std::string program_file();
std::string program_folder();

}  // namespace mote
