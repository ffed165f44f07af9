mote_layer(debugger PUBLIC mote_run mote_protocol PRIVATE mote_api mote_sdl mote_test_runner fmt::fmt)
