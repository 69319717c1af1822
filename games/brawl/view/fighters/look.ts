/** How a fighter's state is shown. All of it follows from the state, since a rollback may change any. */
import { clipTicks, isFrozen, isInvulnerable, isMove, isStun, type Stage } from "../../rules/index.ts";
import type { Entrant } from "../roster.ts";
import type { ClipName } from "./clip-timing.ts";

export interface Look {
  /** The feet. */
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** Radians from facing the camera; positive faces right. */
  readonly yaw: number;
  /** Whether to turn at once, so that an attack points where it hits. */
  readonly snaps: boolean;
  readonly clip: ClipName;
  readonly ticks: number;
  /** From 0 to 1: the white of a fresh hit or of invulnerability, and the red of high damage. */
  readonly flash: number;
  readonly heat: number;
}

/** Short of a profile, which would hide the face. */
const SIDE_YAW = 1.2;
const HITLAG_SHAKE_METRES = 0.07;
/** Keeps two fighters in one spot from flickering through each other. */
const DEPTH_PER_SEAT = 0.02;

/** Undefined for a fighter who is out. `time` is in ticks. */
export function fightingLook({ body, fighter, seat }: Entrant, time: number): Look | undefined {
  const { action, damage, facingLeft } = fighter;
  if (action === "out") return undefined;
  const struck = isStun(action) && isFrozen(fighter, Math.floor(time));
  const shimmer = isInvulnerable(fighter, time) ? 0.16 + 0.14 * Math.sin(time * 0.3) : 0;
  const sideYaw = facingLeft ? -SIDE_YAW : SIDE_YAW;
  return {
    x: body.x + (struck ? HITLAG_SHAKE_METRES * Math.sin(time * 2.4) : 0),
    y: body.y,
    z: -seat * DEPTH_PER_SEAT,
    yaw: action === "victory" ? 0 : sideYaw,
    snaps: isMove(action),
    clip: action,
    ticks: clipTicks(fighter, time),
    flash: struck ? Math.min(0.5, 0.06 + (fighter.frozenUntilTick - time) * 0.06) : shimmer,
    heat: Math.max(0, Math.min(1, (damage - 90) / 60)) * (0.6 + 0.4 * Math.sin(time * 0.15)),
  };
}

/** The middle of the main floor, where the winner stands for the results. */
export function podiumOf({ mainFloor }: Stage): { readonly x: number; readonly y: number } {
  return { x: (mainFloor.left + mainFloor.right) / 2, y: mainFloor.y };
}

/** Metres from the podium. The places alternate left and right, going outward. */
export function podiumOffset(rank: number): number {
  return rank === 0 ? 0 : (rank % 2 === 1 ? -1 : 1) * (0.55 + 0.85 * Math.ceil(rank / 2));
}

/** The line-up behind the results. `rank` counts from 0, and no two fighters share one. */
export function podiumLook(stage: Stage, rank: number, won: boolean, time: number): Look {
  const { x, y } = podiumOf(stage);
  const offset = podiumOffset(rank);
  return {
    x: x + offset,
    y,
    z: won ? 1.1 : -0.7,
    yaw: -0.35 * Math.sign(offset),
    snaps: true,
    clip: won ? "victory" : "defeat",
    ticks: time + rank * 23,
    flash: 0,
    heat: 0,
  };
}
