mote_layer(run PUBLIC mote_cart_writer mote_disk mote_media mote_netplay PRIVATE mote_reload fmt::fmt nlohmann_json::nlohmann_json)
