pico-8 cartridge
version 43
__lua__
printh(@0x2000)
__gfx__
5678
