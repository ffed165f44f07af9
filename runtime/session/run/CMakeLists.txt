mote_layer(run PUBLIC mote_cart_writer mote_disk mote_media PRIVATE mote_reload fmt::fmt nlohmann_json::nlohmann_json)
