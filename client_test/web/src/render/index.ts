// What the game and the debugger share.
export { type Bounds, Camera, type Point } from './camera.js';
export { type Look, lookOf } from './looks.js';
export { Stage, type StageOptions } from './stage.js';
export { nameOf, words } from './words.js';
