mote_layer(protocol PUBLIC mote_base nlohmann_json::nlohmann_json PRIVATE mote_platform Threads::Threads)
