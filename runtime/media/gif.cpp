#include "runtime/media/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/machine/geometry.hpp"

namespace mote {
namespace {

constexpr int longest_picture = 600 * frames_per_second;  // A delay must fit in 16 bits of 1/100 s.

int append_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
}

// The rectangle in which two pictures differ. It is at least one pixel, since a GIF's frame cannot be empty.
Rect changed_part(const Picture& before, const Picture& after) {
    Rect box{screen_side, screen_side, 0, 0};
    for (int y = 0; y < screen_side; ++y) {
        for (int x = 0; x < screen_side; ++x) {
            if (before[y * screen_side + x] == after[y * screen_side + x]) continue;
            box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1), y + 1};
        }
    }
    return box.empty() ? Rect{0, 0, 1, 1} : box;
}

int64_t hundredths(int64_t frames) {
    return (100 * frames + frames_per_second / 2) / frames_per_second;
}

}  // namespace

GifWriter::GifWriter(ByteSink& file, int scale)
    : file_(file), scale_(scale), gif_(EGifOpen(&encoded_, append_bytes, nullptr)) {
    if (gif_ == nullptr) throw std::bad_alloc();
    std::vector<GifColorType> colours;
    colours.reserve(palette.size());
    for (const uint32_t rgb : palette) {
        colours.push_back({GifByteType(rgb >> 16), GifByteType(rgb >> 8), GifByteType(rgb)});
    }
    const ColorMapObject map{.ColorCount = palette.size(), .BitsPerPixel = 5, .Colors = colours.data()};
    EGifSetGifVersion(gif_, true);
    EGifPutScreenDesc(gif_, screen_side * scale, screen_side * scale, 8, 0, &map);

    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr GifByteType loop_for_ever[] = {1, 0, 0};
    EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif_, application.size(), application.data());
    EGifPutExtensionBlock(gif_, sizeof loop_for_ever, loop_for_ever);
    EGifPutExtensionTrailer(gif_);
}

GifWriter::~GifWriter() {
    if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
}

void GifWriter::add(const Picture& picture, int frames) {
    const int64_t waited = frames_ - waiting_since_;
    if (waited >= 2 && (picture != waiting_ || waited >= longest_picture)) write_waiting_picture();
    if (frames_ == waiting_since_) waiting_ = picture;
    frames_ += frames;
}

void GifWriter::write_waiting_picture() {
    const auto delay = std::max<int64_t>(2, hundredths(frames_) - hundredths(waiting_since_));
    const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                       .DelayTime = static_cast<int>(delay),
                                       .TransparentColor = NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, static_cast<int>(EGifGCBToExtension(&control, extension)),
                     extension);

    const Rect box = written_ ? changed_part(*written_, waiting_) : Rect{0, 0, screen_side, screen_side};
    EGifPutImageDesc(gif_, box.left * scale_, box.top * scale_, box.width() * scale_, box.height() * scale_,
                     false, nullptr);
    std::vector<GifPixelType> row(box.width() * scale_);
    for (int y = box.top; y < box.bottom; ++y) {
        for (int x = 0; x < box.width(); ++x)
            std::fill_n(&row[x * scale_], scale_, waiting_[y * screen_side + box.left + x]);
        for (int copy = 0; copy < scale_; ++copy) EGifPutLine(gif_, row.data(), static_cast<int>(row.size()));
    }
    written_ = waiting_;
    waiting_since_ = frames_;
    flush();
}

void GifWriter::flush() {
    file_.write(encoded_);
    encoded_.clear();
}

void GifWriter::finish() {
    write_waiting_picture();
    EGifCloseFile(std::exchange(gif_, nullptr), nullptr);
    flush();
}

}  // namespace mote
