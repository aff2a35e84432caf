// The measured process: one Colyseus room. bots.mjs starts it and talks to it over IPC.
/* global performance, process, setImmediate, setTimeout */
import { LocalDriver, LocalPresence, Room, Server, matchMaker } from '@colyseus/core';
import { Encoder, StateView, schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { ENTERED, LEFT, Packer } from './packed.mjs';
import { SCALE, TICK_MS, VIEW, World } from './world.mjs';

const { players, monsters, seconds, sync } = JSON.parse(process.argv[2]);
const WARMUP_TICKS = 200;
const MOVE = 0, DELTA = 1;

// One buffer holds all clients' patches of a tick, and an overflow makes the encoder start over.
Encoder.BUFFER_SIZE = 2 * 1024 * 1024;

// An entity's id is its key in the map.
const Entity = schema({
  kind: t.uint8(), x: t.int16(), y: t.int16(), facing: t.uint8(), state: t.uint8(), hp: t.uint8(),
}, 'Entity');
const Field = schema({ entities: t.map(Entity).view() }, 'Field');

/** Inputs, view membership and the tick loop. A subclass supplies replication. */
class Crowd extends Room {
  autoDispose = false;
  world = new World(players, monsters);
  seats = [];
  marks = new Int32Array(this.world.count);
  mark = 0;
  viewed = 0;  // sum of view sizes over all ticks
  inputs = 0;

  onCreate() {
    this.patchRate = null;  // each tick sends its own patch
    this.onMessageBytes(MOVE, (client, bytes) => {
      this.world.input[client.userData.id] = bytes[0];
      this.inputs++;
    });
  }

  onJoin(client, { id }) {
    client.userData = { id, client, visible: [], size: 0 };
    this.seats.push(client.userData);
  }

  /** Calls enter(), stay() or leave() for each entity that is or was in the seat's view. */
  compareView(seat) {
    const { marks } = this, { found } = this.world, { client, visible } = seat;
    const before = ++this.mark, now = ++this.mark;
    const size = this.world.around(seat.id, VIEW);
    for (let k = 0; k < seat.size; k++) marks[visible[k]] = before;
    for (let k = 0; k < size; k++) {
      const i = found[k];
      if (marks[i] === before) this.stay(i); else this.enter(i, client);
      marks[i] = now;
    }
    for (let k = 0; k < seat.size; k++) if (marks[visible[k]] !== now) this.leave(visible[k], client);
    for (let k = 0; k < size; k++) visible[k] = found[k];
    this.viewed += seat.size = size;
  }

  totals() {
    let bytes = 0;
    for (const client of this.clients) bytes += client.ref._socket.bytesWritten;
    const { viewed, inputs } = this;
    return { ms: performance.now(), tick: this.world.tick, ...process.cpuUsage(), bytes, viewed, inputs };
  }

  /** Ticks against absolute deadlines, since setInterval drifts below 20 per second. */
  play() {
    let due = performance.now(), start;
    const tick = () => {
      this.world.step();
      this.replicate();
      if (this.world.tick === WARMUP_TICKS) start = this.totals();
      const now = performance.now();
      if (start && now - start.ms >= seconds * 1000) return this.report(start);
      due = Math.max(due + TICK_MS, now - 4 * TICK_MS);
      if (due > now) setTimeout(tick, due - now); else setImmediate(tick);
    };
    tick();
  }

  report(start) {
    const end = this.totals(), { x, y, facing, state, hp } = this.world;
    process.send({ start, end, rssKb: process.resourceUsage().maxRSS, truth: { x, y, facing, state, hp } });
  }
}

/** Colyseus's own replication: a schema object per entity and a StateView per client. */
class SchemaCrowd extends Crowd {
  entities = [];
  watchers = new Int32Array(this.world.count);  // how many views hold each entity

  onCreate() {
    super.onCreate();
    this.state = new Field();
    for (let i = 0; i < this.world.count; i++) {
      const entity = new Entity();
      entity.kind = i < players ? 0 : 1;
      this.entities.push(entity);
      this.publish(i);
      this.state.entities.set(String(i), entity);
    }
    this.broadcastPatch();
  }

  onJoin(client, options) {
    super.onJoin(client, options);
    client.view = new StateView();
  }

  enter(i, client) { client.view.add(this.entities[i]); this.watchers[i]++; }
  stay() {}
  leave(i, client) { client.view.remove(this.entities[i]); this.watchers[i]--; }

  /** Copies an entity to its schema object, whose setters ignore unchanged values. */
  publish(i) {
    const { world } = this, entity = this.entities[i];
    entity.x = (world.x[i] * SCALE) | 0;
    entity.y = (world.y[i] * SCALE) | 0;
    entity.facing = world.facing[i];
    entity.state = world.state[i];
    entity.hp = world.hp[i];
  }

  replicate() {
    for (const seat of this.seats) this.compareView(seat);
    // Every dirty object costs the encoder one test per client, so unseen ones stay clean.
    for (let i = 0; i < this.world.count; i++) if (this.watchers[i] > 0) this.publish(i);
    this.broadcastPatch();
  }
}

/** No schema: Colyseus provides only the room and the transport. */
class BytesCrowd extends Crowd {
  packer = new Packer(this.world);

  enter(i) { this.packer.write(i, ENTERED); }
  stay(i) { if (this.packer.changed[i]) this.packer.write(i, this.packer.changed[i]); }
  leave(i) { this.packer.write(i, LEFT); }

  replicate() {
    this.packer.capture();
    for (const seat of this.seats) {
      this.compareView(seat);
      seat.client.sendBytes(DELTA, this.packer.finish());
    }
  }
}

process.on('disconnect', () => process.exit());
const transport = new WebSocketTransport({ pingInterval: 0, perMessageDeflate: false });
const server = new Server({
  transport, presence: new LocalPresence(), driver: new LocalDriver(), greet: false, gracefullyShutdown: false,
});
server.define('crowd', sync === 'schema' ? SchemaCrowd : BytesCrowd);
await server.listen(0, '127.0.0.1');
const { roomId } = await matchMaker.createRoom('crowd', {});
process.once('message', () => matchMaker.getLocalRoomById(roomId).play());
process.send({ port: transport.server.address().port, roomId });
