// The objects section, layers, and frames of unequal length.
#include "runtime/cart/cart_hash.hpp"
#include "runtime/cart/mote_format.hpp"
#include "runtime/cart/sections.hpp"
#include "tests/cart/support.hpp"

using namespace mote;

namespace {

// The objects start on line 5.
std::string with_objects(const std::string& lines) {
    return "== map m ==\n.\n== objects m ==\n" + lines;
}

std::vector<MapObject> objects_in(const std::string& lines) {
    return load_sections(with_objects(lines)).assets.objects.at(0).objects;
}

std::string revised_objects(const std::string& lines, const std::vector<MapObject>& objects) {
    const Document document("a", "mote cart 1\n" + with_objects(lines));
    const std::string text = revise_objects(*document.find("objects", "m"), {"m", objects});
    return text.substr(std::min(text.size(), text.find('\n') + 1));
}

MapObject any_object(Dice& dice) {
    const auto text = [&] { return dice.text(dice.below(4), "a1 \"\\\n.-=X"); };
    MapObject object{text(), text(), Fixed{dice.below(3) * 21845}, Fixed::whole(-dice.below(2)),
                     Fixed::whole(dice.below(2))};
    for (const char* key : {"to", "Name", "two words", "", "x-mark"}) {
        if (dice.below(3) > 0) continue;
        MapObject::Property property{.key = key, .text = dice.below(4) == 0 ? "true" : text()};
        if (!is_extension(key) && dice.below(2) == 0)
            property = {key, static_cast<MapObject::Property::Type>(dice.below(2)),
                        Fixed::whole(dice.below(2))};
        object.properties.insert(
            object.properties.begin() + dice.below(static_cast<int>(object.properties.size()) + 1), property);
    }
    return object;
}

}  // namespace

TEST_CASE("an object's values are numbers, booleans or texts") {
    const std::string line =
        R"(class=door name="Back door" x=-8 y=0.25 h=16 to=cave n=2 id="007" on=true "Name"=a-1 empty="")";
    const MapObject door = objects_in(line).at(0);
    CHECK(door.name == "Back door");
    CHECK(door.y == Fixed{0x4000});
    using enum MapObject::Property::Type;
    CHECK(door.properties == std::vector<MapObject::Property>{{"to", text, {}, "cave"},
                                                              {"n", number, Fixed::whole(2)},
                                                              {"id", text, {}, "007"},
                                                              {"on", boolean, Fixed::whole(1)},
                                                              {"Name", text, {}, "a-1"},
                                                              {"empty", text}});
    CHECK(write_object(door) == line);
}

TEST_CASE("pasted objects are read as they look, except in quotes") {
    CHECK(objects_in("\tX=1\u00a0Y=2\u200b on=TRUE \r\n-- note\r\n") == objects_in("x=1 y=2 on=true"));
    CHECK(objects_in("x=1\u00a0y=2 say=\"\\\"\u00a0⬅️\"").at(0).properties.at(0).text == "\"\u00a0⬅️");
}

TEST_CASE("a mistake in an object, a layer or a list of ticks has its place and cause") {
    const std::pair<std::string, std::string> mistakes[] = {
        {with_objects("class=a"), "a:5:1: an object needs a place"},
        {with_objects("x=1 y=2 to=deep cave"), "a:5:17: expected key=value, not 'cave'"},
        {with_objects("x = 1 y=2"), "a:5:1: expected key=value"},
        {with_objects("x=1,5 y=2"), "a:5:3: x must be a number"},
        {with_objects("x=1 y=2 score=40000"), "a:5:15: a number is from -32768"},
        {with_objects("x=1 y=2 to=\"cave"), "a:5:12: this text has no closing quote"},
        {with_objects("x=1 y=2 to=“cave”"), "a:5:12: a text goes in plain double quotes"},
        {with_objects("x=1 y=2 to=\"c:\\games\""), "a:5:15: a \\ in a text"},
        {with_objects("x=1 y=2 X=3"), "a:5:9: 'x' is given twice"},
        {"== map cave ==\n.\n== objects cav ==\n", "a:4:12: unknown map 'cav'; did you mean 'cave'?"},
        {"== map a over=b ==\n.\n", "a:2:15: unknown map 'b'"},
        {"== map a over=a ==\n.\n", "a:2:15: 'a' is a layer itself"},
        {"== sprite a ticks=1,2 ==\n1 2 3\n", "a:2:19: ticks has 2 numbers, but the sprite has 3 frames"},
        {"== sprite a ticks=1,0 ==\n1 2\n", "a:2:21: ticks must be a whole number from 1"},
    };
    for (const auto& mistake : mistakes)
        CHECK(mistake_in_sections(mistake.first).substr(0, mistake.second.size()) == mistake.second);
}

TEST_CASE("layers, objects and ticks are written back, and are part of the cart's hash") {
    const std::string text =
        "== sprite a ticks=1,2 ==\n1 2\n\n== map m ==\n.\n\n== map n over=m ==\n.\n\n== objects m ==\nx=1 "
        "y=2 k=3 x-k=4\n";
    const Cart cart = load_sections(text);
    CHECK(write_document(cart, "").ends_with(text));
    const auto hash_with = [&](const char* old, const char* fresh) {
        return hash_of(load_sections(replace_all(text, old, fresh)));
    };
    CHECK(hash_with("1,2", "1,3") != hash_of(cart));
    CHECK(hash_with(" over=m", "") != hash_of(cart));
    CHECK(hash_with("k=3", "k=5") != hash_of(cart));
    CHECK(hash_with("k=4", "k=5") == hash_of(cart));
    CHECK(hash_with("1,2", "2,2") == hash_with("1,2", "2"));
}

TEST_CASE("a revision changes only the words and lines of the objects that changed") {
    const std::string lines =
        "-- doors\n  y=08  x=1 class=\"a\"\n  x=2 y=0 w=0\n-- bats\n  x=3 y=0 class=bat\n  x=4 y=0 k=1\n";
    std::vector<MapObject> objects = objects_in(lines);
    CHECK(revised_objects(lines, objects) == lines);
    objects[0].x = Fixed::whole(9);
    objects[0].name = "n";
    objects[3].properties.clear();
    objects.erase(objects.begin() + 2);
    objects.push_back({.class_name = "new"});
    CHECK(revised_objects(lines, objects)
              .starts_with("-- doors\n  y=08  x=9 class=\"a\" name=n\n  x=2 y=0 w=0\n-- bats\n"));
    objects.pop_back();
    CHECK(revised_objects(lines, objects).ends_with("-- bats\n  x=4 y=0\n"));
}

TEST_CASE("any objects survive being written, and any revision") {
    Dice dice(1);
    std::vector<MapObject> objects;
    std::string lines;
    for (int round = 0; round < 2000; ++round) {
        for (int edits = dice.below(4); edits > 0; --edits) {
            const auto place = objects.begin() + dice.below(static_cast<int>(objects.size()) + 1);
            if (place == objects.end() || dice.below(static_cast<int>(objects.size())) < 2) {
                objects.insert(
                    place, place != objects.end() && dice.below(3) == 0 ? objects.back() : any_object(dice));
            } else if (dice.below(2) == 0) {
                objects.erase(place);
            } else {
                *place = any_object(dice);
            }
        }
        lines = revised_objects(lines, objects);
        REQUIRE_MESSAGE(objects_in(lines) == objects, lines);
    }
}
