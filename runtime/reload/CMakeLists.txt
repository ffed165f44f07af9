mote_layer(reload PUBLIC mote_console PRIVATE fmt::fmt)
# Several of its files include the headers of Lua, whose short macros must not reach the others.
set_target_properties(mote_reload PROPERTIES UNITY_BUILD OFF)
