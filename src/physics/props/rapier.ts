/** Rapier behind `RigidBodies`. Import this file only dynamically: it brings in over a megabyte of wasm. */
import * as rapier from "@dimforge/rapier3d-deterministic-compat";
import { NO_ROTATION } from "../../wire/rotation.ts";
import type { ConvexShape } from "../shape.ts";
import type { HalfSize } from "./box-outline.ts";
import type { Course } from "./course.ts";
import type { BallCast } from "./forecast.ts";
import type { Vector } from "./pose.ts";
import { hullsOf, partsOf } from "./prisms.ts";
import type {
  LevelPiece,
  Material,
  MovedBody,
  PropShape,
  Removable,
  RigidBodies,
  RigidBody,
} from "./rigid-bodies.ts";

/** Contacts are sought this many metres ahead. Without it, a landing body is a step deep in the floor. */
const FORESIGHT = 0.6;

const vector = { x: 0, y: 0, z: 0 };
const turn = { x: 0, y: 0, z: 0, w: 1 };

const isSame = (a: Vector, b: Vector): boolean => a.x === b.x && a.y === b.y && a.z === b.z;

function prismsOf(parts: readonly ConvexShape[], back: number, front: number): rapier.ColliderDesc[] {
  return hullsOf(parts, back, front).flatMap((points) => rapier.ColliderDesc.convexHull(points) ?? []);
}

class RapierBody implements RigidBody {
  private readonly world: rapier.World;
  private readonly body: rapier.RigidBody;

  constructor(world: rapier.World, body: rapier.RigidBody) {
    this.world = world;
    this.body = body;
  }

  get asleep(): boolean {
    return this.body.isSleeping();
  }

  wake(): void {
    this.body.wakeUp();
  }

  set(course: Course): void {
    this.body.setTranslation(course, true);
    this.body.setRotation(course.rotation, true);
    this.body.setLinvel({ x: course.vx, y: course.vy, z: course.vz }, true);
    this.body.setAngvel({ x: course.spinX, y: course.spinY, z: course.spinZ }, true);
  }

  get(course: Course): void {
    // Rapier writes every vector with the same code, which stays fast while they all have one shape.
    ({ x: course.x, y: course.y, z: course.z } = this.body.translation(vector));
    course.rotation.copy(this.body.rotation(turn));
    ({ x: course.vx, y: course.vy, z: course.vz } = this.body.linvel(vector));
    ({ x: course.spinX, y: course.spinY, z: course.spinZ } = this.body.angvel(vector));
  }

  readonly cast: BallCast = (from, by, radius) => {
    const ball = new rapier.Ball(radius);
    const none = undefined;
    const hit = this.world.castShape(from, NO_ROTATION, by, ball, 0, 1, false, none, none, none, this.body);
    // The ball is not turned, so its own normal is the surface's, reversed.
    return hit ? { time: hit.time_of_impact, normalY: -hit.normal2.y } : undefined;
  };

  remove(): void {
    this.world.removeRigidBody(this.body);
  }
}

class RapierBodies implements RigidBodies {
  private readonly world: rapier.World;
  private readonly material: Material;

  constructor(material: Material) {
    this.material = material;
    this.world = new rapier.World({ x: 0, y: -material.gravity, z: 0 });
  }

  addBody(shape: PropShape): RigidBody {
    const parts =
      "box" in shape
        ? [rapier.ColliderDesc.cuboid(...shape.box)]
        : prismsOf(partsOf(shape.prism), shape.back, shape.front);
    // A body with no collider has no mass, and would hang in the air.
    if (parts.length === 0) parts.push(rapier.ColliderDesc.ball(0.02));
    const body = this.world.createRigidBody(
      rapier.RigidBodyDesc.dynamic().setCcdEnabled(true).setSoftCcdPrediction(FORESIGHT),
    );
    for (const part of parts) this.attach(part, body);
    return new RapierBody(this.world, body);
  }

  addFixed(piece: LevelPiece): Removable {
    const { x = 0, y = 0, back, front } = piece;
    const parts = prismsOf("shape" in piece ? [piece.shape] : partsOf(piece.points), back, front);
    const colliders = parts.map((part) => this.attach(part.setTranslation(x, y, 0)));
    return {
      remove: () => {
        for (const collider of colliders) this.world.removeCollider(collider, true);
      },
    };
  }

  addMoved(half: HalfSize, { x, y, z }: Vector): MovedBody {
    const body = this.world.createRigidBody(
      rapier.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y, z),
    );
    this.attach(rapier.ColliderDesc.cuboid(...half), body);
    /** Where it has been told to stand still, if that is the last that it was told. */
    let parked: Vector | undefined;
    return {
      glide(from, to) {
        const stands = isSame(from, to);
        if (stands && parked && isSame(parked, to)) return;
        parked = stands ? { ...to } : undefined;
        const at = body.translation(vector);
        if (Math.abs(at.x - from.x) + Math.abs(at.y - from.y) + Math.abs(at.z - from.z) > 1e-3) {
          body.setTranslation(from, true);
        }
        body.setNextKinematicTranslation(to);
      },
      remove: () => this.world.removeRigidBody(body),
    };
  }

  step(seconds: number): void {
    const { world } = this;
    world.timestep = seconds;
    // `world.step` would go on to look through every body and collider for new soft bodies, and there are none.
    world.physicsPipeline.step(
      world.gravity,
      world.integrationParameters,
      world.islands,
      world.broadPhase,
      world.narrowPhase,
      world.bodies,
      world.colliders,
      world.softBodies,
      world.impulseJoints,
      world.multibodyJoints,
      world.ccdSolver,
    );
  }

  free(): void {
    this.world.free();
  }

  private attach(part: rapier.ColliderDesc, body?: rapier.RigidBody): rapier.Collider {
    const { friction, bounce } = this.material;
    return this.world.createCollider(part.setFriction(friction).setRestitution(bounce), body);
  }
}

export async function startRapier(): Promise<(material: Material) => RigidBodies> {
  await rapier.init();
  return (material) => new RapierBodies(material);
}
