mote_layer(headless PUBLIC mote_run)
