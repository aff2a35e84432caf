#include "host/server.h"

#include <spdlog/spdlog.h>

#include <csignal>
#include <ctime>
#include <functional>

#include "core/text.h"
#include "host/accounts/admin_token.h"
#include "host/accounts/secrets.h"
#include "host/agones.h"
#include "host/characters/opening.h"
#include "host/commands.h"
#include "host/http/admin_routes.h"
#include "host/http/public_routes.h"
#include "host/process.h"
#include "host/rooms/durability.h"
#include "net/listener.h"
#include "net/signals.h"
#include "net/socket_batch.h"
#include "net/timer.h"

namespace lair::host {
namespace {

using std::chrono::seconds;

constexpr auto kSweepTime = std::chrono::milliseconds(500);
constexpr auto kForgetTime = std::chrono::minutes(1);
constexpr auto kLeastSaveTime = seconds(1);
// For the threads to end and the log to be written, once the sockets have had their time.
constexpr int32_t kExitSeconds = 2;

std::string url_of(const std::string& bind, uint16_t port) {
    const std::string host = local_address(bind);
    return fmt::format("http://{}:{}/", host.find(':') == std::string::npos ? host : "[" + host + "]", port);
}

// A proxy's connections count against the addresses that it forwards.
std::vector<std::string> unlimited_networks(const ServerOptions& options) {
    std::vector<std::string> networks = options.trusted_networks;
    networks.insert(networks.end(), options.proxy_networks.begin(), options.proxy_networks.end());
    return networks;
}

TokenRules token_rules(const ServerOptions& options) {
    TokenRules rules{join_secrets(options.secret_files), options.audience};
    if (rules.secrets.empty() && !rules.audience.empty())
        throw std::invalid_argument(
            "--audience needs a secret, or anyone could join: set LAIR_SECRET or --secret-file");
    return rules;
}

void log_line(bool is_warning, const std::string& line) {
    spdlog::log(is_warning ? spdlog::level::warn : spdlog::level::info, "{}", line);
}

// No run publishes a result a microsecond, so these rise from run to run.
int64_t first_cursor() {
    return std::chrono::duration_cast<std::chrono::microseconds>(
               std::chrono::system_clock::now().time_since_epoch())
        .count();
}

class Server {
public:
    Server(const ServerOptions& options, std::vector<content::LoadedWorld> worlds)
        : options_(options),
          characters_(open_character_store(services_, worlds)),
          directory_(services_, std::move(worlds), results_, ledger_,
                     options.threads > 0 ? options.threads : usable_cpus(), &durability_) {}
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    // The store's work posts to the rooms' threads, and closing rooms hand it work.
    ~Server() {
        if (characters_) characters_->stop();
    }

    void run() {
        directory_.when_settled([this] { open_doors(); });
        loop_.run([this](const std::exception& fault) {
            // Rooms catch their own, so this cost one connection at most.
            log_.warn("internal_error", fmt::format("a connection failed: {}", fault.what()));
        });
        spdlog::info("stopped{}{}", log_.totals().empty() ? "" : ": ", log_.totals());
    }

private:
    net::ListenerOptions listening(const std::string& address, uint16_t port,
                                   std::function<void(net::Stream, bool)> take) {
        return {address, port, std::move(take), [this](const std::string& cause) {
                    metrics_.accept_failures.Increment();
                    log_.warn("accept_failures", "cannot accept a connection: " + cause);
                }};
    }

    void take_game(net::Stream stream, bool is_past_limit) {
        std::unique_ptr<net::SocketLink> link = net::make_tcp_link(closer_, std::move(stream));
        if (is_past_limit) {
            services_.refuse(*link, {v1::Close::REASON_TOO_MANY_CONNECTIONS,
                                     fmt::format("One address may have {} connections.",
                                                 options_.connections_per_address)});
        } else {
            handshake_.receive(std::move(link));
        }
    }

    void take_http(net::Stream stream, bool is_past_limit) {
        http_.serve(std::move(stream), is_past_limit, [this](const auto& asked) {
            http_.check_for_proxy(*asked);
            public_routes_.handle(*asked);
        });
    }

    void take_admin(net::Stream stream, bool is_past_limit) {
        http_.serve(std::move(stream), is_past_limit,
                    [this](const auto& asked) { admin_routes_.handle(asked); });
    }

    void describe() {
        for (const content::LoadedWorld& world : directory_.worlds()) {
            if (directory_.shows_recordings()) break;
            const game::Definition& definition = *world.definition;
            const RoomEntry* room = directory_.find(definition.name);
            for (const std::string& remark : world.remarks) spdlog::warn("{}", remark);
            const int32_t monsters = room == nullptr ? 0 : room->room->figures().monsters.load();
            spdlog::info("hosting {}: {} x {} cells, {} monster{}, {} ticks a second",
                         printable(definition.name), definition.walls.width(), definition.walls.height(),
                         monsters, monsters == 1 ? "" : "s", definition.config.tick_rate);
        }
        constexpr size_t kShortestSoundSecret = 32;
        for (const std::string& secret : tokens_.secrets) {
            if (secret.size() < kShortestSoundSecret)
                spdlog::warn("a secret of under {} bytes can be guessed from any one token",
                             kShortestSoundSecret);
        }
        const bool is_loopback = net::Networks::with_loopback().contains(
            net::parse_address(options_.bind).value_or(net::Address{}));
        if (tokens_.secrets.empty() && !is_loopback)
            spdlog::warn("anyone who reaches this server may join: set LAIR_SECRET to require join tokens");
        if (!options_.no_io_uring && !net::make_socket_batch())
            spdlog::info("io_uring is not allowed here, so each socket takes system calls of its own");
        if (pages_.is_empty())
            spdlog::warn("there is no browser client in {}", printable(pages_.folder().string()));
        const std::string admin_url = url_of(options_.admin_bind, admin_listener_.port());
        if (!directory_.shows_recordings())
            spdlog::info("play at {}", url_of(options_.bind, http_listener_.port()));
        spdlog::info("admin at {}", admin_url);
        admin_token_.announce(admin_url);
        spdlog::info("listening on {}", game_listener_.endpoint());
    }

    // The standing rooms are up.
    void open_doors() {
        if (directory_.is_stopping()) return;
        if (options_.watch) reloader_.watch();
        if (agones_port_) agones_.emplace(*agones_port_, log_);
        sweep_.call_every(kSweepTime, [this] { sweep(); });
        describe();
    }

    void sweep() {
        const net::Clock::time_point now = net::Clock::now();
        directory_.sweep(now);
        durability_.update_metrics(directory_);
        if (now >= forgot_at_ + kForgetTime) {
            forgot_at_ = now;
            ledger_.forget_old(std::time(nullptr), results_.given());
        }
        if (agones_ && is_done(*agones_, now)) drain();
        if (directory_.is_draining() && directory_.rooms().empty()) agones_ ? hand_over() : stop();
        report_to_agones(now);
    }

    // Whether no party can be on its way, and it has long been empty or Agones will send no more.
    bool is_done(const Agones& agones, net::Clock::time_point now) {
        if (directory_.totals().seats > 0 || !agones.is_allocated()) busy_at_ = now;
        const net::Clock::time_point since =
            agones.is_retired() ? agones.last_allocation() : std::max(busy_at_, agones.last_allocation());
        return now >= since + seconds(options_.empty_seconds);
    }

    void report_to_agones(net::Clock::time_point now) {
        if (!agones_) return;
        agones_->report({directory_.hung_threads(now) == 0, directory_.totals().seats,
                         !directory_.is_draining() && !directory_.is_full(),
                         handover_.is_over(now) && is_saved()});
    }

    bool is_saved() const { return !characters_ || characters_->is_flushed(); }

    // Once the rooms that have closed have given their results.
    void hand_over() {
        if (std::exchange(is_handing_over_, true)) return;
        directory_.when_settled([this] {
            // After the results that the flush posts.
            loop_.post(
                [this, is_whole = durability_.flush()] { handover_.begin(!is_whole, net::Clock::now()); });
        });
    }

    void drain() {
        if (directory_.is_draining()) return;
        spdlog::info("draining: nobody new may join");
        directory_.drain();
    }

    void on_signal(int number) {
        if (number == SIGHUP) {
            reloader_.reload();
        } else {
            stop();
        }
    }

    // The loop ends once the last client has been told.
    void stop() {
        exit_at_the_latest(options_.drain_seconds + kExitSeconds, false);
        signals_.ignore();
        sweep_.cancel();
        reloader_.stop();
        game_listener_.stop();
        http_listener_.stop();
        waiting_.stop();
        directory_.stop();
        hand_over();
        stopped_at_ = net::Clock::now();
        finish(stopped_at_ + seconds(options_.drain_seconds));
    }

    void finish(net::Clock::time_point deadline) {
        const net::Clock::time_point now = net::Clock::now();
        // However short the drain, a database that is up gets the last saves.
        const bool awaits_store = !is_saved() && now < std::max(deadline, stopped_at_ + kLeastSaveTime);
        if (!handover_.has_begun() || (!handover_.is_over(now) && now < deadline) || awaits_store) {
            if (now >= reported_at_ + kSweepTime) report_to_agones(reported_at_ = now);
            sweep_.call_after(kSweepTime / 50, [this, deadline] { finish(deadline); });
            return;
        }
        if (characters_) characters_->log_unflushed();
        handover_.log_uncollected();
        if (agones_) agones_->shut_down();
        admin_listener_.stop();
        waiting_.stop();
        closer_.finish(deadline - net::Clock::now(), [] { exit_at_the_latest(kExitSeconds, true); });
    }

    Results::Listener results_listener() {
        return {[this](const room::Result& result, int64_t cursor) {
                    ledger_.note_published(result, cursor, std::time(nullptr));
                    if (characters_) characters_->add_result({result.id, result.json});
                },
                [this](const std::string& sentence) {
                    metrics_.missed_results.Increment();
                    log_.warn("missed_results", sentence);
                }};
    }

    // A backend signs tokens or allocates servers, and it needs an admin token that it knows.
    Handover::Backend backend() const {
        if (!tokens_.secrets.empty() || agones_port_) return Handover::Backend::kExpected;
        return admin_token_.is_new() ? Handover::Backend::kNone : Handover::Backend::kPossible;
    }

    // In the order in which they need one another. What can fail comes before the first thread and log line.
    const ServerOptions& options_;
    EventLog log_{log_line};
    Metrics metrics_;
    TokenRules tokens_ = token_rules(options_);
    AdminToken admin_token_{options_.admin_token_file};
    std::optional<uint16_t> agones_port_ = Agones::find_port();
    Pages pages_{options_.web.empty() ? options_.shipped_web : options_.web, options_.web.empty()};
    std::vector<std::string> origins_ = read_origins(options_.origins);
    net::AddressLimit addresses_{options_.connections_per_address, unlimited_networks(options_)};
    net::Loop loop_;
    Services services_{options_, log_, metrics_, loop_};
    net::Closer closer_{loop_, seconds(options_.stall_seconds)};
    net::WaitingRoom waiting_{loop_, seconds(options_.hello_seconds)};
    net::HttpServer http_{
        waiting_,
        closer_,
        addresses_,
        {net::Networks::with_loopback(options_.proxy_networks),
         [this](int status) { metrics_.http_responses.Add({{"code", std::to_string(status)}}).Increment(); },
         [this](const std::string& sentence) { log_.warn("proxies", sentence); }}};
    net::Signals signals_{loop_, {SIGTERM, SIGINT, SIGHUP}, [this](int number) { on_signal(number); }};
    net::Listener game_listener_{
        loop_, addresses_,
        listening(options_.bind, options_.port, std::bind_front(&Server::take_game, this))};
    net::Listener http_listener_{
        loop_, addresses_,
        listening(options_.bind, options_.http_port, std::bind_front(&Server::take_http, this))};
    net::Listener admin_listener_{
        loop_, addresses_,
        listening(options_.admin_bind, options_.admin_port, std::bind_front(&Server::take_admin, this))};
    int64_t first_cursor_ = first_cursor();
    Ledger ledger_;
    Results results_{first_cursor_, !options_.data.empty(), results_listener()};
    Handover handover_{services_, results_, backend()};
    Durability durability_{services_, results_, ledger_, first_cursor_};
    std::unique_ptr<CharacterStore> characters_;
    Directory directory_;
    Matchmaker matchmaker_{services_, directory_, ledger_};
    Handshake handshake_{services_, waiting_, matchmaker_, tokens_, results_, ledger_};
    Reloader reloader_{services_, directory_};
    PublicRoutes public_routes_{services_, directory_, handshake_, pages_, origins_};
    AdminRoutes admin_routes_{{services_, directory_, handshake_, reloader_, results_, handover_, ledger_,
                               matchmaker_, pages_, [this] { drain(); }},
                              admin_token_.value()};
    std::optional<Agones> agones_;
    net::Timer sweep_{loop_};
    net::Clock::time_point busy_at_ =
        net::Clock::now();  // the last time that it had, or was waiting for, players
    net::Clock::time_point forgot_at_;
    net::Clock::time_point reported_at_;
    net::Clock::time_point stopped_at_;
    bool is_handing_over_ = false;
};

}  // namespace

void serve(const ServerOptions& options) {
    prepare_process(options.log_format == "json");
    Server(options, load_hosted_worlds(options)).run();
}

}  // namespace lair::host
