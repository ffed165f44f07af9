// How terminals name keys.
#pragma once

#include "runtime/session/keys.hpp"

namespace mote {

// A byte or a character that came by itself, such as 'A', or 17 for Ctrl+Q.
KeyEvent key_typing(char32_t character);

Key key_numbered(int code);      // CSI code u
Key key_with_tilde(int number);  // CSI number ~
Key key_lettered(char last);     // CSI letter, or SS3 letter

// Whether a code of the first kind stands for a character.
bool is_printable(int code);

}  // namespace mote
