pico-8 cartridge
version 43
__lua__
-- prints what was stored into itself, a cart beside it, and one that is not there
reload(0x4300, 0x2000, 1, "level.p8")
reload(0x4301, 0x10, 1, "slot.p8")
printh(@0x2000 .. " " .. @0x4300 .. " " .. @0x4301)
if stat(6) == "save" then
  poke(0x2000, 7) cstore(0x2000, 0x2000, 1)
  poke(0x4300, 8) cstore(0x2000, 0x4300, 1, "level.p8")
  poke(0x4300, 9) cstore(0x10, 0x4300, 1, "slot.p8")
end
__gfx__
1234
