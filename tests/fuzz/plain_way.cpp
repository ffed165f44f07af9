#include "tests/fuzz/plain_way.hpp"

#include "runtime/script/lua.hpp"

namespace mote::fuzz {

void PlainWay::before_step(lua_State* thread) {
    restore();
    changed_ = thread->ci->u.l.savedpc - 1;
    its_handler_ = changed_->handler;
    const int handler = its_handler_ - MOTE_WATCHED;
    const int plain = plain_handler(thread, handler);
    if (plain != handler) replaced_.insert(handler);
    changed_->handler = plain + MOTE_WATCHED;
}

int PlainWay::plain_handler(lua_State* thread, int handler) const {
    // The plain way looks for garbage after every step, so it would collect what is due a little sooner.
    if (G(thread)->GCdebt > 0) return handler;

    const Instruction i = mote_last_instruction(thread->ci);
    const TValue* base = thread->ci->u.l.base;
    const TValue* a = base + GETARG_A(i);
    const auto is_builtin = [&] { return ttisCclosure(a) && clCvalue(a)->quick != nullptr; };
    switch (GET_OPCODE(i)) {
        // A builtin that is called with no frame has only the one way.
        case OP_CALL:
        case OP_TAILCALL: return is_builtin() ? handler : DO_PLAIN_CALL;
        case OP_TFORCALL: {
            // The plain way calls a builtin one level deeper in C, for which there may be no room.
            const bool is_too_deep = thread->nCcalls + 1 >= LUAI_MAXCCALLS;
            return is_builtin() && (iterators_ == Iterators::fast || is_too_deep) ? handler : DO_PLAIN;
        }
        case OP_RETURN: return DO_PLAIN_RETURN;
        // The plain way charges for a long string's length. The fast way does not, if it need not read it.
        case OP_EQ: return !ISK(GETARG_B(i)) && ttislngstring(base + GETARG_B(i)) ? handler : DO_PLAIN;
        default: return DO_PLAIN;
    }
}

void PlainWay::restore() {
    if (changed_ != nullptr) changed_->handler = its_handler_;
    changed_ = nullptr;
}

}  // namespace mote::fuzz
