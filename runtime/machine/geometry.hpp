// Points and rectangles in whole pixels.
#pragma once

#include <algorithm>

namespace mote {

struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

// The right and bottom edges are exclusive.
struct Rect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    // A negative size is kept, so that it can be told from a mirrored rectangle.
    static constexpr Rect sized(Point corner, int width, int height) {
        return {corner.x, corner.y, corner.x + width, corner.y + height};
    }
    // The rectangle that includes two opposite corners, given in any order.
    static constexpr Rect spanning(Point a, Point b) {
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + 1, std::max(a.y, b.y) + 1};
    }

    constexpr Point corner() const { return {left, top}; }
    constexpr int width() const { return right - left; }
    constexpr int height() const { return bottom - top; }
    constexpr bool empty() const { return right <= left || bottom <= top; }
    constexpr int area() const { return empty() ? 0 : width() * height(); }
    constexpr bool contains(Point p) const {
        return p.x >= left && p.x < right && p.y >= top && p.y < bottom;
    }

    friend constexpr bool operator==(Rect, Rect) = default;
    friend constexpr Rect operator-(Rect r, Point p) {
        return {r.left - p.x, r.top - p.y, r.right - p.x, r.bottom - p.y};
    }
    // The part that two rectangles share.
    friend constexpr Rect operator&(Rect a, Rect b) {
        return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
                std::min(a.bottom, b.bottom)};
    }
};

}  // namespace mote
