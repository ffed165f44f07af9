// The cereal archives for structs whose fields are listed with MOTE_FIELDS.
//
// A struct is written as its fields, each after its name, and then an empty name. A reader leaves a field
// that is not there at its default, so adding one does not outdate what users have stored. The bytes may be
// a stranger's, so lists and shared values are read here, where cereal's own code would trust them. Its own
// binary archives also need C++ streams, which would bring all of the locale code into every exported page.
#pragma once

#include <algorithm>
#include <bit>
#include <bitset>
#include <cereal/cereal.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <functional>
#include <limits>
#include <memory>
#include <typeinfo>
#include <vector>

#include "runtime/base/bytes.hpp"

namespace mote {

static_assert(std::endian::native == std::endian::little,
              "arrays of numbers are copied as they lie in memory");

// What both archives have.
struct FieldArchive {
    // If set, it is applied to each field called `path` or `file`.
    std::function<std::string(const std::string&)> convert_path;

    // Shared values are numbered from 1 as they are met, and one that has been met is only its number.
    // Calling this first, alike for both archives, keeps a value that both sides have out of the bytes.
    template <class T>
    void know(const std::shared_ptr<const T>& value) {
        shared.push_back({value, &typeid(T)});
    }

    struct Shared {
        std::shared_ptr<const void> value;
        const std::type_info* type;
    };
    std::vector<Shared> shared;

protected:
    bool converts(std::string_view name) const { return convert_path && (name == "path" || name == "file"); }
};

struct FieldWriter : ByteWriter, FieldArchive, cereal::OutputArchive<FieldWriter> {
    FieldWriter() : OutputArchive(this) {}

    template <class T>
    void field_named(std::string_view name, const T& value) {
        text(name);
        if constexpr (std::is_same_v<T, std::string>) {
            if (converts(name)) return text(convert_path(value));
        }
        (*this)(value);
    }
    void end_struct(size_t /*size*/) { text(""); }
};

// Throws BadData.
struct FieldReader : ByteReader, FieldArchive, cereal::InputArchive<FieldReader> {
    explicit FieldReader(std::string_view bytes)
        : ByteReader{bytes}, InputArchive(this), memory_left_((16 << 20) + uint64_t{16} * bytes.size()) {}

    template <class T>
    void field_named(std::string_view name, T& value) {
        ByteReader ahead{rest};
        if (ahead.text() != name) return;
        rest = ahead.rest;
        (*this)(value);
        if constexpr (std::is_same_v<T, std::string>) {
            if (converts(name)) value = convert_path(value);
        }
    }
    void end_struct(size_t size) {
        if (!text().empty()) throw NewerData("there is an unknown field");
        spend(size);
    }

    // A few bytes can stand for a large struct, so what they may grow to has a limit.
    void spend(size_t size) {
        expect_data(size <= memory_left_, "there are too many things");
        memory_left_ -= size;
    }

private:
    uint64_t memory_left_;
};

// Numbers. The width of their type is no part of the bytes, so size_t is the same on every host.

template <class Number>
    requires std::is_integral_v<Number>
void save(FieldWriter& archive, const Number& number) {
    constexpr int size = sizeof number == 1 ? 1 : ByteWriter::steady;
    std::is_signed_v<Number> ? archive.signed_number(number, size) : archive.number(number, size);
}

template <class Number>
    requires std::is_integral_v<Number>
void load(FieldReader& archive, Number& number) {
    using Limits = std::numeric_limits<Number>;
    if constexpr (std::is_signed_v<Number>) {
        number = static_cast<Number>(archive.signed_number(Limits::min(), Limits::max()));
    } else {
        number = static_cast<Number>(archive.number(Limits::max()));
    }
}

// cereal breaks its own kinds of value down to numbers and these three.

template <class Pointer>
void save(FieldWriter& archive, const cereal::BinaryData<Pointer>& block) {
    archive.append({static_cast<const char*>(block.data), static_cast<size_t>(block.size)});
}

template <class Pointer>
void load(FieldReader& archive, cereal::BinaryData<Pointer>& block) {
    archive.take(block.size).copy(static_cast<char*>(block.data), block.size);
}

template <class Size>
void save(FieldWriter& archive, const cereal::SizeTag<Size>& length) {
    archive.number(length.size);
}

template <class Size>
void load(FieldReader& archive, cereal::SizeTag<Size>& length) {
    length.size = archive.count();
}

template <class Archive, class Value>
    requires std::is_base_of_v<FieldArchive, Archive>
void serialize(Archive& archive, cereal::NameValuePair<Value>& part) {
    archive(part.value);
}

// Lists, sets of bits and shared values.

template <class T>
void save(FieldWriter& archive, const std::vector<T>& list) {
    archive.number(list.size());
    if constexpr (std::is_integral_v<T>) {
        archive(cereal::binary_data(list.data(), list.size() * sizeof(T)));
    } else {
        for (const T& element : list) archive(element);
    }
}

template <class T>
void load(FieldReader& archive, std::vector<T>& list) {
    const size_t count = archive.count();
    list.clear();
    if constexpr (std::is_integral_v<T>) {
        list.resize(count);
        archive(cereal::binary_data(list.data(), count * sizeof(T)));
    } else {
        for (size_t i = 0; i < count; ++i) {
            archive.spend(sizeof(T));
            archive(list.emplace_back());
        }
    }
}

template <size_t size>
void save(FieldWriter& archive, const std::bitset<size>& bits) {
    archive.number(bits.count());
    for (size_t i = 0; i < size; ++i) {
        if (bits[i]) archive.number(i);
    }
}

template <size_t size>
void load(FieldReader& archive, std::bitset<size>& bits) {
    bits.reset();
    for (size_t left = archive.count(); left > 0; --left) bits.set(archive.index(size));
}

template <class T>
void save(FieldWriter& archive, const std::shared_ptr<const T>& pointer) {
    if (!pointer) return archive.number(0);
    const auto known =
        std::ranges::find(archive.shared, pointer.get(), [](auto& each) { return each.value.get(); });
    archive.number(known - archive.shared.begin() + 1);
    if (known != archive.shared.end()) return;
    archive.know(pointer);
    archive(*pointer);
}

template <class T>
void load(FieldReader& archive, std::shared_ptr<const T>& pointer) {
    const size_t number = archive.number(archive.shared.size() + 1);
    if (number == 0) return pointer.reset();
    if (number > archive.shared.size()) {
        const auto value = std::make_shared<T>();
        archive.know<T>(value);
        archive(*value);
    }
    const FieldArchive::Shared& known = archive.shared[number - 1];
    expect_data(*known.type == typeid(T), "a shared value is of the wrong kind");
    pointer = std::static_pointer_cast<const T>(known.value);
}

}  // namespace mote

CEREAL_SETUP_ARCHIVE_TRAITS(mote::FieldReader, mote::FieldWriter)
