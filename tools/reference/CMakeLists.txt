mote_layer(reference PUBLIC mote_api PRIVATE mote_test_runner fmt::fmt)
