// The fields of a ConsoleState and of all that it holds, for serialising it.
#pragma once

#include "runtime/console/console_state.hpp"
#include "runtime/replay/cart_fields.hpp"

namespace mote {

// Sound.
MOTE_FIELDS(Filters, noiz, buzz, detune, reverb, dampen)
MOTE_FIELDS(Tone, wave, table, filters, pitch, step, amplitude)
MOTE_FIELDS(Phases, main, second, noise, previous_noise, noise_age)
MOTE_FIELDS(Cursor, ticks, has_looped)
MOTE_FIELDS(Voice, sound, speed, notes_left, released, cursor, instrument, instrument_cursor, ringing)
MOTE_FIELDS(Synth, tone, phases, output, newest, silent_ticks)
MOTE_FIELDS(Channel, sfx, music, synth, mid_tick)
MOTE_FIELDS(Music, song, pattern, patterns_played, ticks, length, leader, reserved, level, fade_ticks,
            fading_out)
MOTE_FIELDS(SampleVoice, sample, position)
MOTE_FIELDS(PcmQueue, ring, first, size, repeats, level)
MOTE_FIELDS(Audio, channels, music, samples, pcm, noise_seed, mixed, delivered)

// Memory, the screen and text.
MOTE_FIELDS(Point, x, y)
MOTE_FIELDS(Memory, bytes)
MOTE_FIELDS(Machine, memory, audio, tline_bits)
MOTE_FIELDS(Screen, pixels, display_palette, secondary_palette, scanline_bits, scanline_mode, mode)
MOTE_FIELDS(Outline, neighbours, colour, is_hollow)
MOTE_FIELDS(TextStyle, modes, background, outline)
MOTE_FIELDS(BuiltInSizes, width, wide_width, height, tab_width, offset)
MOTE_FIELDS(PrintJob, done, has_waited, extent, lowest_bottom, read, repeats, repeat_from, position, home,
            margin, wrap_edge, line_height, last_corner, last_advance, decoration, style, built_in,
            font_from_register, width, height, tab_width, delay, scrolls, tall_letters)
MOTE_FIELDS(WaitingPrint, job, flips_left)

// Input.
MOTE_FIELDS(Buttons, down_, unread_, ignored_, pressed_, updates_held_)
MOTE_FIELDS(Mouse, x, y, buttons)
MOTE_FIELDS(Input::Held, pads, mouse, keys, controllers)
MOTE_FIELDS(Devkit::Stream, bytes, read)
MOTE_FIELDS(Devkit::Motion, wheel, x, y)
MOTE_FIELDS(Devkit, held, motion, coming, coming_motion, typed, clipboard, dropped_file, dropped_image,
            input_read, input_file_read)
MOTE_FIELDS(PauseButton, state_, frames_, was_down_)
MOTE_FIELDS(InputState, buttons, devkit, pause_button, hash)
MOTE_FIELDS(PauseMenu::Item, label, ignored_buttons)
MOTE_FIELDS(PauseMenu, items, breadcrumb, is_open, selected, calling_slot, reopens)

// The main loop.
MOTE_FIELDS(Pace, fps, uses_update60, is_halved)
MOTE_FIELDS(Loop, stage, phase, is_paused, pace, time, updates, frames_to_wait, is_update_due, holds_screen,
            has_flipped, updates_this_pass, frames_since_flip, budget, used, system_used, used_before_update,
            collections, bytes_collected)
MOTE_FIELDS(CpuUse, last, peak, flips)

// Carts and saves.
MOTE_FIELDS(Failure::Local, name, text)
MOTE_FIELDS(Failure::Call, place, function, locals)
MOTE_FIELDS(Failure, place, message, source_line, traceback)
MOTE_FIELDS(FrameId, sprite, frame)
MOTE_FIELDS(PaintedFrame, id, bitmap)
MOTE_FIELDS(PaintedFrames, frames)
MOTE_FIELDS(CartState, cart, modules, rom, maps, painted, parameter, status, request, failure, label,
            missing_cart, waiting_prints)
MOTE_FIELDS(Launch, cart, parameter, breadcrumb, keeps_screen)
MOTE_FIELDS(GameState, first_cart, next, trail, load_outcome, launches, seeds_used)
MOTE_FIELDS(SaveId, name, game, cart)
MOTE_FIELDS(Save, bytes, original, marks, values)
MOTE_FIELDS(OpenSave, id, save)
MOTE_FIELDS(GameSaves, open, found_missing, cartdata_id, cartdata_ids, last_cartdata)
MOTE_FIELDS(OutputTotals, bytes, captures, files, warnings, capture_name)

MOTE_FIELDS(Settings, seed, parameter, cpu, date, utc_offset)
MOTE_FIELDS(ConsoleState, settings, frame, machine, shown, menu, input, loop, cpu, running, game, saves,
            output)

}  // namespace mote
