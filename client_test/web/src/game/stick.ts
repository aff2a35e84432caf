import type { Point } from '../render/index.js';
import { part, show } from '../ui/dom.js';

const FULL_TILT_PIXELS = 40;
const DEAD_PIXELS = 8;

/** A joystick that appears wherever a finger lands on `surface`. `tilt` gets a direction of length 1 at most. */
export function listenToStick(surface: HTMLElement, tilt: (direction: Point) => void): void {
  const [base, knob] = [part('stick'), part('stick-knob')];
  let held: { id: number; x: number; y: number } | undefined;

  const lean = (dx: number, dy: number): void => {
    const length = Math.hypot(dx, dy);
    const scale = length < DEAD_PIXELS ? 0 : 1 / Math.max(length, FULL_TILT_PIXELS);
    knob.style.translate = `${dx * scale * FULL_TILT_PIXELS}px ${dy * scale * FULL_TILT_PIXELS}px`;
    tilt({ x: dx * scale, y: dy * scale });
  };
  surface.addEventListener('pointerdown', ({ pointerType, pointerId, clientX, clientY }) => {
    if (pointerType === 'mouse' || held) return;
    held = { id: pointerId, x: clientX, y: clientY };
    Object.assign(base.style, { left: `${clientX}px`, top: `${clientY}px` });
    show(base, true);
  });
  addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    if (pointerId === held?.id) lean(clientX - held.x, clientY - held.y);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    addEventListener(type, ({ pointerId }) => {
      if (pointerId !== held?.id) return;
      held = undefined;
      show(base, false);
      lean(0, 0);
    });
  }
}
