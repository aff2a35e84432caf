// The names under which fields are saved. They are part of the format: change none, and raise kFormat when
// you add one. A struct with a field that is missing here does not compile.
#pragma once

#include <boost/describe/class.hpp>

#include "game/outline.h"
#include "game/state.h"

// clang-format off
namespace lair {
BOOST_DESCRIBE_STRUCT(Vec2, (), (x, y))
BOOST_DESCRIBE_STRUCT(EntityId, (), (slot, serial))
}  // namespace lair

namespace lair::map {
BOOST_DESCRIBE_STRUCT(Cell, (), (x, y))
BOOST_DESCRIBE_STRUCT(Rect, (), (x, y, width, height))
}  // namespace lair::map

namespace lair::sim {
BOOST_DESCRIBE_STRUCT(Body, (), (position, velocity, serial, health, kind, state, facing, revision, role, rooted,
                                 invulnerable, in_duel))
BOOST_DESCRIBE_STRUCT(Action, (), (start, target, weapon, duration, rewind))
BOOST_DESCRIBE_STRUCT(Stride, (), (from, to, speed))
BOOST_DESCRIBE_STRUCT(Cooldowns, (), (since, left))
BOOST_DESCRIBE_STRUCT(Actor, (), (action, weapons, cooldowns, attacker, hit_at, died_at, stride, teleports, object_id))
BOOST_DESCRIBE_STRUCT(Event, (), (type, source, target, subject, position, amount, source_kind, target_kind))
BOOST_DESCRIBE_STRUCT(Flight, (), (id, owner, left, weapon, side))
BOOST_DESCRIBE_STRUCT(Duel, (), (monster, player, weapon, turn_time, reply_time, deadline, players_turn))
BOOST_DESCRIBE_STRUCT(Past::Move, (), (tick, from))
BOOST_DESCRIBE_STRUCT(Past, (), (depth, moves))
}  // namespace lair::sim

namespace lair::ai {
BOOST_DESCRIBE_STRUCT(Brain, (), (entered, progress_at, milestone, offset, home, target, route, heading, state))
BOOST_DESCRIBE_STRUCT(Quadrilateral, (), (origin, shortest, longest, seed, corner))
BOOST_DESCRIBE_STRUCT(Memory, (), (timer, seen_at, heard_at, called_at, shuns_until, shunned, summoner, goal, shape,
                                   pack, minions, waypoint, patrol, zone, has_goal))
BOOST_DESCRIBE_STRUCT(ThreatTable::Entry, (), (player, threat))
BOOST_DESCRIBE_STRUCT(ThreatTable, (), (entries))
BOOST_DESCRIBE_STRUCT(Route, (), (owner, wanted, goal, planned_at, waypoints, queued, failed))
BOOST_DESCRIBE_STRUCT(PackCall, (), (caller, target, radius))
BOOST_DESCRIBE_STRUCT(Summons, (), (summoner, kind, count, radius))
}  // namespace lair::ai

namespace lair::game {
BOOST_DESCRIBE_STRUCT(NamedAmount, (), (name, amount))
BOOST_DESCRIBE_STRUCT(Character::Ability, (), (button, granted, ready_at))
BOOST_DESCRIBE_STRUCT(Character::Body, (), (health, max_health, died_at, position, facing, abilities))
BOOST_DESCRIBE_STRUCT(Character, (), (player_class, stats, body))
BOOST_DESCRIBE_STRUCT(Player, (), (id, name, subject, key, guest, visit, tokens, start, kept))
BOOST_DESCRIBE_STRUCT(Departed, (), (subject, guest, left_at, character))
BOOST_DESCRIBE_STRUCT(Standing, (), (player, name, score))
BOOST_DESCRIBE_STRUCT(Respawn, (), (due, spawner))
BOOST_DESCRIBE_STRUCT(Perishable, (), (id, until))
BOOST_DESCRIBE_STRUCT(Round, (), (number, outcome, ends, all_down))
BOOST_DESCRIBE_STRUCT(State, (), (seed, tick, bodies, actors, stats, free_slots, last_serial, player_slots, moving,
                                  acting, fallen, striding, flights, duels, past, events, brains, memories, threats,
                                  routes, unused_routes, route_queue, sleepless, last_pack, calls, disbanding,
                                  disbanded, summons, players, spawned_by, respawns, group_sizes, perishables,
                                  open_doors, round, rounds_begun, standings, departed))
BOOST_DESCRIBE_STRUCT(Outline::Kind, (), (name, role, wall_radius, weapons, states))
BOOST_DESCRIBE_STRUCT(Outline::Weapon, (), (name, windup))
BOOST_DESCRIBE_STRUCT(Outline::Spawner, (), (kind, point, area, count, respawns))
BOOST_DESCRIBE_STRUCT(Outline, (), (ground, kinds, weapons, spawners, stats, states, events, buttons, patrols, groups,
                                    round_time))
}  // namespace lair::game
// clang-format on
