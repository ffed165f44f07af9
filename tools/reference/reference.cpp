#include "tools/reference/reference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/api.hpp"
#include "runtime/base/text.hpp"
#include "runtime/cart/p8scii.hpp"
#include "tools/test_runner/test_run.hpp"

namespace mote {
namespace {

constexpr std::string_view introduction = R"(# The API

<!-- Made from the declarations in api/ by: mote api --markdown > docs/reference/api.md -->

`mote api NAME` shows one call or topic of this page. Arguments in brackets may be left out. **Mote** marks what
a PICO-8 cart does not have. For a first game, see [the tutorial](../guide/tutorial.md); for sprites, maps and sounds,
[the cart format](cart-format.md); and for what each call costs, [compatibility](compatibility.md).

)";

constexpr std::string_view test_notes = R"(
Files named `*.test.lua` have these, for `mote test`, along with the calls for tables, strings, maths and
coroutines. A frame is 1/60 s.
)";

void add_forms(std::span<const Builtin> builtins, Dialect dialect, std::vector<Form>& forms) {
    for (const Builtin& builtin : builtins) {
        if (builtin.doc.empty()) continue;
        const Form form{to_utf8(builtin.name), std::string(builtin.signature), std::string(builtin.doc),
                        builtin.number, dialect == Dialect::mote};
        const auto namesake = std::find_if(forms.rbegin(), forms.rend(),
                                           [&](const Form& other) { return other.name == form.name; });
        forms.insert(namesake == forms.rend() ? forms.end() : namesake.base(), form);
    }
}

std::string anchor_of(const std::string& title) {
    return replace_all(replace_all(lower_case(title), "'", ""), " ", "-");
}

// Neighbours with the same description share a row.
std::string table_of(std::span<const Form> forms) {
    std::string text = "\n| Name | Meaning |\n|---|---|\n";
    std::vector<std::string> names;
    for (size_t i = 0; i < forms.size(); ++i) {
        names.push_back(fmt::format("`{}`", forms[i].heading()));
        if (i + 1 < forms.size() && forms[i + 1].doc == forms[i].doc) continue;
        text += fmt::format("| {} | {}{} |\n", fmt::join(names, ", "),
                            forms[i].is_mote_only ? "**Mote.** " : "", replace_all(forms[i].doc, "|", "\\|"));
        names.clear();
    }
    return text;
}

}  // namespace

std::vector<Topic> topics() {
    std::vector<Topic> console, language;
    for (const Family& family : families()) {
        const bool is_language =
            !family.needs_console || std::ranges::count(language, family.title, &Topic::title) > 0;
        std::vector<Topic>& part = is_language ? language : console;
        auto topic = std::ranges::find(part, family.title, &Topic::title);
        if (topic == part.end()) topic = part.insert(topic, Topic{std::string(family.title)});
        topic->notes += family.notes;
        add_forms(family.builtins, family.dialect, topic->forms);
    }
    Topic tests{"Tests", std::string(test_notes)};
    for (const auto builtins : {test_builtins(), game_builtins()})
        add_forms(builtins, Dialect::pico8, tests.forms);

    console.insert(console.end(), language.begin(), language.end());
    console.push_back(tests);
    return console;
}

std::string markdown_reference() {
    std::string contents, body;
    for (const Topic& topic : topics()) {
        contents += fmt::format("- [{}](#{})\n", topic.title, anchor_of(topic.title));
        body += fmt::format("\n## {}\n{}{}", topic.title, topic.notes,
                            topic.forms.empty() ? "" : table_of(topic.forms));
    }
    return std::string(introduction) + contents + body;
}

}  // namespace mote
