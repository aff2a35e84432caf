// Joins a server, walks to the right for 40 ticks, and prints what it sees.
//     lair-example [HOST:PORT]
#include <chrono>
#include <iostream>

#include "client/client.h"
#include "client/text.h"

int main(int argc, char** argv) try {
    lair::v1::Hello hello;
    hello.set_name("walker");
    lair::client::Client client(argc > 1 ? argv[1] : "127.0.0.1:7777", hello);

    lair::v1::Input right;
    right.set_move_x(1000);
    int snapshots = 0;
    const auto on_snapshot = [&](const lair::client::View&) {
        client.send_input(right);
        ++snapshots;
    };
    // poll() also resumes a lost connection, and the client's destructor gives up the seat.
    while (client.poll(on_snapshot) && snapshots < 40) client.wait(std::chrono::seconds(1));
    if (const auto& ending = client.ending()) throw std::runtime_error(ending->message);

    const lair::client::View& view = client.view();
    for (const lair::client::Entity& entity : view.entities()) {
        std::cout << lair::client::printable(view.kind_name(entity.kind)) << '#' << entity.id << " at "
                  << entity.anchor.x_at(view.tick()) / 256.0 << ", "
                  << entity.anchor.y_at(view.tick()) / 256.0 << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
