#include <iostream>

#include "app/commands.h"
#include "content/parsing/report.h"
#include "core/text.h"

int main(int argc, char** argv) {
    try {
        return lair::app::run(argc, argv);
    } catch (const lair::content::Error& fault) {
        std::cerr << fault.what() << '\n';
    } catch (const std::exception& fault) {
        std::cerr << "lair: " << lair::printable(fault.what()) << '\n';
    }
    return 1;
}
