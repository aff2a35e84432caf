// What the debugger draws over the stage. It has a 2D canvas of its own, for dashes and for thin lines that are
// smooth without multisampling the whole stage.
import { type Pose, Role, type View } from 'lair-client';
import type { Camera } from '../render/index.js';
import type { Monster, Point } from './api.js';
import { rounded } from './phrases.js';
import { sightOutline } from './sight.js';
import { stateColour } from './state_colour.js';

/** Further out, or with more monsters on the screen, labels would hide the room. */
const LABEL_ZOOM = 7;
const MOST_LABELS = 80;
/** Pixels. A larger circle is far off the screen, and costly to dash. */
const LARGEST_CIRCLE = 20_000;
const SELF_COLOURS = ['#f5d565', '#ffa14f', '#ff7070', '#f58fc6', '#c3dd6b'];
const HOME_COLOURS = ['#b59cf5', '#8fa6ff', '#d98cf0'];
const HOME = '#b59cf5';
const PATH = '#74e0ff';
const TARGET = '#ff7070';
const INK = 'rgb(10 12 20 / 85%)';
const FONT = '600 11px ui-monospace, "Cascadia Mono", Menlo, Consolas, monospace';
const TAG_HEIGHT = 16;

export interface NamedRadius {
  label: string;
  radius: number;
  centre: 'self' | 'home';
  colour: string;
}

/** Widest first, round the monster and then round its home. A bare number is named after its fact. */
export function radiiOf({ radii }: Monster): NamedRadius[] {
  return (['self', 'home'] as const).flatMap((centre) => {
    const colours = centre === 'self' ? SELF_COLOURS : HOME_COLOURS;
    return radii
      .filter((entry) => entry.centre === centre && entry.radius > 0)
      .sort((a, b) => b.radius - a.radius)
      .map(({ name, fact, radius }, index) => ({
        label: /^[\d.]*$/.test(name) ? fact : name,
        radius,
        centre,
        colour: colours[index % colours.length] ?? HOME,
      }));
  });
}

export class Overlay {
  private readonly pen: CanvasRenderingContext2D;
  /** The middles and widths of this frame's tags. */
  private taken: (Point & { width: number })[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
  ) {
    const pen = canvas.getContext('2d');
    if (!pen) throw new Error('This browser has no 2D canvas.');
    this.pen = pen;
  }

  /** `monster` is the selected one, and `gone` fades what is drawn of it. */
  draw(view: View, poses: Pose[], monster: Monster | undefined, gone: boolean): void {
    const { canvas, camera, pen } = this;
    const [width, height] = [
      Math.round(camera.width * devicePixelRatio),
      Math.round(camera.height * devicePixelRatio),
    ];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    Object.assign(pen, {
      font: FONT,
      textAlign: 'center',
      textBaseline: 'middle',
      lineJoin: 'round',
      lineCap: 'round',
    });
    this.taken = [];

    pen.globalAlpha = gone ? 0.45 : 1;
    if (monster) this.drawMind(view, poses, monster, gone);
    pen.globalAlpha = monster ? 0.7 : 1;
    this.drawStates(view, poses, gone ? undefined : monster?.id);
  }

  private drawStates(view: View, poses: Pose[], except: number | undefined): void {
    if (this.camera.zoom < LABEL_ZOOM) return;
    const { left, top, right, bottom } = this.camera.bounds();
    const shown = poses.filter(
      ({ x, y, id, kind }) =>
        x > left &&
        x < right &&
        y > top &&
        y < bottom &&
        id !== except &&
        view.kind(kind).role === Role.MONSTER,
    );
    if (shown.length > MOST_LABELS) return;
    for (const pose of shown) {
      const state = view.stateName(pose.entity.state);
      const at = this.camera.toScreen(pose);
      this.tag(state, [{ x: at.x, y: at.y + this.camera.zoom * 0.4 + 10 }], stateColour(state));
    }
  }

  private drawMind(view: View, poses: Pose[], monster: Monster, gone: boolean): void {
    const { camera, pen } = this;
    // The facts come ten times a second and the picture more often, so what moves is pinned to the picture.
    const pose = gone ? undefined : poses.find(({ id }) => id === monster.id);
    const place = pose ?? monster.position;
    const self = camera.toScreen(place);
    const home = camera.toScreen(monster.home);
    const body = Math.max(10, camera.zoom * 0.62);

    this.trace(
      sightOutline(view, place, pose?.facing ?? monster.facing / 360, monster.senses).map((p) =>
        camera.toScreen(p),
      ),
    );
    pen.fillStyle = 'rgb(255 244 200 / 13%)';
    pen.fill();

    const radii = radiiOf(monster);
    for (const { radius, centre, colour } of radii) {
      this.circle(centre === 'home' ? home : self, radius * camera.zoom);
      this.stroke(colour, 1.5, centre === 'home' ? [7, 7] : []);
    }
    this.trace(
      [
        { x: -6, y: 6 },
        { x: -6, y: -1 },
        { x: 0, y: -7 },
        { x: 6, y: -1 },
        { x: 6, y: 6 },
      ].map(({ x, y }) => ({ x: home.x + x, y: home.y + y })),
    );
    pen.closePath();
    this.stroke(HOME, 2);

    const goal = monster.goal && camera.toScreen(monster.goal);
    const path = monster.path.map((point) => camera.toScreen(point));
    if (path.length > 0) {
      this.trace([self, ...path]);
      this.stroke(PATH, 2);
    }
    for (const point of path) {
      this.circle(point, 2);
      this.stroke(PATH, 3);
    }
    if (goal) {
      this.trace([
        { x: goal.x, y: goal.y },
        { x: goal.x, y: goal.y - 16 },
        { x: goal.x + 10, y: goal.y - 12 },
        { x: goal.x, y: goal.y - 8 },
      ]);
      this.stroke(PATH, 2);
    }

    this.circle(self, body);
    this.stroke('#ffffff', 2);
    this.tag(monster.state, [{ x: self.x, y: self.y + body + 11 }], stateColour(monster.state), true);
    const target = gone ? undefined : poses.find(({ id }) => id === monster.target);
    if (target)
      this.drawTarget(
        self,
        body,
        camera.toScreen(target),
        Math.hypot(target.x - place.x, target.y - place.y),
      );

    for (const { label, radius, centre, colour } of radii) {
      if (radius * camera.zoom < body) continue;
      this.tag(
        `${label} ${rounded(radius)}`,
        around(centre === 'home' ? home : self, radius * camera.zoom),
        colour,
      );
    }
    this.tag('home', [{ x: home.x, y: home.y + 17 }], HOME);
    if (goal) this.tag('goal', [{ x: goal.x, y: goal.y + 12 }], PATH);
  }

  private drawTarget(self: Point, body: number, target: Point, cells: number): void {
    const length = Math.hypot(target.x - self.x, target.y - self.y);
    const along = (distance: number) => ({
      x: self.x + ((target.x - self.x) * distance) / length,
      y: self.y + ((target.y - self.y) * distance) / length,
    });
    this.circle(target, body);
    this.stroke(TARGET, 2, [(body * Math.PI) / 4]);
    // The player and its name are kept clear of tags.
    for (const rise of [0, 1, 2])
      this.taken.push({ x: target.x, y: target.y - rise * body, width: 2 * body });
    if (length <= 2 * body) return;
    this.trace([along(body), along(length - body)]);
    this.stroke(TARGET, 2, [1, 6]);
    if (length > 2 * body + 40) this.tag(cells.toFixed(1), [along(length / 2)], TARGET);
  }

  /** At the first of `places` that is on the screen and free, if any is. */
  private tag(text: string, places: Point[], colour: string, solid = false): void {
    const { pen, camera, taken } = this;
    const width = pen.measureText(text).width + 10;
    const at = places.find(
      ({ x, y }) =>
        Math.abs(x - camera.width / 2) < (camera.width - width) / 2 &&
        Math.abs(y - camera.height / 2) < (camera.height - TAG_HEIGHT) / 2 &&
        !taken.some(
          (other) =>
            Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < TAG_HEIGHT + 1,
        ),
    );
    if (!at) return;
    taken.push({ ...at, width });
    pen.beginPath();
    pen.roundRect(at.x - width / 2, at.y - TAG_HEIGHT / 2, width, TAG_HEIGHT, 5);
    pen.fillStyle = solid ? colour : INK;
    pen.fill();
    pen.fillStyle = solid ? '#0a0c14' : colour;
    pen.fillText(text, at.x, at.y + 0.5);
  }

  private trace(points: Point[]): void {
    this.pen.beginPath();
    for (const { x, y } of points) this.pen.lineTo(x, y);
  }

  private circle({ x, y }: Point, radius: number): void {
    this.pen.beginPath();
    if (radius < LARGEST_CIRCLE) this.pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** With a dark edge, to show on any ground. */
  private stroke(colour: string, width: number, dashes: number[] = []): void {
    this.pen.setLineDash(dashes);
    Object.assign(this.pen, { strokeStyle: 'rgb(10 12 20 / 45%)', lineWidth: width + 2 }).stroke();
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width }).stroke();
  }
}

/** Places for a circle's name, from its top outwards both ways. A small one's name stands clear of what is in it. */
function around(centre: Point, radius: number): Point[] {
  const reach = radius < 50 ? radius + 14 : radius;
  return Array.from({ length: 24 }, (_, index) => {
    const angle = ((index % 2 ? 1 : -1) * Math.ceil(index / 2) * Math.PI) / 12;
    return { x: centre.x + Math.sin(angle) * reach, y: centre.y - Math.cos(angle) * reach };
  });
}
