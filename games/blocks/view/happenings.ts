import type { Point, Sound, Speaker } from "trifulca/client";
import { Door } from "../rules/components.ts";
import {
  Beam,
  Bounce,
  Click,
  Death,
  Home,
  Jump,
  Land,
  Revival,
  Saved,
  Sting,
  Tag,
  Throw,
} from "../rules/effects.ts";
import { RUN_SPEED } from "../rules/running.ts";
import { type Actor, type Cast, standsOn } from "./cast.ts";
import { SPRING_COLOUR } from "./furniture.ts";
import { Flashes } from "./motion/flashes.ts";
import { Particles, SPRAYS, type Spray } from "./motion/particles.ts";
import { IT, WHITE, withOpacity } from "./palette.ts";
import type { BlocksScene } from "./sight.ts";
import { SOUNDS } from "./sounds.ts";

type At = Point & { readonly seat: number };

/** Each seat jumps on a note of its own. */
const PITCHES = [1, 5 / 4, 3 / 2, 3 / 4, 9 / 8, 5 / 6];
const EARSHOT = 26;
const RECOIL_SECONDS = 0.5;
const STEPS_PER_SECOND = 14;
const DUST = withOpacity(WHITE, 0.42);

/** Turns the rules' effects into sounds, particles, flashes and squash. */
export class Happenings {
  readonly particles = new Particles();
  readonly flashes = new Flashes();
  private readonly speaker: Pick<Speaker, "play">;
  private readonly cast: Cast;
  private bounces: (Point & { left: number })[] = [];
  private readonly doors = new Map<number, boolean>();
  private actors: readonly Actor[] = [];
  private ear: Point = { x: 0, y: 0 };
  private isCalm = false;

  constructor(speaker: Pick<Speaker, "play">, cast: Cast) {
    this.speaker = speaker;
    this.cast = cast;
  }

  readonly recoilAt = ({ x, y }: Point): number =>
    this.bounces.findLast((bounce) => Math.hypot(bounce.x - x, bounce.y - y) < 0.25)?.left ?? 0;

  /** `ear` is where the others are heard from. */
  update(scene: BlocksScene, actors: readonly Actor[], ear: Point, seconds: number, isCalm: boolean): void {
    Object.assign(this, { actors, ear, isCalm });
    this.particles.advance(seconds);
    this.flashes.advance(seconds);
    for (const bounce of this.bounces) bounce.left -= seconds / RECOIL_SECONDS;
    this.bounces = this.bounces.filter(({ left }) => left > 0);
    this.noticeMoves(scene, seconds);
    this.noticeLives(scene);
    this.noticeMachines(scene);
    this.noticeTag(scene);
  }

  private noticeMoves(scene: BlocksScene, seconds: number): void {
    for (const { x, y, height, vx, grounded } of this.actors) {
      if (grounded && Math.abs(vx) > RUN_SPEED / 2 && Math.random() < STEPS_PER_SECOND * seconds)
        this.spray(SPRAYS.step, { x, y: y - height / 2 }, DUST);
    }
    for (const at of scene.effects(Jump)) {
      this.kick(this.actorOf(at), 9);
      this.spray(SPRAYS.dust, at, DUST);
      this.play(SOUNDS.jump, at, 1, PITCHES[at.seat % PITCHES.length]);
    }
    for (const at of scene.effects(Land)) {
      const [actor, force] = [this.actorOf(at), at.speed / 21];
      this.kick(actor, -13 * force);
      this.kick(actor && this.actors.find((other) => standsOn(actor, other)), -7 * force);
      this.spray(SPRAYS.dust, at, DUST);
      this.play(SOUNDS.land, at, force);
    }
  }

  private noticeLives(scene: BlocksScene): void {
    for (const at of scene.effects(Death)) this.burst(at, SPRAYS.shatter, SOUNDS.death);
    for (const at of scene.effects(Revival)) this.burst(at, SPRAYS.gather, SOUNDS.respawn);
    for (const at of scene.effects(Saved)) this.burst(at, SPRAYS.sparkle, SOUNDS.checkpoint);
    for (const at of scene.effects(Home)) {
      this.burst(at, SPRAYS.confetti, SOUNDS.exit);
      this.spray(SPRAYS.sparkle, at, WHITE);
    }
  }

  private noticeMachines(scene: BlocksScene): void {
    for (const at of scene.effects(Click)) this.play(SOUNDS.press, at);
    for (const at of scene.effects(Bounce)) {
      this.bounces.push({ x: at.x, y: at.y, left: 1 });
      this.kick(this.actorOf(at), 13);
      this.spray(SPRAYS.sparkle, at, SPRING_COLOUR);
      this.play(SOUNDS.spring, at);
    }
    for (const [entity, { isOpen }] of scene.query(Door)) {
      const key = scene.key(entity);
      if (this.doors.get(key) === !isOpen) this.speaker.play(SOUNDS.door, { pitch: isOpen ? 1.2 : 0.9 });
      this.doors.set(key, isOpen);
    }
  }

  private noticeTag(scene: BlocksScene): void {
    for (const at of scene.effects(Beam)) {
      const end = { x: at.toX, y: at.toY };
      this.flashes.add(this.actorOf(at)?.isIt ? IT : this.colourOf(at), at, end);
      this.spray(SPRAYS.dust, end, WHITE);
      this.play(SOUNDS.beam, at);
    }
    for (const at of scene.effects(Throw)) this.play(SOUNDS.throw, at);
    for (const at of scene.effects(Tag)) this.burst(at, SPRAYS.shatter, SOUNDS.tag, IT);
    for (const at of scene.effects(Sting)) {
      const by = { ...at, seat: at.by };
      this.kick(this.actorOf(at), -9);
      this.burst(by, SPRAYS.sparkle, SOUNDS.point);
    }
  }

  private actorOf({ seat }: At): Actor | undefined {
    return this.actors.find((actor) => actor.seat === seat);
  }

  private colourOf(at: At): string {
    return this.actorOf(at)?.colour ?? WHITE;
  }

  private kick(actor: Actor | undefined, speed: number): void {
    if (actor) this.cast.kick(actor, speed);
  }

  private spray(spray: Spray, at: Point, colour: string): void {
    this.particles.add(this.isCalm ? { ...spray, count: Math.floor(spray.count / 4) } : spray, at, colour);
  }

  private burst(at: At, spray: Spray, sound: Sound, colour = this.colourOf(at)): void {
    this.spray(spray, at, colour);
    if (!this.isCalm) this.flashes.add(colour, at);
    this.play(sound, at);
  }

  /** A local player is heard in full wherever they are, and the others fade with distance. */
  private play(sound: Sound, at: At, volume = 1, pitch = 1): void {
    const [across, up] = [at.x - this.ear.x, at.y - this.ear.y];
    const nearness = this.actorOf(at)?.isLocal ? 1 : 0.55 * (1 - Math.hypot(across, up) / EARSHOT);
    const pan = Math.max(-0.7, Math.min(0.7, across / EARSHOT));
    if (nearness > 0) this.speaker.play(sound, { volume: volume * nearness, pitch, pan });
  }
}
