// What only one of the databases does.
#include <arpa/inet.h>
#include <sys/socket.h>

#include <fstream>

#include "store/test_databases.h"

namespace lair::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

class SqliteFile : public DatabaseTest {};

TEST_P(SqliteFile, HasAWriteAheadLog) {
    open_sqlite(file());
    EXPECT_THAT(query("PRAGMA journal_mode"), ElementsAre("wal"));
}

TEST_P(SqliteFile, ThatIsSomethingElseIsRefusedByName) {
    std::ofstream(file()) << std::string(1000, 'x');
    EXPECT_THAT([&] { open_sqlite(file()); },
                ThrowsMessage<Error>(HasSubstr(file() + ": file is not a database")));
    EXPECT_EQ(std::filesystem::file_size(file()), 1000U);
}

TEST_P(SqliteFile, CanBeInMemoryAndOutlastsAFailureThere) {
    TestHolder east{open_sqlite(":memory:"), "east"};
    east.claim("ann");
    east.save("ann", "1");
    --east.version;
    EXPECT_THROW(east.sync(), Error);
    EXPECT_EQ(east.claim("ann").record, "1");
}

INSTANTIATE_TEST_SUITE_P(Store, SqliteFile, testing::Values("sqlite"), database_name);

class PostgresServer : public DatabaseTest {};

TEST_P(PostgresServer, IsReconnectedToAtTheNextUse) {
    const std::string name = std::filesystem::path(folder_).filename();
    TestHolder east{open_postgres(url_ + "&application_name=" + name), "east"};
    east.claim("ann");
    query("SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE application_name = '" + name +
          "'");
    EXPECT_THROW(east.save("ann", "1"), Error);
    east.save("ann", "2");
    EXPECT_EQ(east.store.read("vale", "ann").record, "2");
}

TEST_P(PostgresServer, ThatFallsSilentIsGivenUpOn) {
    const std::unique_ptr<Database> slow = postgres_database(url_, std::chrono::milliseconds(1500));
    // Its patience holds for connecting too, which a stalled machine may outlast.
    for (int tries = 1;; ++tries) {
        try {
            slow->connect();
            break;
        } catch (const Error&) {
            ASSERT_LT(tries, 40);
        }
    }
    EXPECT_THAT([&] { slow->run({{"SET statement_timeout = 0"}, {"SELECT pg_sleep(30)"}}); },
                ThrowsMessage<Error>(HasSubstr("no answer in 2000 ms")));
}

TEST_P(PostgresServer, NeverHasThePasswordRepeated) {
    // The server names the user that it does not know.
    EXPECT_THAT([&] { open_postgres(url_ + "&password=hunter2&user=hunter2").check(); },
                ThrowsMessage<Error>(AllOf(HasSubstr("***"), Not(HasSubstr("hunter2")))));
}

INSTANTIATE_TEST_SUITE_P(Store, PostgresServer, testing::Values("postgres"), database_name);

TEST(PostgresUrl, ThatIsMalformedIsRefusedAndNotQuoted) {
    for (const char* url :
         {"hunter2", "password=hunter2", "mysql://ann:hunter2@127.0.0.1/db", "postgresql://ann:hunter2",
          "postgresql://ann:hunter2%zz@127.0.0.1/db", "postgresql://ann:a@hunter2@127.0.0.1/db",
          "postgresql://ann:12/hunter2@127.0.0.1/db", "postgresql://ann:hunter2@[::1/db",
          "postgresql://127.0.0.1?password=a@hunter2", "postgresql://127.0.0.1/db?password=a&hunter2"}) {
        EXPECT_THAT([&] { open_postgres(url); }, ThrowsMessage<BadUrl>(Not(HasSubstr("hunter2")))) << url;
    }
    EXPECT_NO_THROW(open_postgres("postgres://ann:a%40b@127.0.0.1:1,[::1]:2/db?sslmode=require"));
}

TEST(PostgresUrl, OfAPortThatNeverAnswersTimesOut) {
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof(address);
    auto* const general = reinterpret_cast<sockaddr*>(&address);
    ASSERT_TRUE(bind(listener, general, size) == 0 && listen(listener, 1) == 0 &&
                getsockname(listener, general, &size) == 0);
    Store store = open_postgres("postgresql://ann@127.0.0.1:" + std::to_string(ntohs(address.sin_port)));
    EXPECT_THAT([&] { store.check(); }, ThrowsMessage<Error>(HasSubstr("timeout")));
    close(listener);
}

}  // namespace
}  // namespace lair::store
