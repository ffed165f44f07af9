mote_layer(bundling PUBLIC mote_web mote_authoring PRIVATE fmt::fmt mote_stb)
