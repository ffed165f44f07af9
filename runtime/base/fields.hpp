// Lists a struct's fields by name, once, for the serialisation library cereal:
//
//     MOTE_FIELDS(Point, x, y)
//
// It stops compiling when the struct gains a field that is not listed, so none can be forgotten. Saved
// states hold the names, so a field cannot be renamed or removed without a migration.
#pragma once

#include "runtime/base/field_archive.hpp"

#define MOTE_FIELDS(Type, ...)                        \
    template <class Archive>                          \
    void serialize(Archive& archive, Type& value) {   \
        [[maybe_unused]] auto& [__VA_ARGS__] = value; \
        MOTE_RESCAN(MOTE_EACH_FIELD(__VA_ARGS__))     \
        archive.end_struct(sizeof value);             \
    }

// A macro cannot call itself. So MOTE_EACH_FIELD leaves the call for the next field unexpanded, and
// MOTE_RESCAN makes the preprocessor scan the text again and again. There are enough scans for 64 fields.
#define MOTE_EACH_FIELD(field, ...)           \
    archive.field_named(#field, value.field); \
    __VA_OPT__(MOTE_NEXT_FIELD MOTE_PARENTHESES(__VA_ARGS__))
#define MOTE_NEXT_FIELD() MOTE_EACH_FIELD
#define MOTE_PARENTHESES ()
#define MOTE_RESCAN(...) MOTE_RESCAN_16(MOTE_RESCAN_16(MOTE_RESCAN_16(MOTE_RESCAN_16(__VA_ARGS__))))
#define MOTE_RESCAN_16(...) MOTE_RESCAN_4(MOTE_RESCAN_4(MOTE_RESCAN_4(MOTE_RESCAN_4(__VA_ARGS__))))
#define MOTE_RESCAN_4(...) MOTE_RESCAN_1(MOTE_RESCAN_1(MOTE_RESCAN_1(MOTE_RESCAN_1(__VA_ARGS__))))
#define MOTE_RESCAN_1(...) __VA_ARGS__
