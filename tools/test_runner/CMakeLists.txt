mote_layer(testing PUBLIC mote_api mote_host PRIVATE fmt::fmt pugixml::pugixml Threads::Threads)
