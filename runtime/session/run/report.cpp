#include "runtime/session/run/report.hpp"

#include <nlohmann/json.hpp>

namespace mote {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array outcome_names = {"frame_limit", "ended",     "shut_down", "quit",
                                      "failed",      "bad_usage", "stuck"};
static_assert(outcome_names.size() == static_cast<size_t>(Outcome::stuck) + 1);

Json json_of(const Failure& failure) {
    Json traceback = Json::array();
    for (const auto& [place, function, locals] : failure.traceback) {
        Json call = {{"file", place.file}, {"line", place.line}, {"in", function}};
        for (const auto& [name, value] : locals) call["locals"][name] = value;
        traceback.push_back(call);
    }
    return {{"message", failure.message},
            {"file", failure.place.file},
            {"line", failure.place.line},
            {"source", failure.source_line},
            {"traceback", traceback}};
}

}  // namespace

Exit exit_for(Outcome outcome) {
    switch (outcome) {
        case Outcome::failed: return Exit::cart_failed;
        case Outcome::bad_usage: return Exit::bad_usage;
        case Outcome::stuck: return Exit::stuck;
        default: return Exit::success;
    }
}

std::string to_json(const Report& report) {
    const auto& [outcome, error] = report.ending;
    const Json json = {{"outcome", outcome_names[static_cast<size_t>(outcome)]},
                       {"exit_code", static_cast<int>(exit_for(outcome))},
                       {"frames", report.frames},
                       {"peak_cpu", report.peak_cpu.raw / double{FIX_ONE}},
                       {"peak_memory", report.peak_memory},
                       {"error", error ? json_of(*error) : Json()}};
    // A file's name need not be UTF-8.
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace mote
