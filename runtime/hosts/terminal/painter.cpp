#include "runtime/hosts/terminal/painter.hpp"

#include <fmt/format.h>

#include <utility>

namespace mote {
namespace {

// The longest hint that fits the terminal's width.
std::string hint_for(Point size) {
    const std::string wanted = fmt::format("{}x{}", screen_side, screen_side / 2);
    const std::string hints[] = {
        fmt::format("Zoom out for the full picture: it needs {}, and has {}x{}", wanted, size.x, size.y),
        "Zoom out to " + wanted,
    };
    for (const std::string& hint : hints)
        if (std::ssize(hint) <= size.x) return hint;
    return "";
}

}  // namespace

std::string Painter::paint(const Picture& picture, const Layout& layout) {
    if (layout == layout_ && picture == picture_) return "";
    if (layout != layout_) start_afresh(layout);

    const int side = layout.side;
    std::vector<uint32_t> dots = resample(picture, side);
    if (depth_ == ColourDepth::indexed) std::ranges::transform(dots, dots.begin(), colour_index);
    for (int row = 0; row < side / 2; ++row) {
        for (int column = 0; column < side; ++column) {
            const int upper = 2 * row * side + column;
            const int lower = upper + side;
            if (dots[upper] != dots_[upper] || dots[lower] != dots_[lower])
                paint_cell(layout.corner + Point{column, row}, dots[upper], dots[lower]);
        }
    }
    dots_ = std::move(dots);
    picture_ = picture;
    return bytes_.empty() ? "" : "\x1b[?2026h" + std::exchange(bytes_, {}) + "\x1b[?2026l";
}

void Painter::start_afresh(const Layout& layout) {
    layout_ = layout;
    dots_.assign(layout.side * layout.side, unknown);
    cursor_.reset();
    ink_ = paper_ = unknown;
    bytes_ = "\x1b[0m\x1b[2J";
    if (!layout.is_shrunk()) return;
    const std::string hint = hint_for(layout.size);
    bytes_ += fmt::format("\x1b[{};{}H{}", layout.size.y, (layout.size.x - std::ssize(hint)) / 2 + 1, hint);
}

void Painter::paint_cell(Point cell, uint32_t upper, uint32_t lower) {
    if (!cursor_ || cursor_->y != cell.y || cursor_->x > cell.x) {
        bytes_ += fmt::format("\x1b[{};{}H", cell.y + 1, cell.x + 1);
    } else if (cursor_->x < cell.x) {
        bytes_ += fmt::format("\x1b[{}C", cell.x - cursor_->x);
    }
    // A cell of one colour is a space. That is shorter, needs no foreground colour, and leaves no seam in a
    // font whose block is too small.
    set_colours(upper == lower ? ink_ : upper, lower);
    bytes_ += upper == lower ? " " : "▀";
    cursor_ = cell + Point{1, 0};
}

void Painter::set_colours(uint32_t ink, uint32_t paper) {
    if (ink == ink_ && paper == paper_) return;
    bytes_ += "\x1b[";
    const auto add = [&](int target, uint32_t colour) {
        if (depth_ == ColourDepth::indexed) {
            bytes_ += fmt::format("{};5;{};", target, colour);
        } else {
            bytes_ += fmt::format("{};2;{};{};{};", target, colour >> 16, colour >> 8 & 0xff, colour & 0xff);
        }
    };
    if (std::exchange(ink_, ink) != ink) add(38, ink);
    if (std::exchange(paper_, paper) != paper) add(48, paper);
    bytes_.back() = 'm';
}

}  // namespace mote
