#include "runtime/session/disk/zip_reader.hpp"

#include "runtime/base/file_error.hpp"

#ifdef MOTE_READS_ZIPS

#include <fmt/format.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "runtime/base/limits.hpp"
#include "runtime/platform/late_library.hpp"
#include "runtime/platform/output_guard.hpp"

namespace mote {
namespace {

constexpr const char* minizip_file = "libminizip.so.1";
MOTE_LATE_FUNCTION(minizip_file, unzClose);
MOTE_LATE_FUNCTION(minizip_file, unzCloseCurrentFile);
MOTE_LATE_FUNCTION(minizip_file, unzGetCurrentFileInfo64);
MOTE_LATE_FUNCTION(minizip_file, unzGetFilePos64);
MOTE_LATE_FUNCTION(minizip_file, unzGetGlobalInfo64);
MOTE_LATE_FUNCTION(minizip_file, unzGoToFilePos64);
MOTE_LATE_FUNCTION(minizip_file, unzGoToFirstFile);
MOTE_LATE_FUNCTION(minizip_file, unzGoToNextFile);
MOTE_LATE_FUNCTION(minizip_file, unzOpen64);
MOTE_LATE_FUNCTION(minizip_file, unzOpenCurrentFile);
MOTE_LATE_FUNCTION(minizip_file, unzReadCurrentFile);

// minizip gives no cause, so the file's first bytes must.
std::string why_no_zip(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) return "cannot read: " + std::generic_category().message(errno);
    std::string start(4, '\0');
    if (file.read(start.data(), std::ssize(start)).gcount() == 0) return "the file is empty";
    if (start == "PK\5\6") return "there is no cart in the zip";
    if (start == "PK\7\x08") return "this is one part of a split zip; unpack it first";
    return start.starts_with("PK") ? "the zip is cut off or damaged" : "this is not a zip";
}

}  // namespace

void ZipReader::Closer::operator()(void* zip) const {
    unzClose(zip);
}

ZipReader::ZipReader(std::string path) : path_(std::move(path)) {
    OutputGuard::note_use(path_);
    try {
        zip_.reset(unzOpen64(path_.c_str()));
    } catch (const MissingLibrary& error) {
        throw FileError(path_, std::string("reading a zip needs minizip: ") + error.what());
    }
    if (!zip_) throw FileError(path_, why_no_zip(path_));
}

std::vector<ZipEntry> ZipReader::entries() {
    const auto check = [&](int result) {
        if (result != UNZ_OK) throw FileError(path_, "the zip is cut off or damaged");
    };
    const auto check_limit = [&](const Limit& most, uint64_t amount) {
        if (!most.allows(amount)) throw FileError(path_, most.excess(amount));
    };
    unz_global_info64 whole{};
    check(unzGetGlobalInfo64(zip_.get(), &whole));
    check_limit(limit::zip_entries, whole.number_entry);

    std::vector<ZipEntry> entries;
    // The extra fields that matter are shorter than this, and a longer run of them is cut.
    std::string name(limit::zip_name_length.most, '\0'), extra(2 * name.size(), '\0');
    while (entries.size() < whole.number_entry) {
        check(entries.empty() ? unzGoToFirstFile(zip_.get()) : unzGoToNextFile(zip_.get()));
        unz_file_info64 info{};
        unz64_file_pos place{};
        check(unzGetCurrentFileInfo64(zip_.get(), &info, name.data(), name.size(), extra.data(), extra.size(),
                                      nullptr, 0));
        check(unzGetFilePos64(zip_.get(), &place));
        check_limit(limit::zip_name_length, info.size_filename);
        constexpr unsigned long unix_kind = 0170000, unix_link = 0120000;
        entries.push_back({.name = name.substr(0, info.size_filename),
                           .extra = extra.substr(0, info.size_file_extra),
                           .is_link = (info.external_fa >> 16 & unix_kind) == unix_link,
                           .is_encrypted = (info.flag & 1) != 0,
                           .method = static_cast<unsigned>(info.compression_method),
                           .crc = static_cast<uint32_t>(info.crc),
                           .size = info.uncompressed_size,
                           .packed_size = info.compressed_size,
                           .offset = place.pos_in_zip_directory,
                           .number = place.num_of_file});
    }
    return entries;
}

std::string ZipReader::read(const ZipEntry& entry, const std::string& shown_as) {
    if (entry.is_encrypted) throw FileError(shown_as, "the zip needs a password; unpack it first");
    if (entry.method != 0 && entry.method != Z_DEFLATED) {
        throw FileError(shown_as,
                        fmt::format("the zip's compression is not deflate, but method {}; unpack it first",
                                    entry.method));
    }
    if (const uint64_t size = std::max(entry.size, entry.packed_size); !limit::file_size.allows(size))
        throw FileError(shown_as, limit::file_size.excess(size));

    // minizip unpacks no more than the stated size, and compares the checksum when the entry is closed.
    std::string bytes(entry.size, '\0');
    const unz64_file_pos place{entry.offset, entry.number};
    const bool is_whole = unzGoToFilePos64(zip_.get(), &place) == UNZ_OK &&
                          unzOpenCurrentFile(zip_.get()) == UNZ_OK &&
                          unzReadCurrentFile(zip_.get(), bytes.data(), static_cast<unsigned>(bytes.size())) ==
                              std::ssize(bytes) &&
                          unzCloseCurrentFile(zip_.get()) == UNZ_OK;
    if (!is_whole) throw FileError(shown_as, "the zip is damaged");
    return bytes;
}

}  // namespace mote

#else

namespace mote {

void ZipReader::Closer::operator()(void* /*zip*/) const {}

ZipReader::ZipReader(std::string path) {
    throw FileError(path, "this program was built without minizip, so it reads no zips");
}

std::vector<ZipEntry> ZipReader::entries() {
    return {};
}

std::string ZipReader::read(const ZipEntry& /*entry*/, const std::string& /*shown_as*/) {
    return {};
}

}  // namespace mote

#endif
