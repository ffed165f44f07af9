// giflib unpacks the rows. They are asked for one by one, and not with DGifSlurp, so that the limits hold
// before any memory is taken.
#include "tools/import/gif_file.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "runtime/base/bytes.hpp"
#include "runtime/machine/geometry.hpp"

namespace mote {
namespace {

constexpr GraphicsControlBlock plain_frame{.TransparentColor = NO_TRANSPARENT_COLOR};

void expect_gif(bool is_sound) {
    expect_data(is_sound, "the picture is damaged or cut off");
}

int take_gif_bytes(GifFileType* gif, GifByteType* to, int count) {
    auto& rest = *static_cast<std::string_view*>(gif->UserData);
    const size_t taken = rest.copy(reinterpret_cast<char*>(to), count);
    rest.remove_prefix(taken);
    return static_cast<int>(taken);
}

// The rows of a frame, in the order in which they are stored.
std::vector<int> stored_rows(const GifImageDesc& image) {
    using Passes = std::vector<std::pair<int, int>>;
    std::vector<int> rows;
    for (const auto& [first, step] :
         image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}})
        for (int y = first; y < image.Height; y += step) rows.push_back(y);
    return rows;
}

class GifReader {
public:
    explicit GifReader(std::string_view bytes) : rest_(bytes) {
        int error = 0;
        gif_.reset(DGifOpen(&rest_, take_gif_bytes, &error));
        expect_gif(gif_ != nullptr);
    }

    Animation read() {
        for (GifRecordType record{}; record != TERMINATE_RECORD_TYPE;) {
            expect_gif(DGifGetRecordType(gif_.get(), &record) == GIF_OK);
            if (record == EXTENSION_RECORD_TYPE) read_extension();
            if (record == IMAGE_DESC_RECORD_TYPE) read_frame();
        }
        expect_gif(!animation_.frames.empty());
        return std::move(animation_);
    }

private:
    struct Closer {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };

    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr;
        expect_gif(DGifGetExtension(gif_.get(), &code, &block) == GIF_OK);
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
            DGifExtensionToGCB(block[0], block + 1, &control_);
        while (block != nullptr) expect_gif(DGifGetExtensionNext(gif_.get(), &block) == GIF_OK);
    }

    void read_frame() {
        expect_gif(DGifGetImageDesc(gif_.get()) == GIF_OK);
        const GifImageDesc& image = gif_->Image;
        expect_possible_frames(gif_->SWidth, gif_->SHeight, animation_.frames.size() + 1);
        expect_gif(image.Width > 0 && image.Height > 0);
        expect_within(limit::layer_pixels, pixels_ += static_cast<uint64_t>(image.Width) * image.Height);
        canvas_.resize(gif_->SWidth * gif_->SHeight);

        const Rect area = Rect::sized({image.Left, image.Top}, image.Width, image.Height) &
                          Rect{0, 0, gif_->SWidth, gif_->SHeight};
        TrueColourPicture picture{gif_->SWidth, gif_->SHeight, canvas_};
        draw_rows(image, area, picture);
        if (control_.DisposalMode != DISPOSE_PREVIOUS) canvas_ = picture.pixels;
        if (control_.DisposalMode == DISPOSE_BACKGROUND && !area.empty()) {
            for (int y = area.top; y < area.bottom; ++y)
                std::fill_n(&canvas_[y * picture.width + area.left], area.width(), 0);
        }
        // Browsers take a delay of less than 1/50 s for none, and wait 1/10 s.
        animation_.frames.push_back(
            {std::move(picture), control_.DelayTime < 2 ? 100 : 10 * control_.DelayTime});
        control_ = plain_frame;
    }

    void draw_rows(const GifImageDesc& image, Rect area, TrueColourPicture& picture) {
        const ColorMapObject* colours = image.ColorMap != nullptr ? image.ColorMap : gif_->SColorMap;
        expect_data(colours != nullptr, "the picture has no palette");
        std::vector<GifPixelType> line(image.Width);
        for (const int row : stored_rows(image)) {
            expect_gif(DGifGetLine(gif_.get(), line.data(), image.Width) == GIF_OK);
            for (Point at{area.left, image.Top + row}; area.contains(at); ++at.x) {
                const int index = line[at.x - image.Left];
                if (index == control_.TransparentColor) continue;
                const GifColorType rgb =
                    index < colours->ColorCount ? colours->Colors[index] : GifColorType{};
                picture.pixels[at.y * picture.width + at.x] =
                    0xff000000 | rgb.Red << 16 | rgb.Green << 8 | rgb.Blue;
            }
        }
    }

    std::string_view rest_;
    std::unique_ptr<GifFileType, Closer> gif_;
    GraphicsControlBlock control_ = plain_frame;  // For the next frame.
    std::vector<uint32_t> canvas_;                // What the next frame is drawn over.
    Animation animation_;
    uint64_t pixels_ = 0;
};

}  // namespace

bool is_gif(std::string_view bytes) {
    return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a");
}

Animation decode_gif(std::string_view bytes) {
    return GifReader(bytes).read();
}

}  // namespace mote
