#include "runtime/cart/sections.hpp"
#include "tests/import/tiled_support.hpp"

using namespace mote;

namespace {

std::string with_objects(const std::string& objects, const std::string& attributes = "") {
    return tmx(csv_layer("1,0,0,0") + "<objectgroup name='o' " + attributes + ">" + objects +
               "</objectgroup>");
}

// A line for each object, without its mark.
std::string object_lines(const TiledFolder& here) {
    std::string lines;
    const Assets all = here.assets();
    for (MapObject object : all.objects.at(0).objects) {
        std::erase_if(object.properties, [](const auto& property) { return property.key == "x-tiled"; });
        lines += write_object(object) + "\n";
    }
    return lines;
}

}  // namespace

TEST_CASE("an object has the upright box around its shape") {
    const TiledFolder here;
    const std::string map = with_objects(
        "<object name='Big door' type='door' x='1.5' y='2' width='8' height='16'/>"
        "<object class='spot' x='3' y='4'><point/></object>"
        "<object x='20' y='20'><polygon points='0,0 -4,6 10,-2'/></object>"
        "<object x='20' y='20' width='8' height='4' rotation='90'/>"
        "<object width='10' height='10' rotation='36.869897645844'><ellipse/></object>"
        "<object gid='2147483650' x='8' y='16'/>",
        "offsetx='100'");
    CHECK(contains(here.import_map(map), "wrote 6 objects for the map m\n"));
    CHECK(object_lines(here) ==
          "class=door name=\"Big door\" x=101.5 y=2 w=8 h=16\nclass=spot x=103 y=4\n"
          "x=116 y=18 w=14 h=8\nx=116 y=20 w=4 h=8\nx=96 y=2 w=10 h=10\nx=108 y=8 w=8 h=8\n");
    here.import_map(replace_all(map, "name='T'", "name='T' objectalignment='top'"));
    CHECK(object_lines(here).ends_with("x=104 y=16 w=8 h=8\n"));
}

TEST_CASE("an object's properties come before its template's, and those before its tile's") {
    const TiledFolder here;
    const auto numbers = [](const std::string& names, const std::string& value) {
        std::string text = "<properties>";
        for (const char name : names)
            text.append("<property type='int' name='")
                .append(1, name)
                .append("' value='")
                .append(value)
                .append("'/>");
        return text + "</properties>";
    };
    here.write("art/set.tsx", "<tileset tilewidth='8' tileheight='8'><tile id='1' type='bat'>" +
                                  numbers("abc", "3") + "</tile></tileset>");
    here.write("art/bat.tx",
               "<template><tileset firstgid='5' source='set.tsx'/><object name='Bat' gid='6' width='16' "
               "height='16'>" +
                   numbers("ab", "2") + "</object></template>");
    here.import_map(
        with_objects("<object template='art/bat.tx' x='0' y='16'>" + numbers("a", "1") + "</object>"));
    CHECK(object_lines(here) == "class=bat name=Bat x=0 y=0 w=16 h=16 a=1 b=2 c=3\n");
}

TEST_CASE("properties keep their types in XML and JSON, and what a cart cannot hold gets a note") {
    const std::string xml = with_objects(
        "<object id='7'><properties><property name='Say'>hi\n\"you\"</property><property name='code' "
        "value='12'/>"
        "<property name='on' type='bool' value='false'/><property name='to' type='object' value='7'/>"
        "<property name='s' type='class'><properties><property name='hp' type='float' "
        "value='-0.1'/></properties></property>"
        "<property name='l' type='list'><item type='int' value='4'/></property>"
        "<property name='x' value='1'/><property name='big' type='int' value='40000'/></properties></object>"
        "<object id='8' x='40000'/>");
    const std::string json =
        R"({"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "width": 2, "height": 2,
        "layers": [{"type": "objectgroup", "objects": [{"id": 7, "properties": [
        {"name": "Say", "value": "hi\n\"you\""}, {"name": "code", "type": "string", "value": "12"},
        {"name": "on", "type": "bool", "value": false}, {"name": "to", "type": "object", "value": 7},
        {"name": "s", "type": "class", "value": {"hp": -0.1}}, {"name": "l", "type": "list", "value": [{"value": 4}]},
        {"name": "x", "value": "1"}, {"name": "big", "type": "int", "value": 40000}]}, {"id": 8, "x": 40000}]}]})";
    for (const std::string& text : {xml, json}) {
        const TiledFolder here;
        const std::string said = here.import_map(text);
        CHECK(contains(said, "left out the property 'x', first on object 7: every object has a field"));
        CHECK(contains(said, "left out the property 'big', first on object 7: the console's numbers"));
        CHECK(contains(said, "left out object 8"));
        CHECK(object_lines(here) ==
              R"(x=0 y=0 Say="hi\n\"you\"" code="12" id=7 l_1=4 on=false s_hp=-0.1 to=7)"
              "\n");
    }
}

TEST_CASE(
    "importing again replaces imported objects, and keeps those that were placed or copied in the cart") {
    const TiledFolder here;
    const std::string first = "<object id='1' x='1'/>", second = "<object id='2' x='2'/>";
    CHECK(contains(here.import_map(with_objects(first, "visible='0'")),
                   "left out the layer 'o', which is hidden"));
    CHECK(here.assets().objects.empty());
    here.import_map(with_objects(first + second));
    here.write("game.cart", *here.read("game.cart") + "-- mine\r\ny=0  x=7\r\nx=8 y=0 x-tiled=o:1\r\n");
    here.import_map(with_objects(second + "<object id='3' x='3'/><object id='4' x='4'/>", "visible='0'"));
    CHECK(object_lines(here) == "x=2 y=0\nx=3 y=0\nx=4 y=0\nx=7 y=0\nx=8 y=0\n");
    here.import_map(tmx(csv_layer("1,0,0,0")));
    CHECK(here.read("game.cart")->ends_with("== objects m ==\r\n-- mine\r\ny=0  x=7\r\nx=8 y=0\r\n"));
}

TEST_CASE("objects are placed from the map's corner, and layers lie over the map in Tiled's order") {
    const TiledFolder here;
    const std::string ground = csv_layer("1,0,0,0", "name='g' offsetx='-16'"),
                      top = csv_layer("2,0,0,0", "name='top'");
    here.import_map(tmx(ground + top));
    here.import_map(tmx(ground + csv_layer("0,1,0,0", "name='mid'") + top +
                        "<group offsety='3'><objectgroup><object x='1'/></objectgroup></group>"));
    CHECK(object_lines(here) == "x=17 y=3\n");
    std::string layers;
    for (const TileMap& map : here.assets().maps) layers += map.name + "/" + map.over + " ";
    CHECK(layers == "m/ m_mid/m m_top/m ");
    CHECK(here.cells("m_mid") == ". . . t_0 . . . . ");
}
