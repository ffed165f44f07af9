#include "runtime/session/disk/zip_reader.hpp"

#include "runtime/base/file_error.hpp"

#ifdef MOTE_LIBZIP_FILE

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <new>
#include <string_view>
#include <system_error>

#include "runtime/base/limits.hpp"
#include "runtime/platform/input_stream.hpp"
#include "runtime/platform/late_library.hpp"
#include "runtime/platform/output_guard.hpp"

namespace mote {
namespace {

#ifndef ZIP_STATIC
MOTE_LATE_FUNCTION(MOTE_LIBZIP_FILE, zip_discard);
MOTE_LATE_FUNCTION(MOTE_LIBZIP_FILE, zip_fclose);
MOTE_LATE_FUNCTION(MOTE_LIBZIP_FILE, zip_file_get_external_attributes);
MOTE_LATE_FUNCTION(MOTE_LIBZIP_FILE, zip_fopen_index);
MOTE_LATE_FUNCTION(MOTE_LIBZIP_FILE, zip_fread);
MOTE_LATE_FUNCTION(MOTE_LIBZIP_FILE, zip_get_num_entries);
MOTE_LATE_FUNCTION(MOTE_LIBZIP_FILE, zip_open_from_source);
MOTE_LATE_FUNCTION(MOTE_LIBZIP_FILE, zip_source_free);
MOTE_LATE_FUNCTION(MOTE_LIBZIP_FILE, zip_source_function_create);
MOTE_LATE_FUNCTION(MOTE_LIBZIP_FILE, zip_source_seek_compute_offset);
MOTE_LATE_FUNCTION(MOTE_LIBZIP_FILE, zip_stat_index);
#endif

}  // namespace

// libzip takes in a zip's whole list of files before that can be counted. So it gets the bytes through us,
// and gets no more once the list is past the limit.
struct ZipReader::Archive {
    std::string path;
    std::ifstream file = open_input_stream(path, std::ios::ate);
    uint64_t size = 0;
    uint64_t offset = 0;
    uint64_t list_size = 0;  // What was read while the zip was being opened.
    zip_t* zip = nullptr;

    ~Archive() {
        if (zip != nullptr) zip_discard(zip);
    }

    int64_t read(char* bytes, uint64_t count) {
        if (zip == nullptr) list_size += count;
        if (!limit::zip_list_size.allows(list_size)) return -1;
        file.clear();
        file.seekg(static_cast<std::streamoff>(offset)).read(bytes, static_cast<std::streamsize>(count));
        offset += file.gcount();
        return file.gcount();
    }

    static zip_int64_t serve(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) {
        Archive& archive = *static_cast<Archive*>(self);
        switch (command) {
            case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
            case ZIP_SOURCE_READ: return archive.read(static_cast<char*>(data), length);
            case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(archive.offset);
            case ZIP_SOURCE_SEEK: {
                const auto to =
                    zip_source_seek_compute_offset(archive.offset, archive.size, data, length, nullptr);
                if (to < 0) return -1;
                archive.offset = to;
                return 0;
            }
            case ZIP_SOURCE_STAT:
                static_cast<zip_stat_t*>(data)->size = archive.size;
                static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
                return sizeof(zip_stat_t);
            case ZIP_SOURCE_ERROR:
                static_cast<int*>(data)[0] = ZIP_ER_READ;
                static_cast<int*>(data)[1] = 0;
                return 2 * sizeof(int);
            default: return 0;
        }
    }

    // libzip calls a zip that is cut off "not a zip", so the file's first bytes must tell.
    std::string why_no_zip() {
        if (!limit::zip_list_size.allows(list_size))
            return fmt::format("the zip's list of files is over the limit of {} bytes",
                               limit::zip_list_size.most);
        std::string start(4, '\0');
        file.clear();
        file.seekg(0).read(start.data(), std::ssize(start));
        return start.starts_with("PK") ? "the zip is cut off or damaged" : "this is not a zip";
    }
};

ZipReader::ZipReader(const std::string& path) try : archive_(new Archive{path}) {
    if (!archive_->file) throw FileError(path, "cannot read: " + std::generic_category().message(errno));
    OutputGuard::note_use(path);
    archive_->size = archive_->file.tellg();
    if (archive_->size == 0) throw FileError(path, "the file is empty");

    zip_source_t* const source = zip_source_function_create(Archive::serve, archive_.get(), nullptr);
    if (source == nullptr) throw std::bad_alloc();
    archive_->zip = zip_open_from_source(source, ZIP_RDONLY, nullptr);
    if (archive_->zip != nullptr) return;
    zip_source_free(source);
    throw FileError(path, archive_->why_no_zip());
} catch (const MissingLibrary& error) {
    throw FileError(path, std::string("reading a zip needs libzip: ") + error.what());
}

std::vector<ZipEntry> ZipReader::entries() {
    const auto check_limit = [&](const Limit& most, uint64_t amount) {
        if (!most.allows(amount)) throw FileError(archive_->path, most.excess(amount));
    };
    const uint64_t count = zip_get_num_entries(archive_->zip, 0);
    check_limit(limit::zip_entries, count);

    std::vector<ZipEntry> entries;
    for (uint64_t index = 0; index < count; ++index) {
        // A name that is valid UTF-8 is taken for that, flagged or not, and any other for code page 437.
        zip_stat_t info{};
        zip_uint32_t attributes = 0;
        if (zip_stat_index(archive_->zip, index, ZIP_FL_ENC_GUESS, &info) != 0 ||
            zip_file_get_external_attributes(archive_->zip, index, 0, nullptr, &attributes) != 0)
            throw FileError(archive_->path, "the zip is damaged");
        check_limit(limit::zip_name_length, std::string_view(info.name).size());
        constexpr uint32_t unix_kind = 0170000, unix_link = 0120000;
        entries.push_back({.name = info.name,
                           .index = index,
                           .is_link = (attributes >> 16 & unix_kind) == unix_link,
                           .is_encrypted = info.encryption_method != ZIP_EM_NONE,
                           .method = info.comp_method,
                           .crc = info.crc,
                           .size = info.size,
                           .packed_size = info.comp_size});
    }
    return entries;
}

std::string ZipReader::read(const ZipEntry& entry, const std::string& shown_as) {
    if (entry.is_encrypted) throw FileError(shown_as, "the zip needs a password; unpack it first");
    // Some builds of libzip know more methods, but a game should play on all or on none.
    if (entry.method != ZIP_CM_STORE && entry.method != ZIP_CM_DEFLATE) {
        throw FileError(shown_as,
                        fmt::format("the zip's compression is not deflate, but method {}; unpack it first",
                                    entry.method));
    }
    if (const uint64_t size = std::max(entry.size, entry.packed_size); !limit::file_size.allows(size))
        throw FileError(shown_as, limit::file_size.excess(size));

    std::string bytes(entry.size, '\0');
    zip_file_t* const file = zip_fopen_index(archive_->zip, entry.index, 0);
    // Only a read at the end compares the checksum, and shows an entry that is longer than it says.
    char beyond = 0;
    const bool is_whole = file != nullptr &&
                          zip_fread(file, bytes.data(), bytes.size()) == std::ssize(bytes) &&
                          zip_fread(file, &beyond, 1) == 0;
    if (file != nullptr) zip_fclose(file);
    if (!is_whole) throw FileError(shown_as, "the zip is damaged");
    return bytes;
}

}  // namespace mote

#else

namespace mote {

struct ZipReader::Archive {};

ZipReader::ZipReader(const std::string& path) {
    throw FileError(path, "this program was built without libzip, so it reads no zips");
}

std::vector<ZipEntry> ZipReader::entries() {
    return {};
}

std::string ZipReader::read(const ZipEntry& /*entry*/, const std::string& /*shown_as*/) {
    return {};
}

}  // namespace mote

#endif

mote::ZipReader::~ZipReader() = default;
