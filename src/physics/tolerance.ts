/**
 * The distances that let a game round positions to 1/256 after every move.
 * Each is larger than the one before, and the mover depends on that order.
 */

/** Floating-point noise. */
export const NOISE = 1e-9;

/** A gap or overlap this small is touching. Rounding both axes shifts a body by at most √2/512. */
export const TOUCH = 3 / 1024;

/**
 * A solid blocks only a path that leads deeper than this, so the seam between two tiles never does.
 * A sharp corner of the body may go √2 times as deep. It is just under 1/256 and on no grid, so that
 * a rounded position never lands exactly on the limit, where two tiles would tie.
 */
export const GRAZE = 0.0038;

/** The deepest that grazing and then rounding can leave a body. A one-way solid holds it down to here. */
export const HOLD = Math.SQRT2 * GRAZE + TOUCH;

/** Clearly more than all of the above: far enough to be past an edge or through a surface. */
export const CLEAR = 1 / 64;
