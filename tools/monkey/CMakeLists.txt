mote_layer(monkey PUBLIC mote_session)
