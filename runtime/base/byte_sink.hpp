#pragma once

#include <string_view>

namespace mote {

// Where an encoder puts its bytes, so that it need know nothing of files.
class ByteSink {
public:
    virtual void write(std::string_view bytes) = 0;
    // Replaces the first bytes, for a header that holds a length. A pipe cannot, and ignores it.
    virtual void rewrite_start(std::string_view bytes) = 0;

protected:
    ~ByteSink() = default;
};

}  // namespace mote
