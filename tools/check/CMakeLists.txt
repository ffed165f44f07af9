mote_layer(check PUBLIC mote_api mote_run PRIVATE mote_test_runner fmt::fmt nlohmann_json::nlohmann_json)
