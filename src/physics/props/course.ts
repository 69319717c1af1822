/** A prop's state is a course: how it was moving at one tick, from which its pose at any later one follows. */
import { TICKS_PER_SECOND } from "../../sim/sync-settings.ts";
import type { Quaternion } from "../../wire/rotation.ts";
import { axisOf, type PropPose, Rotation, type Vector } from "./pose.ts";

export const RESTS = 0;
/** Keeps its velocity, as on a slope or a moving platform. */
export const DRIFTS = 1;
/** Flies, with nothing below. */
export const FALLS = 2;
/** Flies to `floor`, and there slides to a stop on one face. */
export const LANDS = 3;

/** What a course needs to know of the world. */
export interface Forces {
  readonly gravity: number;
  readonly friction: number;
}

/** The engine's four substeps a step make a body fall as if it had started this many seconds early. */
const SUBSTEP = 1 / 120;
/** The most of its speed along the floor that landing turns into spin. */
const LANDING_LOSS = 0.35;
/** A tumbling body brakes by this share of what a sliding one does. */
const BRAKING = 0.8;
const SHORTEST_SETTLING_SECONDS = 0.25;

const axis: Vector = { x: 0, y: 0, z: 0 };
const turned = new Rotation();
const final = new Rotation();

export class Course {
  tick = 0;
  mode = RESTS;
  /** Counts the times that the rules have placed or kicked the prop. */
  serial = 0;
  x = 0;
  y = 0;
  z = 0;
  readonly rotation: Rotation = new Rotation();
  vx = 0;
  vy = 0;
  vz = 0;
  spinX = 0;
  spinY = 0;
  spinZ = 0;
  /** The height of the surface that it comes down on. */
  floor = 0;
  /** The ticks after which a wall stops it, or 0 if none does. */
  wallTicks = 0;
  /** Half a box's size. Any other shape counts as a ball of radius `halfX`, and has 0 for the other two. */
  halfX = 0;
  halfY = 0;
  halfZ = 0;

  /** The radius of the largest ball inside. */
  get radius(): number {
    return this.halfY === 0 ? this.halfX : Math.min(this.halfX, this.halfY, this.halfZ);
  }

  /** How far below its middle it reaches when turned this way. */
  reachDown(rotation: Quaternion): number {
    if (this.halfY === 0) return this.halfX;
    return (
      this.halfX * Math.abs(axisOf(rotation, 0, axis).y) +
      this.halfY * Math.abs(axisOf(rotation, 1, axis).y) +
      this.halfZ * Math.abs(axisOf(rotation, 2, axis).y)
    );
  }

  /** Keeps the floor that it has if that is nearly right, since a change costs bytes. */
  setFloor(height: number): void {
    if (Math.abs(height - this.floor) > 0.025) this.floor = height;
  }

  /** Its height after some seconds of free flight. */
  heightAfter(seconds: number, gravity: number): number {
    return this.y + seconds * (this.vy - (gravity * (seconds + SUBSTEP)) / 2);
  }

  poseAt(tick: number, forces: Forces, out: PropPose): PropPose {
    const seconds = this.mode === RESTS ? 0 : Math.max(0, tick - this.tick) / TICKS_PER_SECOND;
    const gravity = this.mode === FALLS || this.mode === LANDS ? forces.gravity : 0;
    const landing = this.mode === LANDS ? this.landingSeconds(gravity) : Infinity;
    const flight = Math.min(seconds, landing);
    // How long it would take at its first speed to get as far, and the share of that speed that is left.
    let travel = flight;
    let pace = 1;
    turned.copy(this.rotation).spin(this.spinX * flight, this.spinY * flight, this.spinZ * flight);
    out.y = this.heightAfter(flight, gravity);
    out.vy = this.vy - gravity * flight;
    out.resting = this.mode === RESTS;

    if (seconds > landing) {
      const speed = Math.sqrt(this.vx * this.vx + this.vz * this.vz);
      const kept = speed > 0 ? 1 - Math.min(LANDING_LOSS, (forces.friction * Math.abs(out.vy)) / speed) : 1;
      const stopping = (speed * kept) / (BRAKING * forces.friction * gravity);
      const sliding = Math.min(seconds - landing, stopping);
      pace = stopping > 0 ? kept * (1 - sliding / stopping) : 0;
      travel += (sliding * (kept + pace)) / 2;
      const settling = Math.max(stopping, SHORTEST_SETTLING_SECONDS);
      this.settle(Math.min(1, (seconds - landing) / settling), settling);
      out.y = -Infinity;
      out.vy = 0;
      out.resting = seconds - landing >= settling;
    }
    if (this.mode === LANDS) out.y = Math.max(out.y, this.floor + this.reachDown(turned));
    if (this.wallTicks > 0 && travel > this.wallTicks / TICKS_PER_SECOND) {
      travel = this.wallTicks / TICKS_PER_SECOND;
      pace = 0;
    }
    out.x = this.x + this.vx * travel;
    out.z = this.z + this.vz * travel;
    out.vx = this.vx * pace;
    out.vz = this.vz * pace;
    out.rotation.x = turned.x;
    out.rotation.y = turned.y;
    out.rotation.z = turned.z;
    out.rotation.w = turned.w;
    return out;
  }

  private landingSeconds(gravity: number): number {
    const rise = this.vy - (gravity * SUBSTEP) / 2;
    const height = this.y - this.floor - this.radius;
    return Math.max(0, (rise + Math.sqrt(Math.max(0, rise * rise + 2 * gravity * height))) / gravity);
  }

  /** Turns `turned` through `progress` of the way from landing to lying on the nearest face. */
  private settle(progress: number, seconds: number): void {
    const whole = seconds / 2;
    final.copy(turned).spin(this.spinX * whole, this.spinY * whole, this.spinZ * whole);
    const part = whole * progress * (2 - progress);
    turned.spin(this.spinX * part, this.spinY * part, this.spinZ * part);
    if (this.halfY === 0) return;
    let upright = 0;
    for (let index = 1; index < 3; index++) {
      if (Math.abs(axisOf(final, index, axis).y) > Math.abs(axisOf(final, upright, axis).y)) upright = index;
    }
    const { x, y, z } = axisOf(final, upright, axis);
    const weight = progress * progress * (3 - 2 * progress) * Math.sign(y);
    turned.follow(-z * weight, 0, x * weight, 1 + Math.abs(y));
  }
}
