mote_layer(new_game PRIVATE mote_reference fmt::fmt)
mote_embed(mote_new_game starter BASE ${CMAKE_CURRENT_SOURCE_DIR}/starter
    FILES starter.cart starter.test.lua workflow.yml gitignore luarc.json launch.json nvim.lua helix.toml)
target_compile_definitions(mote_new_game PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
