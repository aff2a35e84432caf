# Written by client_test/codegen/generate.py from protocol.proto. Do not edit.
class_name LairProtocol
## The messages of protocol.proto, such as [code]LairProtocol.Welcome[/code].
##
## A message that is absent is null. Any other field that can be absent has a [code]has_[/code] beside it.

# Godot refuses an inner class that has the name of one of the game's classes, and allows such a constant.
@warning_ignore_start("shadowed_global_identifier")

const ClientMessage = LairV1ClientMessage
const ServerMessage = LairV1ServerMessage
const Hello = LairV1Hello
const Leave = LairV1Leave
const Say = LairV1Say
const Chat = LairV1Chat
const Presence = LairV1Presence
const Request = LairV1Request
const ItemRequest = LairV1ItemRequest
const Custom = LairV1Custom
const Choice = LairV1Choice
const Notice = LairV1Notice
const Menu = LairV1Menu
const MenuOption = LairV1MenuOption
const Published = LairV1Published
const PublishedEntry = LairV1PublishedEntry
const Watch = LairV1Watch
const Pause = LairV1Pause
const Ping = LairV1Ping
const Pong = LairV1Pong
const Close = LairV1Close
const PlayerInput = LairV1Input
const Point = LairV1Point
const Welcome = LairV1Welcome
const File = LairV1File
const Team = LairV1Team
const StatusType = LairV1StatusType
const Units = LairV1Units
const Map = LairV1Map
const Area = LairV1Area
const Kind = LairV1Kind
const Item = LairV1Item
const Holding = LairV1Holding
const Interaction = LairV1Interaction
const ActionType = LairV1ActionType
const Stat = LairV1Stat
const Snapshot = LairV1Snapshot
const Entity = LairV1Entity
const ActiveStatus = LairV1ActiveStatus
const Action = LairV1Action
const Event = LairV1Event
const Self = LairV1Self
const Status = LairV1Status
const Ability = LairV1Ability
const RoomState = LairV1RoomState
const TeamScore = LairV1TeamScore
const Score = LairV1Score


## Everything that a client sends. The first message is a Hello.
class LairV1ClientMessage:
	var input: LairV1Input = null
	var hello: LairV1Hello = null
	var ping: LairV1Ping = null
	var pong: LairV1Pong = null
	var say: LairV1Say = null
	var watch: LairV1Watch = null
	var leave: LairV1Leave = null
	var request: LairV1Request = null

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if input:
			writer.tag(10).bytes(input.write())
		if hello:
			writer.tag(18).bytes(hello.write())
		if ping:
			writer.tag(26).bytes(ping.write())
		if pong:
			writer.tag(34).bytes(pong.write())
		if say:
			writer.tag(42).bytes(say.write())
		if watch:
			writer.tag(50).bytes(watch.write())
		if leave:
			writer.tag(58).bytes(leave.write())
		if request:
			writer.tag(66).bytes(request.write())
		return writer.written


## Everything that the server sends. The first message is a Welcome or a Close.
class LairV1ServerMessage:
	var snapshot: LairV1Snapshot = null
	var welcome: LairV1Welcome = null
	var ping: LairV1Ping = null
	var pong: LairV1Pong = null
	var close: LairV1Close = null
	var chat: LairV1Chat = null
	var pause: LairV1Pause = null
	var presence: LairV1Presence = null
	var custom: LairV1Custom = null
	var notice: LairV1Notice = null
	var menu: LairV1Menu = null
	var published: LairV1Published = null

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					_clear_body()
					snapshot = LairV1Snapshot.new()
					snapshot.read(reader, reader.end_of_field())
				18:
					_clear_body()
					welcome = LairV1Welcome.new()
					welcome.read(reader, reader.end_of_field())
				26:
					_clear_body()
					ping = LairV1Ping.new()
					ping.read(reader, reader.end_of_field())
				34:
					_clear_body()
					pong = LairV1Pong.new()
					pong.read(reader, reader.end_of_field())
				42:
					_clear_body()
					close = LairV1Close.new()
					close.read(reader, reader.end_of_field())
				50:
					_clear_body()
					chat = LairV1Chat.new()
					chat.read(reader, reader.end_of_field())
				58:
					_clear_body()
					pause = LairV1Pause.new()
					pause.read(reader, reader.end_of_field())
				66:
					_clear_body()
					presence = LairV1Presence.new()
					presence.read(reader, reader.end_of_field())
				74:
					_clear_body()
					custom = LairV1Custom.new()
					custom.read(reader, reader.end_of_field())
				82:
					_clear_body()
					notice = LairV1Notice.new()
					notice.read(reader, reader.end_of_field())
				90:
					_clear_body()
					menu = LairV1Menu.new()
					menu.read(reader, reader.end_of_field())
				98:
					_clear_body()
					published = LairV1Published.new()
					published.read(reader, reader.end_of_field())
				_:
					reader.skip(tag)
		reader.finish(end)

	func _clear_body() -> void:
		snapshot = null
		welcome = null
		ping = null
		pong = null
		close = null
		chat = null
		pause = null
		presence = null
		custom = null
		notice = null
		menu = null
		published = null


## Asks for a seat.
class LairV1Hello:
	## The version that the client was written for: 1.
	var protocol_version: int = 0
	## 1 to 32 characters, some visible, and no control characters.
	var name: String = ""
	## Empty for the server's first world.
	var world: String = ""
	## A Welcome.room, to join that room; empty for any room of the world.
	var room: String = ""
	## The name of a kind with ROLE_PLAYER; empty for the world's first.
	var player_class: String = ""
	## A join token (a JWT), for a server that needs one. Its claims win over this message.
	var token: String = ""
	## With `room`: takes back the seat whose Welcome had this. No join token is needed.
	var resume_token: String = ""
	## Watch through a player's eyes, and take no seat.
	var spectate: bool = false
	## With no `room`: opens a room that only its code leads to.
	var open_private_room: bool = false
	## A Welcome.guest_key from any earlier visit, by which a room knows a guest again.
	var guest_key: String = ""
	## The name of a playable team. It is a wish: a class's own team, or a full team, overrules it.
	var team: String = ""

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if protocol_version:
			writer.tag(8).uint32(protocol_version)
		if name:
			writer.tag(18).string(name)
		if world:
			writer.tag(26).string(world)
		if room:
			writer.tag(34).string(room)
		if player_class:
			writer.tag(42).string(player_class)
		if token:
			writer.tag(50).string(token)
		if resume_token:
			writer.tag(58).string(resume_token)
		if spectate:
			writer.tag(64).boolean(spectate)
		if open_private_room:
			writer.tag(72).boolean(open_private_room)
		if guest_key:
			writer.tag(82).string(guest_key)
		if team:
			writer.tag(90).string(team)
		return writer.written


## Gives up the seat at once. The server then closes the connection, with no Close.
class LairV1Leave:
	func write() -> PackedByteArray:
		return []


## A line of chat, for everybody in the room.
class LairV1Say:
	## 1 to 256 characters.
	var text: String = ""

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if text:
			writer.tag(10).string(text)
		return writer.written


## A line that somebody said, or the server's answer to a Say that it did not pass on.
class LairV1Chat:
	## The speaker's Entity.id; 0 for a spectator and for the server.
	var player_id: int = 0
	## The speaker's; empty for the server. Show it as text.
	var name: String = ""
	## It has no control characters. Show it as text.
	var text: String = ""
	## The server's answer to a Say that it did not pass on: `text` says why.
	var refused: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					player_id = reader.uint32()
				18:
					name = reader.string()
				26:
					text = reader.string()
				32:
					refused = reader.boolean()
				_:
					reader.skip(tag)
		reader.finish(end)


## Another player took a seat, or gave one up. A room of more than 64 players sends none.
class LairV1Presence:
	## Its Entity.id.
	var player_id: int = 0
	## Show it as text.
	var name: String = ""
	## False if it left.
	var joined: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					player_id = reader.uint32()
				18:
					name = reader.string()
				24:
					joined = reader.boolean()
				_:
					reader.skip(tag)
		reader.finish(end)


## Something that a player asks of the world's scripts, or does with an item. Requests are handled in order, and none is merged with another. One that is not handled is answered by a Notice with `refused`.
class LairV1Request:
	## For a handler of `lair.on_message`.
	var message: LairV1Custom = null
	## The id of an entity in view whose kind has an `interaction`.
	var interact: int = 0
	var has_interact: bool = false
	## From the menu that is open.
	var choice: LairV1Choice = null
	var item: LairV1ItemRequest = null

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if message:
			writer.tag(10).bytes(message.write())
		if has_interact:
			writer.tag(16).uint32(interact)
		if choice:
			writer.tag(26).bytes(choice.write())
		if item:
			writer.tag(34).bytes(item.write())
		return writer.written


class LairV1ItemRequest:
	enum Action {
		USE = 0,
		## In place of whatever is in its equipment slot.
		EQUIP = 1,
		UNEQUIP = 2,
		DROP = 3,
	}

	var action: int = 0
	## The name of a kind in Status.inventory.
	var item: String = ""
	## How many to drop; 0 for one.
	var count: int = 0

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if action:
			writer.tag(8).uint32(action)
		if item:
			writer.tag(18).string(item)
		if count:
			writer.tag(24).uint32(count)
		return writer.written


## A message of the game's own, from a player to the scripts or from the scripts to a player.
class LairV1Custom:
	## 1 to 64 bytes.
	var name: String = ""
	## Optional. At most 16 deep. In a script's, an entity is its id.
	var data: Variant = null
	var has_data: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					name = reader.string()
				18:
					data = reader.value()
					has_data = true
				_:
					reader.skip(tag)
		reader.finish(end)

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if name:
			writer.tag(10).string(name)
		if has_data:
			writer.tag(18).value(data)
		return writer.written


class LairV1Choice:
	## The Menu.id.
	var menu: int = 0
	## Index into Menu.options. When absent, the menu is closed with no choice.
	var option: int = 0
	var has_option: bool = false

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if menu:
			writer.tag(8).uint32(menu)
		if has_option:
			writer.tag(16).uint32(option)
		return writer.written


## Text for the player to notice, such as "Wave 3".
class LairV1Notice:
	## It has no control characters. Show it as text.
	var text: String = ""
	## The server's answer to a Request that it did not handle: `text` says why.
	var refused: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					text = reader.string()
				16:
					refused = reader.boolean()
				_:
					reader.skip(tag)
		reader.finish(end)


## The player's open menu, in place of the last. A Welcome closes it, and it is sent again if it is still open.
class LairV1Menu:
	## Another for each menu that is opened; 0 if none is open.
	var id: int = 0
	## Show it as text.
	var title: String = ""
	## It may have line feeds. Show it as text.
	var text: String = ""
	## At most 32.
	var options: Array[LairV1MenuOption] = []
	## It cannot be closed with no choice.
	var required: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					id = reader.uint32()
				18:
					title = reader.string()
				26:
					text = reader.string()
				34:
					options.append(LairV1MenuOption.new())
					options[-1].read(reader, reader.end_of_field())
				40:
					required = reader.boolean()
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1MenuOption:
	## Show it as text.
	var text: String = ""
	## A second line, such as a price; may be empty. Show it as text.
	var detail: String = ""
	## It is shown, and cannot be chosen.
	var disabled: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					text = reader.string()
				18:
					detail = reader.string()
				24:
					disabled = reader.boolean()
				_:
					reader.skip(tag)
		reader.finish(end)


## Changes to the values that scripts have published to this client. A Welcome empties them, and they are sent again.
class LairV1Published:
	var entries: Array[LairV1PublishedEntry] = []

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					entries.append(LairV1PublishedEntry.new())
					entries[-1].read(reader, reader.end_of_field())
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1PublishedEntry:
	## A client that knows nothing of the game shows those that do not start with "_".
	var name: String = ""
	## When absent, the value is withdrawn. Show its text as text.
	var value: Variant = null
	var has_value: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					name = reader.string()
				18:
					value = reader.value()
					has_value = true
				_:
					reader.skip(tag)
		reader.finish(end)


## A spectator's choice of whom to follow, or a debugger's of which map to see.
class LairV1Watch:
	## An Entity.id; 0 for the next player in turn.
	var player_id: int = 0
	## A debugger's: one of Welcome.maps.
	var map: String = ""

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if player_id:
			writer.tag(8).uint32(player_id)
		if map:
			writer.tag(18).string(map)
		return writer.written


## A debugger has stopped the simulation, or let it go on. Repeated each second while it is stopped.
class LairV1Pause:
	## While true, snapshots come only when the debugger steps.
	var paused: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					paused = reader.boolean()
				_:
					reader.skip(tag)
		reader.finish(end)


## Either side may send one; the other answers with a Pong.
class LairV1Ping:
	## Any value.
	var nonce: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					nonce = reader.uint64()
				_:
					reader.skip(tag)
		reader.finish(end)

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if nonce:
			writer.tag(8).uint64(nonce)
		return writer.written


class LairV1Pong:
	## The Ping's.
	var nonce: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					nonce = reader.uint64()
				_:
					reader.skip(tag)
		reader.finish(end)

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if nonce:
			writer.tag(8).uint64(nonce)
		return writer.written


## The last message on a connection.
class LairV1Close:
	enum Reason {
		UNSPECIFIED = 0,
		## The server is stopping.
		SHUTDOWN = 1,
		## Not a ClientMessage, or one that breaks the protocol.
		BAD_MESSAGE = 2,
		## A length prefix past the limit.
		FRAME_TOO_LARGE = 3,
		## Hello.protocol_version is 0 or newer than the server's.
		UNSUPPORTED_VERSION = 4,
		## Hello.name is blank, too long, or has control characters.
		BAD_NAME = 5,
		## Hello.world is not hosted here.
		UNKNOWN_WORLD = 6,
		## Hello.room does not exist.
		UNKNOWN_ROOM = 7,
		## Hello.player_class is not in the world.
		UNKNOWN_CLASS = 8,
		## Every seat is taken.
		ROOM_FULL = 9,
		## No whole Hello came in time.
		HELLO_TIMEOUT = 10,
		## Nothing came for too long.
		SILENT = 11,
		## The client made no progress in reading for too long.
		NOT_READING = 12,
		## The message rate is past the limit.
		TOO_MANY_MESSAGES = 13,
		## This address has too many connections.
		TOO_MANY_CONNECTIONS = 14,
		## The room failed.
		INTERNAL_ERROR = 15,
		## The server needs Hello.token.
		TOKEN_MISSING = 16,
		## It is no JWT, lacks a claim, or is for another audience or a later time.
		TOKEN_INVALID = 17,
		## Its algorithm is not HS256.
		TOKEN_UNSIGNED = 18,
		## It was not signed with one of the server's secrets.
		TOKEN_BAD_SIGNATURE = 19,
		## Its time is over, or its balance is out of date. Get a new one.
		TOKEN_EXPIRED = 20,
		## It is for another room or world than the Hello asks for.
		TOKEN_WRONG_ROOM = 21,
		## Hello.resume_token holds no seat any more. Join the same room afresh.
		SEAT_GONE = 22,
		## Another connection took the seat over.
		REPLACED = 23,
		## An operator removed the player.
		KICKED = 24,
		## The room was closed.
		ROOM_CLOSED = 25,
		## The server lets its rooms finish, and takes nobody new.
		DRAINING = 26,
		## The server has all the rooms that it may, or this address opens them too fast.
		TOO_MANY_ROOMS = 27,
		## This address joins too fast.
		TOO_MANY_JOINS = 28,
		## The world or the token does not let this client watch.
		NO_SPECTATING = 29,
		## Hello.team is not a playable team, or the token's is no team.
		UNKNOWN_TEAM = 30,
		## The server cannot load or save characters just now.
		STORE_UNAVAILABLE = 31,
		## Another room has yet to let go of the character.
		CHARACTER_IN_USE = 32,
		## The stored character is damaged. It is left as it is, for an operator.
		CHARACTER_UNREADABLE = 33,
	}

	## For programs.
	var reason: int = 0
	## A sentence for people.
	var message: String = ""
	## Whether the same Hello may succeed later.
	var retry: bool = false
	## Milliseconds to wait before retrying.
	var retry_after_ms: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					reason = reader.uint32()
				18:
					message = reader.string()
				24:
					retry = reader.boolean()
				32:
					retry_after_ms = reader.uint32()
				_:
					reader.skip(tag)
		reader.finish(end)


## What the player wants for one tick. Send one every tick, even when idle: it also acknowledges snapshots.
class LairV1Input:
	## Counts up from 1; echoed in Self.last_input.
	var sequence: int = 0
	## Thousandths of full speed. A vector longer than 1000 is shortened.
	var move_x: int = 0
	## Thousandths of full speed.
	var move_y: int = 0
	## 1/65536 turn. When absent, the player faces the way it moves.
	var aim: int = 0
	var has_aim: bool = false
	## Bit i presses Welcome.buttons[lb]i] once.
	var buttons: int = 0
	## The tick of the last snapshot applied; 0 before the first.
	var ack_tick: int = 0
	## 1/256 tick: how far the picture on screen is behind ack_tick.
	var view_delay: int = 0
	## Aims at a point, in place of aim.
	var target_point: LairV1Point = null
	## Aims at an entity in view, in place of target_point and aim.
	var target_id: int = 0

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if sequence:
			writer.tag(8).uint32(sequence)
		if move_x:
			writer.tag(16).sint32(move_x)
		if move_y:
			writer.tag(24).sint32(move_y)
		if has_aim:
			writer.tag(32).uint32(aim)
		if buttons:
			writer.tag(40).uint32(buttons)
		if ack_tick:
			writer.tag(48).uint64(ack_tick)
		if view_delay:
			writer.tag(56).uint32(view_delay)
		if target_point:
			writer.tag(66).bytes(target_point.write())
		if target_id:
			writer.tag(72).uint32(target_id)
		return writer.written


class LairV1Point:
	## Position units.
	var x: int = 0
	## Position units.
	var y: int = 0

	func write() -> PackedByteArray:
		var writer := LairWriter.new()
		if x:
			writer.tag(8).sint32(x)
		if y:
			writer.tag(16).sint32(y)
		return writer.written


## The tables that snapshots index into. A later Welcome replaces them and empties the view. One comes with each change of map.
class LairV1Welcome:
	enum Movement {
		## Circles that slide along walls.
		FREE = 0,
		## Cell by cell, in four directions.
		GRID = 1,
	}

	## The version that the server speaks on this connection.
	var protocol_version: int = 0
	## The Entity.id of this client's player; 0 for a spectator.
	var player_id: int = 0
	## Ticks a second.
	var tick_rate: int = 0
	## The world's name.
	var world: String = ""
	## The room's code.
	var room: String = ""
	## The scales of this protocol's numbers.
	var units: LairV1Units = null
	## Position units.
	var view_radius: int = 0
	## Whether walls hide entities.
	var fog: bool = false
	## How creatures move.
	var movement: int = 0
	## The walls.
	var map: LairV1Map = null
	## Indexed by Entity.kind.
	var kinds: Array[LairV1Kind] = []
	## Indexed by Entity.state.
	var states: Array[String] = []
	## Indexed by Action.type.
	var actions: Array[LairV1ActionType] = []
	## Indexed by Event.type.
	var events: Array[String] = []
	## In the order of Entity.stats and Status.stats.
	var stats: Array[LairV1Stat] = []
	## In the order of the bits of Input.buttons.
	var buttons: Array[String] = []
	## A sentence that tells a player what to do in this world.
	var description: String = ""
	## A secret for Hello.resume_token; empty for a spectator.
	var resume_token: String = ""
	## Seconds for which the seat is kept once the connection is lost.
	var resume_seconds: int = 0
	## Whether only its code leads to this room.
	var is_private: bool = false
	## A secret for Hello.guest_key. Keep it for later visits. Empty if there is no new one.
	var guest_key: String = ""
	## The room knew this player, and gave its seat or its character back.
	var returned: bool = false
	## Indexed by Entity.team. The first has no name, and is that of things.
	var teams: Array[LairV1Team] = []
	## Indexed by ActiveStatus.type.
	var statuses: Array[LairV1StatusType] = []
	## Two players are foes even if their teams are allies, and so are their pets.
	var friendly_fire: bool = false
	## For a debugger: the names of the world's maps, if it has several.
	var maps: Array[String] = []
	## The player's character is saved. A guest needs its guest_key to get it back.
	var persistent: bool = false
	## The world file's own `client` table.
	var client: Dictionary = {}
	var has_client: bool = false
	## The images and sounds that `client` tables name, and that can be had.
	var files: Array[LairV1File] = []

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					protocol_version = reader.uint32()
				16:
					player_id = reader.uint32()
				24:
					tick_rate = reader.uint32()
				34:
					world = reader.string()
				42:
					room = reader.string()
				50:
					units = LairV1Units.new()
					units.read(reader, reader.end_of_field())
				56:
					view_radius = reader.uint32()
				64:
					fog = reader.boolean()
				72:
					movement = reader.uint32()
				82:
					map = LairV1Map.new()
					map.read(reader, reader.end_of_field())
				90:
					kinds.append(LairV1Kind.new())
					kinds[-1].read(reader, reader.end_of_field())
				98:
					states.append(reader.string())
				106:
					actions.append(LairV1ActionType.new())
					actions[-1].read(reader, reader.end_of_field())
				114:
					events.append(reader.string())
				122:
					stats.append(LairV1Stat.new())
					stats[-1].read(reader, reader.end_of_field())
				130:
					buttons.append(reader.string())
				138:
					description = reader.string()
				146:
					resume_token = reader.string()
				152:
					resume_seconds = reader.uint32()
				160:
					is_private = reader.boolean()
				170:
					guest_key = reader.string()
				176:
					returned = reader.boolean()
				186:
					teams.append(LairV1Team.new())
					teams[-1].read(reader, reader.end_of_field())
				194:
					statuses.append(LairV1StatusType.new())
					statuses[-1].read(reader, reader.end_of_field())
				200:
					friendly_fire = reader.boolean()
				210:
					maps.append(reader.string())
				216:
					persistent = reader.boolean()
				226:
					client = reader.struct()
					has_client = true
				234:
					files.append(LairV1File.new())
					files[-1].read(reader, reader.end_of_field())
				_:
					reader.skip(tag)
		reader.finish(end)


## An address is a URL relative to the server's web page. What it gives never changes: a file that is edited gets another.
class LairV1File:
	## As a `client` table has it.
	var name: String = ""
	var address: String = ""

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					name = reader.string()
				18:
					address = reader.string()
				_:
					reader.skip(tag)
		reader.finish(end)


## A team that is neither among its foes nor its allies is neutral: it can be hurt, but nobody seeks it out.
class LairV1Team:
	## As in the world file.
	var name: String = ""
	## Indexes into Welcome.teams.
	var foes: PackedInt64Array = []
	## Likewise, with its own.
	var allies: PackedInt64Array = []
	## Hello.team may name it.
	var playable: bool = false
	## Its players see what any living one of them sees.
	var shares_sight: bool = false
	## The world file's `client` table.
	var client: Dictionary = {}
	var has_client: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					name = reader.string()
				18:
					reader.packed_uint32(foes)
				16:
					foes.append(reader.uint32())
				26:
					reader.packed_uint32(allies)
				24:
					allies.append(reader.uint32())
				32:
					playable = reader.boolean()
				40:
					shares_sight = reader.boolean()
				50:
					client = reader.struct()
					has_client = true
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1StatusType:
	## As in the world file.
	var name: String = ""
	## The bits of Entity.Trait that it gives.
	var traits: int = 0
	## The world file's `client` table.
	var client: Dictionary = {}
	var has_client: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					name = reader.string()
				16:
					traits = reader.uint32()
				26:
					client = reader.struct()
					has_client = true
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1Units:
	## Position units in a cell: 256.
	var position: int = 0
	## Exact units in a cell: 65536.
	var exact: int = 0
	## Steps of Entity.facing in a turn: 256.
	var facing: int = 0
	## Steps of Input.aim in a turn: 65536.
	var aim: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					position = reader.uint32()
				16:
					exact = reader.uint32()
				24:
					facing = reader.uint32()
				32:
					aim = reader.uint32()
				_:
					reader.skip(tag)
		reader.finish(end)


## The map that the client is on. Every position in the protocol is on it. The lists of zones, gates and doors have the same indexes on every map of a world: an entry that lies on another map is empty.
class LairV1Map:
	## Cells.
	var width: int = 0
	## Cells.
	var height: int = 0
	## Cell i = y * width + x is a wall if bit i % 8 of byte i / 8 is set. No doors.
	var walls: PackedByteArray = []
	## Equal for maps of equal size and walls.
	var hash: int = 0
	## Pixels of a cell in the map's file; 0 if it has none.
	var tile_width: int = 0
	## Pixels.
	var tile_height: int = 0
	## Cells: where cell (0, 0) lies in the map's file.
	var origin_x: int = 0
	## Cells.
	var origin_y: int = 0
	## Named regions.
	var zones: Array[LairV1Area] = []
	## Openings between zones.
	var gates: Array[LairV1Area] = []
	## Walls, unless listed in RoomState.open_doors.
	var doors: Array[LairV1Area] = []
	## Empty in a world with one [lb]map].
	var name: String = ""
	## A player who walks into one is taken to the map that it is named for.
	var portals: Array[LairV1Area] = []
	## The address, as a File's, of a Tiled JSON map that draws this one; empty if there is none.
	var art: String = ""
	## The world file's `client` table.
	var client: Dictionary = {}
	var has_client: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					width = reader.uint32()
				16:
					height = reader.uint32()
				26:
					walls = reader.bytes()
				33:
					hash = reader.fixed64()
				40:
					tile_width = reader.uint32()
				48:
					tile_height = reader.uint32()
				56:
					origin_x = reader.sint32()
				64:
					origin_y = reader.sint32()
				74:
					zones.append(LairV1Area.new())
					zones[-1].read(reader, reader.end_of_field())
				82:
					gates.append(LairV1Area.new())
					gates[-1].read(reader, reader.end_of_field())
				90:
					doors.append(LairV1Area.new())
					doors[-1].read(reader, reader.end_of_field())
				98:
					name = reader.string()
				106:
					portals.append(LairV1Area.new())
					portals[-1].read(reader, reader.end_of_field())
				114:
					art = reader.string()
				122:
					client = reader.struct()
					has_client = true
				_:
					reader.skip(tag)
		reader.finish(end)


## A rectangle of cells.
class LairV1Area:
	## May be empty.
	var name: String = ""
	## Cells.
	var x: int = 0
	## Cells.
	var y: int = 0
	## Cells.
	var width: int = 0
	## Cells.
	var height: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					name = reader.string()
				16:
					x = reader.uint32()
				24:
					y = reader.uint32()
				32:
					width = reader.uint32()
				40:
					height = reader.uint32()
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1Kind:
	enum Role {
		UNSPECIFIED = 0,
		PLAYER = 1,
		MONSTER = 2,
		PROJECTILE = 3,
		PICKUP = 4,
		## A circle on the map where a weapon strikes. It has the weapon's name and `client` table.
		GROUND = 5,
		## A thing that only stands there, such as a lever. Bodies pass through it.
		PROP = 6,
	}

	## Not unique: a map can vary a kind.
	var name: String = ""
	## What sort of thing it is.
	var role: int = 0
	## Position units.
	var radius: int = 0
	## Hit points; 0 for what cannot be hurt. See Entity.max_health.
	var max_health: int = 0
	## The world file's `client` table.
	var client: Dictionary = {}
	var has_client: bool = false
	## Index into Welcome.teams. See Entity.team.
	var team: int = 0
	## Present if a script lets players interact with this kind.
	var interaction: LairV1Interaction = null
	## Present if players can carry it. On the map it is a pickup.
	var item: LairV1Item = null

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					name = reader.string()
				16:
					role = reader.uint32()
				24:
					radius = reader.uint32()
				32:
					max_health = reader.uint32()
				42:
					client = reader.struct()
					has_client = true
				48:
					team = reader.uint32()
				58:
					interaction = LairV1Interaction.new()
					interaction.read(reader, reader.end_of_field())
				66:
					item = LairV1Item.new()
					item.read(reader, reader.end_of_field())
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1Item:
	## How many fit in one slot of an inventory.
	var stack: int = 0
	## ACTION_USE does something.
	var usable: bool = false
	## Where it is equipped, such as "hand"; empty if it cannot be.
	var slot: String = ""
	var droppable: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					stack = reader.uint32()
				16:
					usable = reader.boolean()
				26:
					slot = reader.string()
				32:
					droppable = reader.boolean()
				_:
					reader.skip(tag)
		reader.finish(end)


## All that a player has of one item.
class LairV1Holding:
	## Index into Welcome.kinds.
	var kind: int = 0
	## It takes a slot for each Item.stack, or part of one.
	var count: int = 0
	## One of them is.
	var equipped: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					kind = reader.uint32()
				16:
					count = reader.uint32()
				24:
					equipped = reader.boolean()
				_:
					reader.skip(tag)
		reader.finish(end)


## A living player can interact with another entity that is within range, with no wall between.
class LairV1Interaction:
	## A verb for a prompt, such as "Talk". Show it as text.
	var label: String = ""
	## Position units, from centre to centre.
	var range: int = 0
	## With a creature: only while it is dead. Otherwise only while it lives.
	var when_dead: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					label = reader.string()
				16:
					range = reader.uint32()
				24:
					when_dead = reader.boolean()
				_:
					reader.skip(tag)
		reader.finish(end)


## A weapon's use, as far as a client needs it to draw and aim.
class LairV1ActionType:
	enum Form {
		UNSPECIFIED = 0,
		## Hits one creature within range, in front.
		MELEE = 1,
		## Hits the first creature along the aim, at once.
		SHOT = 2,
		## Launches an entity.
		PROJECTILE = 3,
		## Hits every foe within range.
		AREA = 4,
		## Heals the user and every ally within range.
		HEAL = 5,
		## Leaves a duel, on the player's turn; it does nothing elsewhere.
		FLEE = 6,
		## Hits every foe within range and arc.
		CONE = 7,
		## Acts on its user alone.
		SELF = 8,
	}

	enum Affects {
		## And neutrals.
		FOES = 0,
		ALLIES = 1,
		ALL = 2,
		DEAD_ALLIES = 3,
	}

	## The weapon's name.
	var name: String = ""
	## How it works.
	var form: int = 0
	## Position units, to the victim's edge or, on a grid, its centre.
	var range: int = 0
	## Ticks from Action.start_tick to the effect.
	var lands_after: int = 0
	## The world file's `client` table.
	var client: Dictionary = {}
	var has_client: bool = false
	## Whom it acts on.
	var affects: int = 0
	## 1/65536 turn: the whole width of a melee blow or a cone.
	var arc: int = 0
	## 1/65536 turn: from the user's facing to the middle of a cone.
	var direction: int = 0
	## Pellets of a shot or a projectile.
	var count: int = 0
	## 1/65536 turn: from the first pellet to the last.
	var spread: int = 0
	## Position units. If not 0, an area is put at the point aimed at, as a ground.
	var radius: int = 0
	## Exact units a tick along the aim, if it makes its user dash.
	var dash_step: int = 0
	## Ticks of that dash, from the one after it lands.
	var dash_ticks: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					name = reader.string()
				16:
					form = reader.uint32()
				24:
					range = reader.uint32()
				32:
					lands_after = reader.uint32()
				42:
					client = reader.struct()
					has_client = true
				48:
					affects = reader.uint32()
				56:
					arc = reader.uint32()
				64:
					direction = reader.uint32()
				72:
					count = reader.uint32()
				80:
					spread = reader.uint32()
				88:
					radius = reader.uint32()
				96:
					dash_step = reader.sint32()
				104:
					dash_ticks = reader.uint32()
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1Stat:
	## As in the world file.
	var name: String = ""
	## A private stat reaches its owner only, in Status.stats.
	var is_public: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				10:
					name = reader.string()
				16:
					is_public = reader.boolean()
				_:
					reader.skip(tag)
		reader.finish(end)


## Brings the view from the last snapshot on this connection to this tick. Apply changes, actions, left and entities in that order.
class LairV1Snapshot:
	## Absent for the tick after the last snapshot's. It only rises, until the next Welcome.
	var tick: int = 0
	var has_tick: bool = false
	## Packed records of motion, facing, state and health.
	var changes: PackedInt64Array = []
	## Three for each action that starts in this tick: index in the view, type, duration.
	var actions: PackedInt64Array = []
	## One for each entity that leaves: gap * 2, plus 1 if it died or was used up.
	var left: PackedInt64Array = []
	## In full. A known id is replaced in place, and a new one is appended.
	var entities: Array[LairV1Entity] = []
	## What happened in view during this tick. Past 128, some are merged or left out.
	var events: Array[LairV1Event] = []
	## When absent, add vx to the last one's x, vy to its y, and 1 to its last_input.
	var self_: LairV1Self = null
	## Of the view, with this snapshot applied.
	var checksum: int = 0
	var has_checksum: bool = false
	## Present in the first snapshot, and when it has changed.
	var room: LairV1RoomState = null

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					tick = reader.uint64()
					has_tick = true
				18:
					reader.packed_uint32(changes)
				16:
					changes.append(reader.uint32())
				26:
					reader.packed_uint32(actions)
				24:
					actions.append(reader.uint32())
				34:
					reader.packed_uint32(left)
				32:
					left.append(reader.uint32())
				42:
					entities.append(LairV1Entity.new())
					entities[-1].read(reader, reader.end_of_field())
				50:
					events.append(LairV1Event.new())
					events[-1].read(reader, reader.end_of_field())
				58:
					self_ = LairV1Self.new()
					self_.read(reader, reader.end_of_field())
				69:
					checksum = reader.fixed32()
					has_checksum = true
				74:
					room = LairV1RoomState.new()
					room.read(reader, reader.end_of_field())
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1Entity:
	enum Trait {
		UNSPECIFIED = 0,
		## No weapon reaches it.
		UNTARGETABLE = 1,
		## Melee blows, cones and lingering ground do not reach it.
		AIRBORNE = 2,
		## By a status.
		INVULNERABLE = 4,
		## Only its allies see it.
		HIDDEN = 8,
		## It can neither move nor act.
		STUNNED = 16,
		## It cannot move.
		ROOTED = 32,
		## It runs away, and cannot act.
		FEARED = 64,
		## It is being pushed, or dashes.
		THRUST = 128,
		## Nothing pushes it.
		FIXED = 256,
		## Other bodies pass through it.
		NOT_SOLID = 512,
	}

	## Never 0, and never reused in a room.
	var id: int = 0
	## Index into Welcome.kinds.
	var kind: int = 0
	## Position units, at the snapshot's tick.
	var x: int = 0
	## Position units, at the snapshot's tick.
	var y: int = 0
	## Position units a tick.
	var vx: int = 0
	## Position units a tick.
	var vy: int = 0
	## 1/256 turn.
	var facing: int = 0
	## Index into Welcome.states.
	var state: int = 0
	## Hit points.
	var health: int = 0
	## The latest action. It is over at start_tick + duration.
	var action: LairV1Action = null
	## As Welcome.stats. Private ones are 0, and so are missing ones.
	var stats: PackedInt64Array = []
	## A count. When it changes, do not interpolate from the old position.
	var teleports: int = 0
	## The id of the map object that placed it, or 0.
	var object_id: int = 0
	## A player's name. Show it as text.
	var name: String = ""
	## Index into Welcome.teams; 0 for its kind's. A ground has that of its weapon's user.
	var team: int = 0
	## Hit points; 0 for its kind's.
	var max_health: int = 0
	var statuses: Array[LairV1ActiveStatus] = []
	## Bits of Trait.
	var traits: int = 0
	## The id of the one whose pet it is or, with friendly fire, whose ground. For an item, the only player who may take it now. It need not be in view.
	var owner: int = 0
	## Ticks: when a ground first strikes. Until then it is a warning.
	var lands_tick: int = 0
	## Ticks: when a ground goes.
	var ends_tick: int = 0
	## How many of an item lie here; 0 for one.
	var count: int = 0
	## Ticks: when a monster entered its state, or a player died; 0 for anything else. A packed change of state sets it to the snapshot's tick.
	var state_tick: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					id = reader.uint32()
				16:
					kind = reader.uint32()
				24:
					x = reader.sint32()
				32:
					y = reader.sint32()
				40:
					vx = reader.sint32()
				48:
					vy = reader.sint32()
				56:
					facing = reader.uint32()
				64:
					state = reader.uint32()
				72:
					health = reader.uint32()
				82:
					action = LairV1Action.new()
					action.read(reader, reader.end_of_field())
				90:
					reader.packed_sint32(stats)
				88:
					stats.append(reader.sint32())
				96:
					teleports = reader.uint32()
				104:
					object_id = reader.uint32()
				114:
					name = reader.string()
				120:
					team = reader.uint32()
				128:
					max_health = reader.uint32()
				138:
					statuses.append(LairV1ActiveStatus.new())
					statuses[-1].read(reader, reader.end_of_field())
				144:
					traits = reader.uint32()
				152:
					owner = reader.uint32()
				160:
					lands_tick = reader.uint64()
				168:
					ends_tick = reader.uint64()
				176:
					count = reader.uint32()
				184:
					state_tick = reader.uint64()
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1ActiveStatus:
	## Index into Welcome.statuses.
	var type: int = 0
	## From 1.
	var stacks: int = 0
	## Ticks; 0 while it has no end.
	var ends_tick: int = 0
	## Hit points that it will still absorb.
	var shield: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					type = reader.uint32()
				16:
					stacks = reader.uint32()
				24:
					ends_tick = reader.uint64()
				32:
					shield = reader.uint32()
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1Action:
	## Index into Welcome.actions.
	var type: int = 0
	## Ticks.
	var start_tick: int = 0
	## Ticks.
	var duration: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					type = reader.uint32()
				16:
					start_tick = reader.uint64()
				24:
					duration = reader.uint32()
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1Event:
	## Index into Welcome.events.
	var type: int = 0
	## Entity id; 0 if there is none or it is not in view.
	var source: int = 0
	## Entity id; 0 if there is none or it is not in view.
	var target: int = 0
	## Position units.
	var x: int = 0
	## Position units.
	var y: int = 0
	## Hit points for `hit` and `heal`; otherwise as the event defines.
	var amount: int = 0
	## For `say`. Show it as text.
	var text: String = ""
	## For a `hit` or a `death` by a weapon: index into Welcome.actions.
	var action: int = 0
	var has_action: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					type = reader.uint32()
				16:
					source = reader.uint32()
				24:
					target = reader.uint32()
				32:
					x = reader.sint32()
				40:
					y = reader.sint32()
				48:
					amount = reader.sint32()
				58:
					text = reader.string()
				64:
					action = reader.uint32()
					has_action = true
				_:
					reader.skip(tag)
		reader.finish(end)


## What a client needs to draw its own player ahead of the server. For a spectator, the centre of the view.
class LairV1Self:
	## Exact units.
	var x: int = 0
	## Exact units.
	var y: int = 0
	## Exact units a tick, for the snapshots that have no Self.
	var vx: int = 0
	## Exact units a tick.
	var vy: int = 0
	## The Input.sequence applied last.
	var last_input: int = 0
	## Ticks; 0 if last_input was applied in this one.
	var ticks_since_input: int = 0
	## Present in the first snapshot, and when it has changed.
	var status: LairV1Status = null

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					x = reader.uint32()
				16:
					y = reader.uint32()
				24:
					vx = reader.sint32()
				32:
					vy = reader.sint32()
				40:
					last_input = reader.uint32()
				48:
					ticks_since_input = reader.uint32()
				58:
					status = LairV1Status.new()
					status.read(reader, reader.end_of_field())
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1Status:
	## Exact units a tick.
	var speed: int = 0
	## Exact units: the radius against walls.
	var radius: int = 0
	## False while dead, rooted, stunned, afraid or in a duel, and between rounds.
	var can_move: bool = false
	## What the buttons do.
	var abilities: Array[LairV1Ability] = []
	## As Welcome.stats, private ones included.
	var stats: PackedInt64Array = []
	## Ticks: when a dead player returns; 0 if alive or out for the round.
	var respawn_tick: int = 0
	## The id of the entity at the centre of the view; 0 if there is none.
	var watching: int = 0
	## Exact units: in free movement, a push's or a dash's step, in place of the input's.
	var thrust_x: int = 0
	## Exact units.
	var thrust_y: int = 0
	## Ticks: the last that has that step; 0 without one.
	var thrust_ends_tick: int = 0
	## In the order in which they were first got.
	var inventory: Array[LairV1Holding] = []
	## How many slots it has; 0 in a world without items.
	var inventory_slots: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					speed = reader.uint32()
				16:
					radius = reader.uint32()
				24:
					can_move = reader.boolean()
				34:
					abilities.append(LairV1Ability.new())
					abilities[-1].read(reader, reader.end_of_field())
				42:
					reader.packed_sint32(stats)
				40:
					stats.append(reader.sint32())
				48:
					respawn_tick = reader.uint64()
				56:
					watching = reader.uint32()
				64:
					thrust_x = reader.sint32()
				72:
					thrust_y = reader.sint32()
				80:
					thrust_ends_tick = reader.uint64()
				90:
					inventory.append(LairV1Holding.new())
					inventory[-1].read(reader, reader.end_of_field())
				96:
					inventory_slots = reader.uint32()
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1Ability:
	## Index into Welcome.buttons.
	var button: int = 0
	## Index into Welcome.actions.
	var action: int = 0
	## Ticks: the first at which a press works.
	var ready_tick: int = 0
	## Ticks that a press would now start.
	var cooldown: int = 0
	## The player's stats do not cover its cost.
	var unaffordable: bool = false

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					button = reader.uint32()
				16:
					action = reader.uint32()
				24:
					ready_tick = reader.uint64()
				32:
					cooldown = reader.uint32()
				40:
					unaffordable = reader.boolean()
				_:
					reader.skip(tag)
		reader.finish(end)


## What every client of a room knows, wherever its player stands.
class LairV1RoomState:
	## Counts from 1; 0 in a world without rounds.
	var round: int = 0
	## How the round ended; empty while it is being played. `scores` are then its final ones.
	var outcome: String = ""
	## Ticks: when time runs out, or the next round starts; 0 for never.
	var ends_tick: int = 0
	## The best 16, best first; empty in a world without a `score` stat. See `outcome`.
	var scores: Array[LairV1Score] = []
	## Indexes into Map.doors.
	var open_doors: PackedInt64Array = []
	## How many are watching the room.
	var spectators: int = 0
	## With an outcome: this client's final row, if it played and is not in `scores`.
	var own_score: LairV1Score = null
	## The teams that players are on or can join; empty in a world that defines none.
	var teams: Array[LairV1TeamScore] = []
	## With an outcome: index into Welcome.teams, or 0 for none. Its allies have won too.
	var winner: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					round = reader.uint32()
				18:
					outcome = reader.string()
				24:
					ends_tick = reader.uint64()
				34:
					scores.append(LairV1Score.new())
					scores[-1].read(reader, reader.end_of_field())
				42:
					reader.packed_uint32(open_doors)
				40:
					open_doors.append(reader.uint32())
				48:
					spectators = reader.uint32()
				58:
					own_score = LairV1Score.new()
					own_score.read(reader, reader.end_of_field())
				66:
					teams.append(LairV1TeamScore.new())
					teams[-1].read(reader, reader.end_of_field())
				72:
					winner = reader.uint32()
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1TeamScore:
	## Index into Welcome.teams.
	var team: int = 0
	## Points that its members have gained in this round.
	var score: int = 0
	## How many it has.
	var players: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					team = reader.uint32()
				16:
					score = reader.sint32()
				24:
					players = reader.uint32()
				_:
					reader.skip(tag)
		reader.finish(end)


class LairV1Score:
	## Entity id.
	var player_id: int = 0
	## Show it as text.
	var name: String = ""
	## Points.
	var score: int = 0
	## From 1. Equal scores share a rank.
	var rank: int = 0
	## Index into Welcome.teams; 0 in a world that defines none.
	var team: int = 0

	func read(reader: LairReader, end: int) -> void:
		while reader.at < end:
			var tag := reader.varint()
			match tag:
				8:
					player_id = reader.uint32()
				18:
					name = reader.string()
				24:
					score = reader.sint32()
				32:
					rank = reader.uint32()
				40:
					team = reader.uint32()
				_:
					reader.skip(tag)
		reader.finish(end)
