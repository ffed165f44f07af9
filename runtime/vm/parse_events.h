// Lets a program listen to Lua's parser, to learn where the names, scopes and functions of a text are. A
// parse has a listener if it reads with mote_read_for_listener. Listening changes nothing that is compiled.
#pragma once

#include <stddef.h>

struct lua_State;

typedef enum mote_ParseEvent {
    MOTE_PARSED_TOKEN,  // The next token is being taken.

    // These say what the token that was last taken is.
    MOTE_PARSED_VARIABLE,
    MOTE_PARSED_LOCAL,        // The name in a declaration.
    MOTE_PARSED_FIELD,        // A name after a dot or a colon.
    MOTE_PARSED_KEY,          // A name before = in a table's constructor.
    MOTE_PARSED_TARGET,       // The end of something that is assigned to.
    MOTE_PARSED_ONLY_TARGET,  // The end of the one target of an assignment or a declaration.
    MOTE_PARSED_CHANGE,       // The end of the target of += or its like.
    MOTE_PARSED_PARAMETERS,   // The bracket after a function's parameters, whose scope starts here.

    // These come between tokens.
    MOTE_PARSED_SCOPE_START,  // Of the locals that this function has declared since the last one.
    MOTE_PARSED_BLOCK_START,
    MOTE_PARSED_BLOCK_END,
    MOTE_PARSED_SHORT_BLOCK_END,  // Of a short if or while.
    MOTE_PARSED_FUNCTION_START,   // Before the bracket of its parameters.
    MOTE_PARSED_METHOD_START,
    MOTE_PARSED_FUNCTION_END,  // After its `end`, and before the end of its block.
    MOTE_PARSED_TABLE_START,
    MOTE_PARSED_TABLE_END,
} mote_ParseEvent;

typedef struct mote_ParseListener {
    const char* text;
    size_t size;  // This becomes 0 when the text has been read.

    // `start` and `end` are those of the next token, each as the number of bytes from there to the end.
    void (*hear)(void* context, mote_ParseEvent event, int start, int end);
    void* context;
} mote_ParseListener;

// A lua_Reader, whose data is a mote_ParseListener.
const char* mote_read_for_listener(struct lua_State* thread, void* listener, size_t* size);

// For Lua's lexer and parser.
#define mote_tell(lexer, event)                                                         \
    do {                                                                                \
        if ((lexer)->z->reader == mote_read_for_listener) {                             \
            const mote_ParseListener* listener = (lexer)->z->data;                      \
            listener->hear(listener->context, event, (lexer)->t.start, (lexer)->t.end); \
        }                                                                               \
    } while (0)
