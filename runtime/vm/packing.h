// How a Lua value is packed into 64 bits, so that copying or comparing one takes a single operation.
//
// The lowest byte is Lua's tag. A number lies in the upper half, and a boolean or an address in all that is
// above the tag. So nil is 0, false is 1, and two values are the same value exactly if their bits are equal,
// long strings aside. Lua's lobject.h and runtime/script/value.hpp both read values through these functions.
#pragma once

#include <stdint.h>

// No system gives a program addresses that need more than 56 bits.
enum { MOTE_ADDRESS_SHIFT = sizeof(void*) == 4 ? 32 : 8 };

static inline int mote_tag_in(uint64_t bits) {
    return (uint8_t)bits;
}

static inline int32_t mote_number_in(uint64_t bits) {
    return (int32_t)(bits >> 32);
}

static inline void* mote_address_in(uint64_t bits) {
    return (void*)(uintptr_t)(bits >> MOTE_ADDRESS_SHIFT);  // NOLINT(performance-no-int-to-ptr)
}

static inline uint64_t mote_pack_number(int32_t number, int tag) {
    return (uint64_t)(uint32_t)number << 32 | (uint64_t)tag;
}

static inline uint64_t mote_pack_address(const void* address, int tag) {
    return (uint64_t)(uintptr_t)address << MOTE_ADDRESS_SHIFT | (uint64_t)tag;
}
