#include "runtime/reload/hot_reload.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "runtime/base/limits.hpp"
#include "runtime/console/program.hpp"
#include "runtime/reload/code_swap.hpp"
#include "runtime/reload/heap_update.hpp"
#include "runtime/reload/start_up.hpp"

namespace mote::reload {
namespace {

using CartPointer = std::shared_ptr<const Cart>;

struct Mistake : std::exception {
    explicit Mistake(Failure of_code) : failure(std::move(of_code)) {}

    Failure failure;
};

template <class Visit>
void for_each_cart(ConsoleState& state, Visit visit) {
    visit(state.game.first_cart);
    visit(state.running.cart);
    if (state.game.next) visit(state.game.next->cart);
    for (Launch& launch : state.game.trail) visit(launch.cart);
    for (auto& [name, open] : state.saves.open) {
        visit(open.id.game);
        if (open.id.cart) visit(open.id.cart);
    }
}

template <class Item>
void merge(const Item& old, const Item& fresh, Item& live) {
    if (live == old) live = fresh;
}

bool has_same_random_numbers(const ConsoleState& one, const ConsoleState& other) {
    const auto generator = [](const ConsoleState& state) {
        return std::span(state.machine.memory.bytes).subspan(at::random, at::buttons - at::random);
    };
    return std::ranges::equal(generator(one), generator(other));
}

// What a start-up does outside the heap is merged by the same rule as its variables.
void merge_machine(const ConsoleState& old, const ConsoleState& fresh, ConsoleState& live) {
    const auto merge_memory = [&](int first, int end) {
        for (int address = first; address < end; ++address) {
            merge(old.machine.memory.bytes[address], fresh.machine.memory.bytes[address],
                  live.machine.memory.bytes[address]);
        }
    };
    merge_memory(at::draw_palette, at::random);
    merge_memory(at::sheet_page, at::gpio);
    for (int slot = 0; slot < PauseMenu::slot_count; ++slot) {
        const auto label = [&](const ConsoleState& state) {
            const auto& item = state.menu.items[slot];
            return item ? std::optional(item->label) : std::nullopt;
        };
        if (label(old) == label(live) && label(old) != label(fresh) && !live.menu.is_open)
            live.menu.items[slot] = fresh.menu.items[slot];
    }
    if (!has_same_random_numbers(old, fresh)) return;
    merge_memory(0, at::cartdata);
    merge_memory(at::upper, memory_size);
    merge(old.running.painted, fresh.running.painted, live.running.painted);
    for (size_t map = 0; map < live.running.maps.size(); ++map) {
        std::vector<int16_t>& cells = live.running.maps[map].cells;
        for (size_t i = 0; i < cells.size(); ++i)
            merge(old.running.maps[map].cells[i], fresh.running.maps[map].cells[i], cells[i]);
    }
}

class Reloader {
public:
    Reloader(Console& console, const Builtins& builtins, Storage& files, CartPointer game)
        : console_(console),
          builtins_(builtins),
          files_(files),
          game_(std::move(game)),
          old_cart_(console.state().running.cart),
          old_modules_(console.state().running.modules),
          cart_(edited(old_cart_)) {
        for (const CartPointer& module : old_modules_) {
            const auto now = files.find_module(*cart_, path_in_game(files, *cart_, *module));
            modules_.push_back(now && now->path == module->path ? now : module);
        }
    }

    Reload run() {
        add_file(old_cart_.get(), cart_);
        for (size_t i = 0; i < old_modules_.size(); ++i) add_file(old_modules_[i].get(), modules_[i]);
        if (cart_->dialect != old_cart_->dialect || cart_->id != old_cart_->id)
            throw Impossible("the cart's format or id has changed");

        // When another cart is about to start, nothing in the heap will be used again.
        if (console_.state().game.next) {
            take_carts();
        } else if (has_new_code_) {
            take_new_code();
        } else {
            HeapView live(console_.script(), edit_, files_of(*old_cart_, old_modules_));
            follow_lines(edit_, live);
            take_carts();
        }
        return outcome_;
    }

private:
    CartPointer edited(const CartPointer& cart) {
        if (cart->path == game_->path) return game_;
        CartPointer& now = carts_[cart->path];
        if (!now) now = files_.find_cart(*game_, path_in_game(files_, *game_, *cart));
        if (!now || now->path != cart->path) now = cart;
        return now;
    }

    static std::string text_of_cart(const Cart& cart) {
        Script scratch({}, lua_bytes);
        scratch.open({});
        if (const auto fault = start_program(scratch, cart)) throw Mistake(explain(*fault, cart));
        return text_to_start(scratch);
    }

    void add_file(const Cart* old, const CartPointer& now) {
        const size_t index = edit_.files.size();
        EditedFile file{
            .path = now->path,
            .source = &now->source,
            .old_code = old != nullptr ? with_prologue(old->source) : "",
            .new_code = with_prologue(now->source),
            .first_line = index == 0 ? 0 : first_line_of_module(*cart_, std::span(modules_).first(index - 1)),
            .coverage = console_.coverage_of(now)};
        file.new_text = index == 0 ? text_of_cart(*now) : file.new_code;
        auto outline = outline_of(file.new_text);
        if (const auto* fault = std::get_if<Fault>(&outline)) throw Mistake(explain(*fault, *now));
        file.outline = std::get<Outline>(std::move(outline));

        const auto before = file.old_code == file.new_code
                                ? file.outline
                                : outline_of(file.old_code + file.new_text.substr(file.new_code.size()));
        const auto* was = std::get_if<Outline>(&before);
        is_changed_.push_back(was == nullptr || was->top_level().exact != file.outline.top_level().exact);
        has_new_code_ |= is_changed_.back();
        edit_.files.push_back(std::move(file));
    }

    HeapView::Files files_of(const Cart& cart, std::span<const CartPointer> modules) const {
        HeapView::Files files{{0, 0}};
        for (size_t i = 0; i < modules.size(); ++i) {
            const auto file = std::ranges::find(edit_.files, modules[i]->path, &EditedFile::path);
            files.emplace_back(
                first_line_of_module(cart, modules.first(i)),
                file != edit_.files.end() ? static_cast<int>(file - edit_.files.begin()) : none);
        }
        return files;
    }

    void take_new_code() {
        // Both start with the new assets, so that they differ only by their code.
        auto old_code = std::make_shared<Cart>(*cart_);
        old_code->source = old_cart_->source;
        const auto old = std::make_unique<StartUp>(console_, builtins_, files_, old_code, old_modules_);
        const auto fresh = std::make_unique<StartUp>(console_, builtins_, files_, cart_, modules_);
        compare_start_ups(*old, *fresh);
        add_new_modules(old->state().running.modules, fresh->state().running.modules);

        // The game's own code still has its old lines, and a new module has none.
        HeapView::Files own_files = files_of(*old_cart_, old_modules_);
        while (own_files.size() < edit_.files.size()) own_files.emplace_back(none, own_files.size());
        HeapView old_view(old->console().script(), edit_, files_of(*old_code, old->state().running.modules));
        HeapView new_view(fresh->console().script(), edit_, files_of(*cart_, fresh->state().running.modules));
        HeapView live_view(console_.script(), edit_, own_files);

        const Loop& loop = console_.state().loop;
        const bool spares_lists = !has_same_random_numbers(old->state(), fresh->state());
        const HeapNews news =
            update_heap(edit_, {old_view, new_view, live_view},
                        {!loop.is_in_callback() || loop.frames_since_flip == 0, spares_lists});
        take_carts();
        outcome_.notes.assign(news.notes.begin(), news.notes.end());
        if (!old->has_finished()) return;

        const auto state = std::make_unique<ConsoleState>(console_.state());
        merge_machine(old->state(), fresh->state(), *state);
        console_.replace_state(*state);
        note_what_stays(news.kept, spares_lists);
    }

    void compare_start_ups(StartUp& old, StartUp& fresh) {
        if (old.console().failure()) throw Impossible("the old code no longer starts up");
        if (const auto& failure = fresh.console().failure()) throw Mistake(*failure);
        if (old.has_finished() != fresh.has_finished() || old.console().status() != fresh.console().status())
            throw Impossible("the start-up ends in another way");
        if (old.callbacks() != fresh.callbacks()) throw Impossible("the cart has other callbacks");
        if (old.state().saves.cartdata_id != fresh.state().saves.cartdata_id)
            throw Impossible("the cart has other cartdata");
        for (size_t i = 0; i < old_modules_.size(); ++i) {
            if (!is_changed_[i + 1] || old.require(*old_modules_[i])) continue;
            if (const auto failure = fresh.require(*modules_[i])) throw Mistake(*failure);
        }
    }

    void add_new_modules(const Modules& of_old, const Modules& of_fresh) {
        for (const CartPointer& module : of_fresh) {
            const auto is_it = [&](const CartPointer& each) { return each->path == module->path; };
            if (std::ranges::any_of(modules_, is_it) || std::ranges::any_of(of_old, is_it)) continue;
            modules_.push_back(module);
            if (!limit::includes.allows(modules_.size()))
                throw Impossible(limit::includes.excess(modules_.size()));
            add_file(nullptr, module);
        }
    }

    void take_carts() {
        console_.replace_assets(cart_);
        const auto state = std::make_unique<ConsoleState>(console_.state());
        for_each_cart(*state, [&](CartPointer& cart) { cart = edited(cart); });
        state->running.modules = modules_;
        console_.replace_state(*state);
    }

    void note_what_stays(const std::set<std::string>& kept, bool spares_lists) {
        constexpr size_t most_names = 5;
        if (!kept.empty()) {
            outcome_.notes.push_back(
                fmt::format("kept what the game has made of {}{}",
                            readable(fmt::to_string(fmt::join(kept | std::views::take(most_names), ", "))),
                            kept.size() > most_names ? ", ..." : ""));
        }
        if (spares_lists)
            outcome_.notes.emplace_back(
                "the start-up draws other random numbers, so what it put in lists and maps stays");
    }

    Console& console_;
    const Builtins& builtins_;
    Storage& files_;
    CartPointer game_;
    std::map<std::string, CartPointer> carts_;  // The new versions of the game's other carts, by path.
    CartPointer old_cart_;
    Modules old_modules_;
    CartPointer cart_;
    Modules modules_;
    Edit edit_;
    std::vector<bool> is_changed_;  // For each file.
    bool has_new_code_ = false;
    Reload outcome_;
};

}  // namespace
}  // namespace mote::reload

namespace mote {

Reload Reload::impossible(std::string reason) {
    Reload reload;
    reload.outcome = Outcome::impossible;
    reload.reason = std::move(reason);
    return reload;
}

Reload hot_reload(Console& console, const Builtins& builtins, Storage& files,
                  const std::shared_ptr<const Cart>& game) {
    const auto before = std::make_unique<Console::Snapshot>();
    console.save(*before);
    try {
        try {
            return reload::Reloader(console, builtins, files, game).run();
        } catch (const std::exception&) {
            console.restore(*before);
            throw;
        }
    } catch (const reload::Mistake& mistake) {
        return {.outcome = Reload::Outcome::mistake, .mistake = mistake.failure};
    } catch (const reload::Impossible& error) {
        return Reload::impossible(error.what());
    } catch (const OutOfMemory&) {
        return Reload::impossible("the cart's memory has no room for the change");
    }
}

}  // namespace mote
