// Importing a Tiled map into a cart that has sprites and maps already.
#include "tests/import/tiled_support.hpp"

using namespace mote;

namespace {

std::string chunk_at(int x, int y, const std::string& cells) {
    return "<chunk x='" + std::to_string(x) + "' y='" + std::to_string(y) + "' width='2' height='1'>" +
           cells + "</chunk>";
}

std::string infinite_map(const std::string& chunks) {
    return tmx(layer("<data encoding='csv'>" + chunks + "</data>"));
}

}  // namespace

TEST_CASE_FIXTURE(TiledFolder, "a tile never replaces a sprite that was drawn by hand") {
    write("game.cart", "mote cart 1\n== sprite hero ==\n8\n== sprite t_1 ==\n9\n");
    const std::string map = in_tileset(tmx(csv_layer("1,2,0,0")), named_tile(0, "hero"));
    CHECK(contains(import_map(map), "the name hero is taken, so the tile is hero_2"));
    CHECK(sprite("hero").frames.at(0) == bitmap_of({"8"}));
    CHECK(sprite("t_1").frames.at(0) == bitmap_of({"9"}));
    CHECK(cells("m") == "hero_2 t_1_2 . . ");
    CHECK(sprite("hero_2").tags == Tags{"hero"});

    const auto once = read("game.cart");
    import_map(map);
    CHECK(read("game.cart") == once);
}

TEST_CASE_FIXTURE(TiledFolder, "a picture that is imported over a tile is no longer the map's to replace") {
    import_map(tmx(csv_layer("1,0,0,0")));
    write("mine.png", encode_png(bitmap_of({"8"})));
    import("mine.png --name t_0");
    import("m.tmx");
    CHECK(sprite("t_0").frames.at(0) == bitmap_of({"8"}));
}

TEST_CASE_FIXTURE(TiledFolder, "maps share the tiles of one picture, and keep those of two apart") {
    const std::string map = tmx(csv_layer("1,0,0,0"));
    const auto plain = [](char colour) {
        return encode_png(bitmap_of(std::vector(8, std::string(8, colour))));
    };
    import_map(map, "one");
    write("art/tiles.png", plain('3'));
    import_map(map, "two");
    CHECK(names_of(assets().sprites) == Tags{"t_0"});

    write("snow/art/tiles.png", plain('7'));
    import_map(map, "snow/three");
    CHECK(cells("three") == "t_0_2 . . . ");
    CHECK(sprite("t_0").frames.at(0).pixels.at(0) == 3);

    // A picture that has been moved is still the same tileset.
    shell("rm art/tiles.png");
    write("new art.png", plain('4'));
    import_map(replace_all(map, "art/tiles.png", "new art.png"), "one");
    CHECK(cells("one") == "t_0 . . . ");
    CHECK(sprite("t_0").frames.at(0).pixels.at(0) == 4);
}

TEST_CASE_FIXTURE(TiledFolder, "a map with a tileset of its own takes no tag off another map's tiles") {
    import_map(in_tileset(tmx(csv_layer("1,0,0,0")), "<tile id='0' type='solid'/>"), "one");
    import_map(tmx(csv_layer("1,0,0,0")), "two");
    CHECK(sprite("t_0").tags == Tags{"solid"});
    CHECK(cells("two") == "t_0_2 . . . ");
}

TEST_CASE_FIXTURE(TiledFolder, "a layer never replaces a map that did not come from it") {
    const std::string two_layers = tmx(csv_layer("1,0,0,0") + csv_layer("2,0,0,0", "name='2'"));
    SUBCASE("drawn by hand") {
        write("game.cart", "mote cart 1\n== map m_2 ==\n...\n");
    }
    SUBCASE("from another file") {
        import_map(tmx(csv_layer("1,1,1,1")), "m_2");
    }
    const auto before = read("game.cart");
    CHECK(contains(import_map(two_layers), "the layer '2' would replace the map m_2"));
    CHECK(read("game.cart") == before);
}

TEST_CASE_FIXTURE(TiledFolder, "what is taken off a tile goes, and a tag that was given in the cart stays") {
    const std::string map = tmx(csv_layer("1,0,0,0"));
    import_map(in_tileset(map,
                          "<tile id='0' type='solid'><animation><frame tileid='0' duration='100'/>"
                          "<frame tileid='1' duration='100'/></animation></tile>"));
    write("game.cart", replace_all(read("game.cart").value(), "tags=solid", "tags=solid,mine"));
    import_map(map);
    CHECK(sprite("t_0").tags == Tags{"mine"});
    CHECK(sprite("t_0").ticks == 0);
}

TEST_CASE_FIXTURE(TiledFolder, "the cells of an infinite map stay where they are as it grows") {
    import_map(infinite_map(chunk_at(2, 1, "1,0")));
    CHECK(cells("m") == ". . . . . . t_0 . ");
    import_map(infinite_map(chunk_at(0, 0, "2,0") + chunk_at(2, 1, "1,0") + chunk_at(-2, 0, "0,0")));
    CHECK(cells("m") == "t_1 . . . . . t_0 . ");

    const std::string leftwards = infinite_map(chunk_at(-2, 0, "0,2") + chunk_at(0, 0, "1,0"));
    CHECK(contains(import_map(leftwards), "would move every cell"));
    CHECK(contains(import_map(leftwards, "wide"), "corner is at -2,0 in Tiled"));
    CHECK(cells("wide") == ". t_1 t_0 . ");
    import_map(infinite_map(chunk_at(0, 0, "1,0")), "wide");
    CHECK(cells("wide") == ". . t_0 . ");
}

TEST_CASE_FIXTURE(TiledFolder, "a map that version 0.1.0 imported is replaced in place") {
    shell("cp '" MOTE_SOURCE_DIR "/tests/frozen/tiled/'* .");
    Assets released = assets();
    released.maps.at(1).over = "cave";  // That version had no layers.
    const std::string map = read("cave.tmx").value();
    SUBCASE("as it was") {
        import("cave.tmx");
        CHECK(assets() == released);
    }
    SUBCASE("with a new picture, a tag less and a chunk more") {
        write("tiles.png", encode_png(bitmap_of(std::vector(8, std::string(16, '3')))));
        import_map(replace_all(replace_all(map, "solid", ""), "</data>", chunk_at(0, 0, "0,0") + "</data>"),
                   "cave");
        CHECK(names_of(assets().sprites) == names_of(released.sprites));
        CHECK(assets().maps == released.maps);
        CHECK(sprite("wall").frames.at(0).pixels.at(0) == 3);
        CHECK(sprite("wall").tags.empty());
    }
}

TEST_CASE_FIXTURE(TiledFolder, "an unmarked map keeps its corner when its first chunk has been erased") {
    write("game.cart", "mote cart 1\n== sprite t_0 ==\n1\n== map m T=t_0 ==\nT................T\n");
    import_map(infinite_map(chunk_at(32, 0, "0,1")));
    CHECK(assets().maps.at(0).width == 18);
    CHECK(assets().maps.at(0).cells.at(17) == 0);
}

TEST_CASE_FIXTURE(TiledFolder, "a map that is far from Tiled's corner starts at its own") {
    CHECK(contains(import_map(infinite_map(chunk_at(9000, 4, "1,0"))), "corner is at 9000,4"));
    CHECK(cells("m") == "t_0 . ");
}

TEST_CASE_FIXTURE(TiledFolder, "the map of a layer that has gone stays, but is no longer a layer") {
    import_map(tmx(csv_layer("1,0,0,0") + csv_layer("2,0,0,0", "name='top'")));
    import_map(tmx(csv_layer("1,0,0,0") + csv_layer("2,0,0,0", "name='front'")));
    const Assets all = assets();
    CHECK(find_named(all.maps, "m_front")->over == "m");
    CHECK(find_named(all.maps, "m_top")->over == "");
    CHECK(cells("m_top") == cells("m_front"));
}
