// Every limit on what a world, a map or a client may ask of the server. docs/hosting/limits.md explains them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lair::limits {

// Files.
inline constexpr size_t kTomlBytes = size_t{16} << 20;
inline constexpr size_t kMapBytes = size_t{256} << 20;
inline constexpr int kNesting = 64;
inline constexpr size_t kInheritedValues = 500'000;  // that `extends` copies

// Worlds.
inline constexpr int32_t kMapSide = 4096;  // of one map, and of all of a world's side by side
inline constexpr int32_t kEntities = 2'000'000;
inline constexpr int32_t kPlayers = 10'000;
inline constexpr int32_t kTickRate = 128;
inline constexpr int32_t kDistance = 8192;  // cells, in any setting
inline constexpr int32_t kSpeed = 128;      // cells a second
inline constexpr int32_t kSeconds = 1'000'000;
inline constexpr int32_t kAmount = 1'000'000'000;  // hit points, damage and stats
inline constexpr size_t kAbilities = 32;           // buttons in a world, and weapons of one monster
inline constexpr size_t kStats = 1024;
inline constexpr size_t kStatuses = 1024;
inline constexpr size_t kTeams = 64;  // with the built-in ones
inline constexpr int32_t kStacks = 100;
inline constexpr int32_t kFactor = 100;  // by which anything is multiplied
inline constexpr int32_t kPellets = 64;  // of one use of a weapon, and victims of one pellet
inline constexpr int32_t kDropsAtOnce = 1000;
inline constexpr int32_t kInventorySlots = 1000;
inline constexpr int32_t kItemStack = 1'000'000;
inline constexpr size_t kPilesOfPlayer = 50;   // that one has dropped, and that still lie there
inline constexpr size_t kDroppedPiles = 2500;  // likewise, of all players
// Effects can trigger others, by a rule or a status. The first bounds one chain, and the second the effects
// of a tick that are further down a chain than its second link.
inline constexpr int32_t kChainLinks = 16;
inline constexpr int32_t kChainedEffects = 10'000;
inline constexpr size_t kNames = 4096;  // kinds, states, weapons or events in a world

// Scripts. Instructions are Lua's, and a call into the game or the library counts as the work that it does.
inline constexpr size_t kScriptBytes = size_t{1} << 20;
inline constexpr int64_t kLoadInstructions = 10'000'000;
inline constexpr int64_t kTickInstructions = 1'000'000;  // for handlers, and as many again for facts
inline constexpr int64_t kCallInstructions = 250'000;
inline constexpr int64_t kLateCallInstructions = 2'000;  // once the tick's are used up
inline constexpr int kCallDepth = 1000;
inline constexpr size_t kCallStringBytes = size_t{4} << 20;
inline constexpr size_t kScriptMemory = size_t{64} << 20;
inline constexpr int64_t kStorageBytes = int64_t{4} << 20;
inline constexpr int64_t kSeatStorageBytes = int64_t{16} << 10;  // more, for each seat of a persistent world
inline constexpr int64_t kDataBytes = int64_t{16} << 10;  // of a message, a published value or a timer's data
inline constexpr int kDataDepth = 16;
inline constexpr size_t kScriptNameBytes = 64;
inline constexpr size_t kScriptTimers = 2048;
inline constexpr size_t kPublishedValues = 256;  // for the room and its teams, and again for each player
inline constexpr size_t kMenuOptions = 32;
inline constexpr size_t kMenuCharacters = 2048;
inline constexpr size_t kScriptMessages = 16'384;  // in a tick

// Clients. The size of a frame is part of the protocol: see wire/constants.h.
inline constexpr size_t kNameCharacters = 32;
inline constexpr size_t kChatCharacters = 256;
inline constexpr int32_t kChatBurst = 5;  // lines; then one a second
inline constexpr int32_t kMessagesPerTick = 8;
inline constexpr int32_t kRequestBurst = 40;
inline constexpr int32_t kRequestsPerSecond = 20;
inline constexpr size_t kWaitingMessageBytes = size_t{256}
                                               << 10;  // from scripts, for a client that is behind
inline constexpr size_t kEventsInSnapshot = 128;  // past it they are merged, and the least relevant left out
// Of the maps that a room starts to send in one tick, to players who are in it already.
inline constexpr size_t kWelcomeBytesPerTick = size_t{16} << 20;
inline constexpr size_t kSpectators = 64;  // in a room
inline constexpr size_t kCodeCharacters = 64;
inline constexpr size_t kRememberedPlayers = 1024;  // who have left a room
inline constexpr int32_t kRememberSeconds = 600;    // in a world without rounds
inline constexpr int32_t kAbandonSeconds = 60;  // for which an empty room keeps its round for those who left
inline constexpr size_t kPlayersWithPresence = 64;  // in a larger room, joins and leaves are not announced

// The defaults of limits that `lair serve` has a flag for.
inline constexpr int32_t kHelloSeconds = 5;
inline constexpr int32_t kSilenceSeconds = 15;
inline constexpr int32_t kStallSeconds = 15;
inline constexpr int32_t kConnectionsPerAddress = 64;
inline constexpr int32_t kSeatSeconds = 30;
inline constexpr int32_t kEmptySeconds = 300;
inline constexpr int32_t kRooms = 1000;
inline constexpr int32_t kRoomsPerMinute = 6;    // from one address
inline constexpr int32_t kJoinsPerMinute = 240;  // likewise
inline constexpr int32_t kDrainSeconds = 5;

}  // namespace lair::limits
