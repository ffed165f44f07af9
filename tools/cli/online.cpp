// --host and --join.
#include "tools/cli/online.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>
#include <thread>

#include "api/api.hpp"
#include "runtime/base/text.hpp"
#include "runtime/netplay/enet/enet_transport.hpp"
#include "runtime/netplay/guest.hpp"
#include "runtime/netplay/host.hpp"
#include "runtime/platform/shell.hpp"
#include "runtime/platform/signals.hpp"
#include "runtime/platform/streams.hpp"
#include "runtime/session/pacer.hpp"

namespace mote {
namespace {

constexpr uint16_t usual_port = 7777;

std::string random_code() {
    std::random_device device;
    return make_join_code(std::uniform_int_distribution<uint64_t>()(device));
}

// From the menu no port has been named, so any will do if the usual one is taken.
std::unique_ptr<Transport> listen_for_menu(Endpoint& endpoint) try {
    return listen_on(endpoint);
} catch (const NetworkError&) {
    endpoint.port = 0;
    return listen_on(endpoint);
}

OnlineSide host_game(const std::optional<Endpoint>& named, NetplayHost::Options options, const Console& game,
                     Storage& own_files) try {
    Endpoint endpoint = named.value_or(Endpoint{"", usual_port});
    auto transport = named ? listen_on(endpoint) : listen_for_menu(endpoint);
    if (options.code.empty()) options.code = random_code();
    const auto [address, port] = as_others_see(endpoint);
    OnlineSide side{
        std::make_unique<NetplayHost>(builtins(), std::move(transport), options, game, own_files),
        {"mote --join", fmt::format("{}:{}", address, port), "--code " + shell_word(options.code)}};

    std::string text =
        fmt::format("mote: hosting. A friend joins with\n\n    {}\n\n", fmt::join(side.invitation, " "));
    if (!address.starts_with("127.") && address != "localhost") {
        text += fmt::format(
            "mote: for a friend on another network, forward UDP port {} here, and give your public address\n",
            port);
    }
    if (options.players > 1)
        text += fmt::format("mote: the game starts when it has {} players\n", options.players);
    write_error(text);
    return side;
} catch (const NetworkError& error) {
    throw UsageError(error.what());
}

OnlineSide join_game(const Endpoint& endpoint, const Hello& hello) try {
    auto guest = std::make_unique<NetplayGuest>(builtins(), connect_to(endpoint), hello);
    while (!guest->end() && !is_asked_to_quit()) {
        if (auto state = guest->join(std::chrono::duration_cast<Netplay::Time>(Pacer::clock())))
            return {.netplay = std::move(guest), .state = std::move(state)};
        std::this_thread::sleep_for(Pacer::period);
    }
    throw NetworkError(guest->end() ? guest->end()->message : "stopped");
} catch (const NetworkError& error) {
    throw UsageError(fmt::format("cannot join {}:{}: {}", endpoint.address, endpoint.port, error.what()));
}

std::string checked_code(const OnlineArguments& arguments) {
    if (!arguments.code) return "";
    const std::string_view code = trim(*arguments.code);
    if (code.empty() || code.size() > Hello::longest_code)
        throw UsageError(fmt::format("--code takes a word of 1 to {} bytes", Hello::longest_code));
    return std::string(code);
}

void prepare_to_join(const OnlineArguments& arguments, RunOptions& options) {
    const auto endpoint = parse_endpoint(*arguments.join);
    if (!endpoint || endpoint->address.empty() || endpoint->port == 0)
        throw UsageError("--join takes HOST:PORT, such as 192.168.1.5:7777, and not " +
                         quote(*arguments.join));
    if (!arguments.code) throw UsageError("--join needs --code, with the word that the host has");
    if (options.is_given_state())
        throw UsageError("--join cannot go with a state, or with input that starts from one");
    if (!options.cart.empty())
        write_error("mote: warning: " + std::exchange(options.cart, {}) +
                    " is not used, since the game is the host's");
    options.join = [endpoint,
                    hello = Hello{.code = checked_code(arguments), .only_watches = arguments.spectates}] {
        return join_game(*endpoint, hello);
    };
}

}  // namespace

void prepare_online(const OnlineArguments& arguments, RunOptions& options) {
    if (arguments.join) prepare_to_join(arguments, options);
    if (!arguments.host) {
        if (arguments.code && !arguments.join) throw UsageError("--code goes with --host or --join");
        options.host = std::bind_front(host_game, std::nullopt, NetplayHost::Options{.players = 1});
        return;
    }
    const auto endpoint = parse_endpoint(*arguments.host);
    if (!endpoint)
        throw UsageError("--host takes [ADDRESS:]PORT, such as 7777, and not " + quote(*arguments.host));
    if (options.cart.empty() && !options.is_given_state()) throw UsageError("--host needs a cart");
    options.hosts_at_start = true;
    // Only the first game waits for its players. A later one is hosted from the menu, in mid-play.
    options.host = [endpoint, hosting = NetplayHost::Options{checked_code(arguments), arguments.players}](
                       const Console& game, Storage& own_files) mutable {
        return host_game(endpoint, {hosting.code, std::exchange(hosting.players, 1)}, game, own_files);
    };
}

}  // namespace mote
