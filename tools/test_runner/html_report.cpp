#include <pugixml.hpp>
#include <sstream>

#include "runtime/base/base64.hpp"
#include "runtime/media/png.hpp"
#include "runtime/platform/streams.hpp"
#include "tools/test_runner/reports.hpp"

namespace mote {
namespace {

constexpr const char* style = R"(
body { font: 16px/1.5 system-ui, sans-serif; margin: 2rem auto; max-width: 76rem; padding: 0 1rem;
       background: #111d35; color: #fff1e8; }
section { border-left: 4px solid #ff004d; background: #1d2b53; margin: 1.5rem 0; padding: .1rem 1rem; }
h2 { font-size: 1.1rem; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; max-height: 24rem; overflow: auto; color: #ffccaa; }
div { display: flex; gap: 1rem; }
figure { flex: 0 1 384px; margin: 0 0 1rem; }
figcaption, small { color: #c2c3c7; font-weight: normal; }
img { width: 100%; image-rendering: pixelated; }
li::marker { content: '✓ '; color: #00e436; }
)";

pugi::xml_node add(pugi::xml_node parent, const char* tag, const std::string& text = "") {
    const pugi::xml_node node = parent.append_child(tag);
    if (!text.empty()) node.text() = without_control_codes(text).c_str();
    return node;
}

void add_picture(pugi::xml_node row, const char* caption, const std::optional<Picture>& picture) {
    if (!picture) return;
    const pugi::xml_node figure = add(row, "figure");
    add(figure, "figcaption", caption);
    pugi::xml_node image = add(figure, "img");
    image.append_attribute("alt") = caption;
    image.append_attribute("src") = ("data:image/png;base64," + to_base64(encode_png(*picture))).c_str();
}

void add_failure(pugi::xml_node body, const TestResult& test) {
    const pugi::xml_node section = add(body, "section");
    add(add(section, "h2", test.name + " "), "small", test.file);
    add(section, "pre", test.explanation());
    if (test.mismatch) {
        const pugi::xml_node row = add(section, "div");
        add_picture(row, "Expected", test.mismatch->expected);
        add_picture(row, "Actual", test.mismatch->actual);
        add_picture(row, "Difference", test.mismatch->difference);
    } else if (test.last_screen) {
        add_picture(add(section, "div"), "The screen when it failed", *test.last_screen);
    }
    if (test.output.empty()) return;
    const pugi::xml_node details = add(section, "details");
    add(details, "summary", "Output");
    add(details, "pre", test.output);
}

}  // namespace

std::string html_report(const SuiteResults& results) {
    pugi::xml_document document;
    document.append_child(pugi::node_doctype).set_value("html");
    pugi::xml_node html = add(document, "html");
    html.append_attribute("lang") = "en";
    const pugi::xml_node head = add(html, "head");
    add(head, "meta").append_attribute("charset") = "utf-8";
    add(head, "title", "Mote tests");
    add(head, "style", style);

    const pugi::xml_node body = add(html, "body");
    add(body, "h1", summary(results));
    for (const TestResult& test : results.tests) {
        if (test.failure) add_failure(body, test);
    }
    const pugi::xml_node passes = add(body, "ul", " ");  // HTML does not know an element that closes itself.
    for (const TestResult& test : results.tests) {
        if (!test.failure) add(add(passes, "li", test.name + " "), "small", test.file);
    }

    std::ostringstream page;
    document.save(page, "", pugi::format_indent | pugi::format_no_declaration);
    return page.str();
}

}  // namespace mote
