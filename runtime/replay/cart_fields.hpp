// The fields of a cart, and of a picture that one imports, for serialising them.
#pragma once

#include "runtime/base/fields.hpp"
#include "runtime/cart/cart.hpp"
#include "runtime/console/storage.hpp"

namespace mote {

MOTE_FIELDS(Fixed, raw)
MOTE_FIELDS(Bitmap, width, height, pixels)
MOTE_FIELDS(Sprite, name, frames, ticks, tags, frame_ticks)
MOTE_FIELDS(TileMap, name, width, height, cells, over)
MOTE_FIELDS(MapObject::Property, key, type, number, text)
MOTE_FIELDS(MapObject, name, class_name, x, y, w, h, properties)
MOTE_FIELDS(ObjectList, name, objects)
MOTE_FIELDS(Sound, name, notes, speed, filters, loop_start, loop_end)
MOTE_FIELDS(Song::Pattern, sounds, loop_start, loop_back)
MOTE_FIELDS(Song, name, patterns)
MOTE_FIELDS(Sample, name, pcm)
MOTE_FIELDS(Assets, sprites, maps, sounds, songs, samples, objects)

MOTE_FIELDS(Place, file, line)
MOTE_FIELDS(OddCharacter, kind, code, line, column)
MOTE_FIELDS(Source::LineRange, first_line, origin)
MOTE_FIELDS(Source, text, line_ranges, odd_characters)

MOTE_FIELDS(Meta, name, lines)
MOTE_FIELDS(Cart, path, dialect, title, author, id, cpu, source, written_code, rom, label, assets, meta)

MOTE_FIELDS(SourcePicture, width, height, pixels)

}  // namespace mote
