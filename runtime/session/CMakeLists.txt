# This folder touches no file or clock, so that a page can use it. disk/ and run/ do.
mote_layer(session PUBLIC mote_replay PRIVATE fmt::fmt)
