#include <doctest/doctest.h>
#include <gif_lib.h>
#include <stb_image.h>

#include <filesystem>
#include <random>

#include "runtime/media/gif.hpp"
#include "runtime/media/png.hpp"
#include "runtime/media/wav.hpp"
#include "runtime/platform/files.hpp"
#include "tests/support/workspace.hpp"

using namespace mote;

TEST_CASE("an output file replaces the old one only when it is committed") {
    const Workspace here;
    const std::string path = here.write("save", "old");
    OutputFile(path).write("half");
    CHECK(here.read("save") == "old");
    write_file(path, "new");
    CHECK(here.read("save") == "new");
    CHECK(std::distance(std::filesystem::directory_iterator(here.path("")), {}) == 1);
}

TEST_CASE("a screenshot has the palette's colours at a whole scale") {
    Picture picture{};
    picture[1] = 8;
    picture.back() = 31;
    const std::string png = encode_png(picture, 2);
    int width = 0;
    int height = 0;
    stbi_uc* rgb = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                                         static_cast<int>(png.size()), &width, &height, nullptr, 3);
    REQUIRE(width == 256);
    REQUIRE(height == 256);
    const auto colour = [&](int x, int y) {
        const stbi_uc* pixel = rgb + 3 * (y * width + x);
        return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    };
    CHECK(colour(1, 1) == 0);
    CHECK(colour(3, 1) == 0xff004d);
    CHECK(colour(254, 254) == 0xff9d81);
    stbi_image_free(rgb);
}

TEST_CASE("a WAV file's header gives its format and length") {
    const Workspace here;
    EncodedFile<WavWriter> wav(here.path("a.wav"));
    wav.add(std::vector<int16_t>{1, -2});
    wav.commit();
    using namespace std::string_literals;
    CHECK(
        here.read("a.wav") ==
        "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x22\x56\0\0\x44\xac\0\0\x02\0\x10\0data\x04\0\0\0\x01\0\xfe\xff"s);
}

TEST_CASE("a GIF loops, lasts as long as the run, and holds only what changed") {
    const Workspace here;
    EncodedFile<GifWriter> writer(here.path("a.gif"), 2);
    Picture picture{};
    for (int frame = 0; frame < 120; ++frame) {
        if (frame < 60) picture[5 * 128 + 7] = static_cast<uint8_t>(frame % 32);
        writer.add(picture);
    }
    writer.commit();
    CHECK(contains(*here.read("a.gif"), "NETSCAPE2.0"));

    GifFileType* gif = DGifOpenFileName(here.path("a.gif").c_str(), nullptr);
    REQUIRE(DGifSlurp(gif) == GIF_OK);
    int total = 0;
    for (int i = 0; i < gif->ImageCount; ++i) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, i, &control);
        CHECK(control.DelayTime >= 3);
        total += control.DelayTime;
    }
    CHECK(total == 200);
    CHECK(gif->ImageCount == 31);
    const SavedImage& last = gif->SavedImages[gif->ImageCount - 1];
    CHECK(last.ImageDesc.Left == 14);
    CHECK(last.ImageDesc.Width == 2);
    CHECK(last.RasterBits[0] == 59 % 32);
    DGifCloseFile(gif, nullptr);
}

TEST_CASE("property: any picture or sound survives being written as a golden and read") {
    const Workspace here;
    std::mt19937 dice(1);
    for (int round = 0; round < 8; ++round) {
        Picture picture;
        for (uint8_t& colour : picture) colour = dice() % (4 * round + 4);
        CHECK((decode_png(encode_png(picture)) == picture));

        std::vector<int16_t> samples(round * (dice() % 999));
        for (int16_t& sample : samples) sample = static_cast<int16_t>(dice());
        EncodedFile<WavWriter> wav(here.path("sound.wav"));
        wav.add(samples);
        wav.commit();
        CHECK((decode_wav(here.read("sound.wav").value()) == samples));
    }
}
