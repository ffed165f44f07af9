// Lists a struct's fields by name, once, for the serialisation library cereal:
//
//     MOTE_FIELDS(Point, x, y)
//
// It stops compiling when the struct gains a field that is not listed, so none can be forgotten.
#pragma once

#include <cereal/cereal.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#define MOTE_FIELDS(Type, ...)                        \
    template <class Archive>                          \
    void serialize(Archive& archive, Type& value) {   \
        [[maybe_unused]] auto& [__VA_ARGS__] = value; \
        MOTE_RESCAN(MOTE_EACH_FIELD(__VA_ARGS__))     \
    }

// A macro cannot call itself. So MOTE_EACH_FIELD leaves the call for the next field unexpanded, and
// MOTE_RESCAN makes the preprocessor scan the text again and again. There are enough scans for 64 fields.
#define MOTE_EACH_FIELD(field, ...)                 \
    archive(cereal::make_nvp(#field, value.field)); \
    __VA_OPT__(MOTE_NEXT_FIELD MOTE_PARENTHESES(__VA_ARGS__))
#define MOTE_NEXT_FIELD() MOTE_EACH_FIELD
#define MOTE_PARENTHESES ()
#define MOTE_RESCAN(...) MOTE_RESCAN_16(MOTE_RESCAN_16(MOTE_RESCAN_16(MOTE_RESCAN_16(__VA_ARGS__))))
#define MOTE_RESCAN_16(...) MOTE_RESCAN_4(MOTE_RESCAN_4(MOTE_RESCAN_4(MOTE_RESCAN_4(__VA_ARGS__))))
#define MOTE_RESCAN_4(...) MOTE_RESCAN_1(MOTE_RESCAN_1(MOTE_RESCAN_1(MOTE_RESCAN_1(__VA_ARGS__))))
#define MOTE_RESCAN_1(...) __VA_ARGS__
