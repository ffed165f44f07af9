mote_layer(test_runner PUBLIC mote_api mote_run PRIVATE fmt::fmt pugixml::pugixml Threads::Threads)
