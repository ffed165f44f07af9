pico-8 cartridge
version 43
__lua__
printh(@0x2000)
if (stat(6) == "save") poke(0x2000, 5) cstore()
