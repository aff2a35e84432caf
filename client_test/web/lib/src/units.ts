// The numbers that docs/clients/protocol.md fixes.

export const PROTOCOL_VERSION = 1;

/** Position units in a cell: anchors, radii, ranges and events. */
export const POSITION_UNITS = 256;
/** Exact units in a cell: `View.self`, and the speed and radius in `View.status`. */
export const EXACT_UNITS = 65536;
/** Steps of `Entity.facing` in a turn. */
export const FACING_STEPS = 256;
/** Steps of `Input.aim` in a turn. */
export const AIM_STEPS = 65536;
/** The length of an input's move vector at full speed. */
export const FULL_SPEED = 1000;
/** Steps of `Input.viewDelay` in a tick. */
export const VIEW_DELAY_STEPS = 256;

/** The most that a client may send in one message. A larger one closes the connection. */
export const MAX_CLIENT_FRAME_BYTES = 4096;
/** Of the name of a message to a script, in UTF-8. */
export const MAX_MESSAGE_NAME_BYTES = 64;
/** Arrays and objects within one another, in the data of a message to a script. */
export const MAX_DATA_DEPTH = 16;
