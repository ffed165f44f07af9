mote_layer(run PUBLIC mote_disk mote_media PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
