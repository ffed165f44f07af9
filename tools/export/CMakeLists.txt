mote_layer(export PUBLIC mote_check mote_native_game PRIVATE mote_play fmt::fmt)
