// The entries of a zip as the archive has them. This is the only code that calls libzip.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace mote {

struct ZipEntry {
    std::string name;  // In UTF-8.
    uint64_t index = 0;
    bool is_link = false;
    bool is_encrypted = false;
    unsigned method = 0;
    uint32_t crc = 0;
    uint64_t size = 0;
    uint64_t packed_size = 0;
};

// It keeps the file open, and reads only what it is asked for. Its calls throw FileError.
class ZipReader {
public:
    explicit ZipReader(const std::string& path);
    ~ZipReader();
    ZipReader(const ZipReader&) = delete;
    ZipReader& operator=(const ZipReader&) = delete;

    std::vector<ZipEntry> entries();
    // A message calls the entry `shown_as`.
    std::string read(const ZipEntry& entry, const std::string& shown_as);

private:
    struct Archive;

    std::unique_ptr<Archive> archive_;
};

}  // namespace mote
