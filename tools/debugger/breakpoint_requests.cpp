// The part of Adapter that sets breakpoints.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/text.hpp"
#include "tools/debugger/adapter.hpp"
#include "tools/debugger/memory_reference.hpp"

namespace mote {
namespace {

using Json = Adapter::Json;

// Returns what is wrong with the request, if anything is.
std::optional<std::string> read_options(const Json& request, Breakpoint& breakpoint) {
    const auto text = [&](const char* name) {
        return request.contains(name) && !request[name].is_null() ? request[name].get<std::string>() : "";
    };
    breakpoint.condition = trim(text("condition"));
    breakpoint.log_message = text("logMessage");
    const auto rule = HitRule::parse(text("hitCondition"));
    if (!rule) return "a hit count is a number, perhaps after one of ==, >, >=, <, <= and %";
    breakpoint.hit_rule = *rule;
    return std::nullopt;
}

Json verdict(int id, const std::optional<std::string>& mistake) {
    Json result{{"id", id}, {"verified", !mistake}};
    if (mistake) result.update({{"message", *mistake}, {"reason", "failed"}});
    return result;
}

}  // namespace

std::string Adapter::file_of(const Json& source) const {
    const int reference = source.value("sourceReference", 0);
    if (reference > 0 && reference <= std::ssize(unopened_files_)) return unopened_files_[reference - 1];
    return file_id(source.at("path").get<std::string>());
}

Json Adapter::set_breakpoints(const Json& arguments) {
    const std::string file = file_of(arguments.at("source"));
    const std::set<int> lines = stopping_lines(file);
    Json requests = arguments.value("breakpoints", Json::array());
    if (!arguments.contains("breakpoints")) {
        for (const Json& line : arguments.value("lines", Json::array())) requests.push_back({{"line", line}});
    }

    std::vector<LineBreakpoint> breakpoints;
    Json results = Json::array();
    for (const Json& request : requests) {
        LineBreakpoint breakpoint{
            {++breakpoints_made_},
            static_cast<int>(std::clamp<int64_t>(request.at("line").get<int64_t>(), 0, INT32_MAX - 1)) + 1 -
                first_line_};
        auto mistake = read_options(request, breakpoint);
        if (const auto next = lines.lower_bound(breakpoint.line); next != lines.end()) {
            breakpoint.line = *next;
        } else if (!lines.empty()) {
            mistake = "there is no code from this line on";
        }
        if (lower_case(file).ends_with(".test.lua") &&
            (!breakpoint.condition.empty() || breakpoint.log_message.find('{') != std::string::npos))
            mistake = "an expression cannot be evaluated in a test's own code";
        // An editor sends all of a file's breakpoints when any changes. The others go on counting.
        for (const LineBreakpoint& old : debugger.breakpoints_in(file)) {
            if (old.line == breakpoint.line && old.condition == breakpoint.condition)
                breakpoint.hits = old.hits;
        }
        results.push_back(verdict(breakpoint.id, mistake));
        results.back()["line"] = breakpoint.line - 1 + first_line_;
        if (!mistake) breakpoints.push_back(std::move(breakpoint));
    }
    debugger.set_breakpoints(file, std::move(breakpoints));
    return {{"breakpoints", results}};
}

Json Adapter::breakpoint_locations(const Json& arguments) {
    const auto first = arguments.at("line").get<int64_t>();
    Json locations = Json::array();
    for (const int line : stopping_lines(file_of(arguments.at("source")))) {
        const int shown = line - 1 + first_line_;
        if (shown >= first && shown <= arguments.value("endLine", first))
            locations.push_back({{"line", shown}});
    }
    return {{"breakpoints", locations}};
}

Json Adapter::set_exception_breakpoints(const Json& arguments) {
    const auto filters = arguments.at("filters").get<std::vector<std::string>>();
    debugger.stops_on_error = std::ranges::count(filters, "error") > 0;
    debugger.stops_on_error_in_coroutine = std::ranges::count(filters, "coroutine") > 0;
    return Json::object();
}

Json Adapter::data_breakpoint_info(const Json& arguments) {
    const auto name = arguments.at("name").get<std::string>();
    std::optional<DataBreakpoint> watch;
    if (arguments.value("asAddress", false)) {
        const int64_t address = address_in(name), size = arguments.value("bytes", int64_t{1});
        if (size > 0 && size <= memory_size - address)
            watch = {{},
                     fmt::format("the memory from {:#06x}", address),
                     DataWatch::of_memory(static_cast<int>(address), static_cast<int>(size))};
    } else {
        stop();
        const int reference = arguments.value("variablesReference", 0);
        watch = reference != 0 ? tree_.watch_child(reference, name)
                               : tree_.watch_expression(std::string(trim(name)), call_in(arguments));
    }
    if (!watch) return {{"dataId", nullptr}, {"description", quote(name) + " cannot be watched"}};
    watches_.push_back(*watch);
    return {{"dataId", std::to_string(watches_.size() - 1)},
            {"description", watch->name},
            {"accessTypes", {"write"}},
            {"canPersist", false}};
}

Json Adapter::set_data_breakpoints(const Json& arguments) {
    std::vector<DataBreakpoint> breakpoints;
    Json results = Json::array();
    for (const Json& request : arguments.at("breakpoints")) {
        const size_t index = parse_count(request.at("dataId").get<std::string>()).value_or(INT32_MAX);
        DataBreakpoint breakpoint = index < watches_.size() ? watches_[index] : DataBreakpoint();
        breakpoint.id = ++breakpoints_made_;
        auto mistake = read_options(request, breakpoint);
        if (index >= watches_.size()) mistake = "this variable was of another run";
        if (request.value("accessType", "write") == "read") mistake = "only a change can be watched for";
        results.push_back(verdict(breakpoint.id, mistake));
        if (!mistake) breakpoints.push_back(std::move(breakpoint));
    }
    debugger.data_breakpoints = std::move(breakpoints);
    return {{"breakpoints", results}};
}

}  // namespace mote
