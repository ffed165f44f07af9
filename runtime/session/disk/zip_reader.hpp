// The entries of a zip as the archive has them. This is the only code that calls minizip.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace mote {

struct ZipEntry {
    std::string name;   // In whatever encoding its writer chose.
    std::string extra;  // Its extra fields.
    bool is_link = false;
    bool is_encrypted = false;
    unsigned method = 0;
    uint32_t crc = 0;
    uint64_t size = 0;
    uint64_t packed_size = 0;
    uint64_t offset = 0;  // These two are its place in the zip's directory.
    uint64_t number = 0;
};

// It keeps the file open, and reads only what it is asked for. Its calls throw FileError.
class ZipReader {
public:
    explicit ZipReader(std::string path);

    std::vector<ZipEntry> entries();
    // A message calls the entry `shown_as`.
    std::string read(const ZipEntry& entry, const std::string& shown_as);

private:
    struct Closer {
        void operator()(void* zip) const;
    };

    std::string path_;
    std::unique_ptr<void, Closer> zip_;
};

}  // namespace mote
