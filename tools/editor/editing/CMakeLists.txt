mote_layer(editing PUBLIC mote_run)
