// States as users have kept them. If one of these fails, mend Mote and not the sample.
#include <fmt/format.h>

#include <set>

#include "runtime/base/hash.hpp"
#include "runtime/base/text.hpp"
#include "runtime/platform/files.hpp"
#include "runtime/session/run/state_files.hpp"
#include "tests/support/running_cart.hpp"

#include "runtime/script/lua.hpp"

using namespace mote;
using namespace mote::test;

namespace {

std::string frozen(const std::string& name) {
    return read_file(MOTE_SOURCE_DIR "/tests/frozen/state1/" + name);
}

// All that a saved state relies on in a compiled function, and in those inside it.
std::string listing_of(const Proto& function, std::set<int>& opcodes) {
    std::string text =
        fmt::format("function {} {} {}\n", function.numparams, function.is_vararg, function.maxstacksize);
    for (const Instruction instruction : std::span(function.code, function.sizecode)) {
        text += fmt::format("{:08x} ", instruction);
        opcodes.insert(GET_OPCODE(instruction));
    }
    for (const TValue& constant : std::span(function.k, function.sizek)) {
        const mote::Value value = value_of(&constant);
        text += value.is_string()
                    ? std::string(value.string())
                    : fmt::format("<{} {} {}>", value.type_name(), value.truthy(), value.number().raw);
    }
    for (const Upvaldesc& upvalue : std::span(function.upvalues, function.sizeupvalues))
        text += fmt::format("{} {} {},", getstr(upvalue.name), upvalue.instack, upvalue.idx);
    for (const LocVar& local : std::span(function.locvars, function.sizelocvars))
        text += fmt::format("{} {} {},", getstr(local.varname), local.startpc, local.endpc);
    for (const Proto* inner : std::span(function.p, function.sizep)) text += listing_of(*inner, opcodes);
    return text;
}

}  // namespace

TEST_CASE("a state of version 1, with every kind of call under way, plays on as it did") {
    RunningCart run("");
    load_state(run.console, read_state(unpack_state(frozen("busy.state"))));
    CHECK(run.console.frame() == 40);
    uint64_t seen = 0;
    while (run.console.frame() < 200) {
        const auto samples = std::as_bytes(run.step().console.samples());
        seen = hash_of({reinterpret_cast<const char*>(samples.data()), samples.size()}, seen);
        seen = hash_of({reinterpret_cast<const char*>(run.console.picture().data()), sizeof(Picture)}, seen);
    }
    CHECK(run.output + " " == replace_all(frozen("busy.out"), "\n", " "));
    CHECK(seen == 8541470525349131485U);
    for (const char* held : {"pause", "-", "down", "-", "x"}) run.step(4, held);
    CHECK(run.output.ends_with("chosen"));
}

TEST_CASE("the compiler gives the instructions that saved states count on") {
    Script script({}, 1 << 20);
    script.open({});
    const mote::Value chunk = std::get<mote::Value>(script.compile({frozen("syntax.lua")}));
    std::set<int> opcodes{OP_LOADKX, OP_EXTRAARG};  // These two need more code than a heap has room for.
    CHECK(hash_of(listing_of(*getproto(to_lua(&chunk)), opcodes)) == 17115066472405913775U);
    CHECK(opcodes.size() == NUM_OPCODES);
}
