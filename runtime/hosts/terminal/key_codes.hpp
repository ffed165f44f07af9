// Translates the codes that terminals send into keys. CSI and SS3 are the two starts of an escape sequence:
// "ESC [" and "ESC O".
#pragma once

#include "runtime/session/keys.hpp"

namespace mote {

// The key press that sends this character outside any sequence, such as 'A', or 17 for Ctrl+Q.
KeyEvent key_typing(char32_t character);

Key key_numbered(int code);      // CSI code u
Key key_with_tilde(int number);  // CSI number ~
Key key_lettered(char last);     // CSI letter, or SS3 letter

// Whether the code of a "CSI code u" sequence is a printable character.
bool is_printable(int code);

}  // namespace mote
