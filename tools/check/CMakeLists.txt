mote_layer(authoring PUBLIC mote_api mote_host PRIVATE mote_testing fmt::fmt nlohmann_json::nlohmann_json)
mote_embed(mote_authoring starter BASE ${CMAKE_CURRENT_SOURCE_DIR}/starter
    FILES starter.cart starter.test.lua workflow.yml gitignore luarc.json)
