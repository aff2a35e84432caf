#include "terminal/play.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "terminal/keys.h"
#include "terminal/scene.h"
#include "terminal/screen.h"

namespace lair::terminal {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kSilenceLimit{15};
constexpr std::chrono::milliseconds kShortestFrame{25};
constexpr std::chrono::milliseconds kTickWhileJoining{50};

// Returns false if the terminal has gone.
bool wait_for_key_or_message(const client::Client& client, Clock::time_point until) {
    std::array<pollfd, 2> watched{{{STDIN_FILENO, POLLIN, 0}, {client.fd(), POLLIN, 0}}};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now());
    ::poll(watched.data(), watched.size(), static_cast<int>(std::max<int64_t>(left.count(), 0)));
    return (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL)) == 0;
}

Clock::duration tick_length(const client::Client& client) {
    if (!client.playing()) return kTickWhileJoining;
    return Clock::duration(std::chrono::seconds(1)) / client.view().welcome().tick_rate();
}

}  // namespace

std::optional<std::string> play(client::Client& client) {
    const client::View& view = client.view();
    Screen screen;
    EventLog log;
    Pilot pilot;
    uint32_t sequence = 0;
    Clock::time_point last_snapshot = Clock::now();
    Clock::time_point next_tick = last_snapshot;
    Clock::time_point next_frame = last_snapshot;

    while (wait_for_key_or_message(client, next_tick)) {
        const Clock::time_point now = Clock::now();
        client.poll([&](const client::View&) {
            log.record(view);
            last_snapshot = now;
        });
        if (const auto& ending = client.ending()) return ending->message;
        if (now - last_snapshot > kSilenceLimit) {
            return "the server has been silent for " + std::to_string(kSilenceLimit.count()) + " s";
        }

        while (const std::optional<char> key = screen.take_key()) {
            if (is_quit_key(*key)) return std::nullopt;
            press_key(*key, view, pilot);
        }
        if (now < next_tick) continue;
        if (client.playing()) sequence = client.send_input(pilot.next_input(view, sequence + 1));
        // Missed ticks are dropped: the server would only merge their inputs.
        next_tick += tick_length(client) * (1 + (now - next_tick) / tick_length(client));

        if (now < next_frame) continue;
        next_frame = now + kShortestFrame;
        Canvas canvas = screen.blank_canvas();
        draw_scene(canvas, {view, log, pilot.position(view)});
        screen.show(canvas);
    }
    return "the terminal has closed";
}

}  // namespace lair::terminal
