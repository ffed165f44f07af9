#include <fmt/format.h>

#include "runtime/base/base64.hpp"
#include "runtime/cart/options.hpp"
#include "runtime/cart/sections.hpp"

namespace mote {
namespace {

constexpr size_t line_columns = 76;

}  // namespace

Sample read_sample(const Section& section) {
    const Options none(section, {});
    const std::vector<Line> lines = section.content();
    if (lines.empty()) section.opener.fail(section.written_name, "this sample has no data");

    std::string digits;
    for (const Line& line : lines) {
        const std::string_view text = trim(line.text);
        const size_t padding = digits.ends_with('=') ? 0 : count_base64_digits(text);
        if (const size_t stray = text.find_first_not_of('=', padding); stray != text.npos) {
            std::string_view rest = text.substr(stray);
            const std::string_view character = take_character(rest).text;
            line.fail(character, count_base64_digits(character) > 0
                                     ? "the base64 goes on after the = that ends it"
                                     : quote(character) + " is not base64");
        }
        digits += text;
    }
    const std::string bytes = from_base64(digits).value_or("");
    if (bytes.empty() || bytes.size() % 2 != 0)
        lines.back().fail(lines.back().text, "the sample is cut off: it ends within a 16-bit value");
    section.opener.check(section.written_name, limit::sample_length, bytes.size() / 2);

    Sample sample{.name = section.name};
    for (size_t i = 0; i < bytes.size(); i += 2)
        sample.pcm.push_back(
            static_cast<int16_t>(static_cast<uint8_t>(bytes[i]) | static_cast<uint8_t>(bytes[i + 1]) << 8));
    return sample;
}

std::string write_sample(const Sample& sample) {
    std::string bytes;
    for (const int16_t value : sample.pcm)
        bytes.append({static_cast<char>(value), static_cast<char>(value >> 8)});
    const std::string digits = to_base64(bytes);

    std::string text = fmt::format("== sample {} ==\n", sample.name);
    for (size_t i = 0; i < digits.size(); i += line_columns)
        text.append(digits, i, line_columns).append("\n");
    return text;
}

}  // namespace mote
