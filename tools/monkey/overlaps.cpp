#include "tools/monkey/overlaps.hpp"

#include "runtime/base/hash.hpp"
#include "runtime/cart/tokens.hpp"

namespace mote::monkey {
namespace {

constexpr size_t shortest_code = 5;  // Random play finds a shorter code without help.
constexpr size_t most_known = 4096;
constexpr int most_measured = 32;

}  // namespace

void Overlaps::learn_strings_in(std::string_view code) {
    while (const auto token = take_token(code)) {
        if (token->kind == Token::Kind::string) learn(token->text.substr(1, token->text.size() - 2));
    }
}

void Overlaps::learn(std::string_view sequence) {
    if (sequence.size() >= shortest_code && sequence.size() <= VariableWalker::longest_sequence &&
        known_.size() < most_known) {
        known_.emplace(sequence);
    }
}

std::span<const VariableWalker::Variable> Overlaps::among(
    std::span<const VariableWalker::Sequence> sequences) {
    found_.clear();
    int left = most_measured;
    for (const VariableWalker::Sequence& sequence : sequences) {
        const uint64_t hash = hash_of(sequence.items);
        const auto first = first_hashes_.find(sequence.name);
        if (first != first_hashes_.end()) {
            if (first->second != hash && left-- > 0) measure(sequence);
        } else if (first_hashes_.size() < most_known) {
            first_hashes_[sequence.name] = hash;
            learn(sequence.items);
        }
    }
    return found_;
}

void Overlaps::measure(const VariableWalker::Sequence& sequence) {
    for (std::string_view end = sequence.items; end.size() > 1; end.remove_prefix(1)) {
        const auto code = known_.lower_bound(end);
        if (code == known_.end() || !code->starts_with(end)) continue;
        found_.push_back(
            {hash_of(*code, sequence.name), Fixed::whole(static_cast<int>(end.size())).raw, true});
        return;
    }
}

}  // namespace mote::monkey
