// cereal archives that write to a string and read from one. cereal's own binary archives need C++ streams,
// which would bring all of the locale code into every exported page.
#pragma once

#include <bit>
#include <cereal/cereal.hpp>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace mote {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

struct ByteWriter : cereal::OutputArchive<ByteWriter, cereal::AllowEmptyClassElision> {
    ByteWriter() : OutputArchive(this) {}

    void copy(const void* data, size_t size) {
        if (size > 0) bytes.append(static_cast<const char*>(data), size);
    }

    std::string bytes;
};

// Throws std::runtime_error if the bytes are cut off.
struct ByteReader : cereal::InputArchive<ByteReader, cereal::AllowEmptyClassElision> {
    explicit ByteReader(std::string_view bytes) : InputArchive(this), rest(bytes) {}

    void copy(void* data, size_t size) {
        expect(size);
        if (size > 0) std::memcpy(data, rest.data(), size);
        rest.remove_prefix(size);
    }

    void expect(uint64_t size) const {
        if (size > rest.size()) throw std::runtime_error("the data is cut off");
    }

    std::string_view rest;
};

template <class Archive>
concept ByteArchive = std::is_same_v<Archive, ByteWriter> || std::is_same_v<Archive, ByteReader>;

// cereal breaks every value down to these four kinds.

template <ByteArchive Archive, class Number>
    requires std::is_arithmetic_v<Number>
void serialize(Archive& archive, Number& number) {
    archive.copy(&number, sizeof number);
}

template <ByteArchive Archive, class Pointer>
void serialize(Archive& archive, cereal::BinaryData<Pointer>& block) {
    archive.copy(block.data, block.size);
}

template <ByteArchive Archive, class Value>
void serialize(Archive& archive, cereal::NameValuePair<Value>& field) {
    archive(field.value);
}

template <ByteArchive Archive, class Size>
void serialize(Archive& archive, cereal::SizeTag<Size>& length) {
    archive(length.size);
    if constexpr (std::is_same_v<Archive, ByteReader>) archive.expect(length.size);
}

}  // namespace mote

CEREAL_SETUP_ARCHIVE_TRAITS(mote::ByteReader, mote::ByteWriter)
