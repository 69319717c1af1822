import { type Caster, POINT } from "./caster.ts";
import { ContactLog } from "./contacts.ts";
import { Footing } from "./footing.ts";
import { Recovery } from "./recovery.ts";
import type { Collision, CollisionResponse } from "./response.ts";
import { PlacedSolid, type Solid } from "./solid.ts";
import { Step } from "./step.ts";
import { CLEAR, NOISE, TOUCH } from "./tolerance.ts";

/** A move that meets more surfaces than this ends at the last of them. */
const MAX_LEGS = 16;

export interface Gait {
  readonly maxSlope: number;
  readonly slopeEffect: number;
  readonly stepHeight: number;
  readonly snapDistance: number;
}

class PendingCollision implements Collision {
  solid: Solid = new PlacedSolid(POINT);
  x = 0;
  y = 0;
  normalX = 0;
  normalY = 0;
  speed = 0;
  dt = 0;
  vx = 0;
  vy = 0;
}

/** One move of one body, as straight legs that it walks or flies. `run` resets all that it reads. */
export class Motion {
  /** In and out. The position is the caster's. */
  vx = 0;
  vy = 0;
  /** In. */
  dt = 0;
  response: CollisionResponse | undefined = undefined;
  readonly contacts: ContactLog = new ContactLog();

  private readonly caster: Caster;
  private readonly gait: Gait;
  private readonly footing: Footing;
  private readonly recovery: Recovery;
  private readonly step: Step;
  private readonly collision: PendingCollision = new PendingCollision();
  private timeLeft = 0;
  private standing = false;
  /** Whether the body has moved since `footing` was last right. */
  private displaced = false;
  /** The velocity of flight. A steep slope turns this aside but leaves the body's own fall alone. */
  private pathX = 0;
  private pathY = 0;
  /** The surface of the previous slide, to tell a corner from a wall. */
  private slidX = 0;
  private slidY = 0;
  /** The last leg walked. */
  private walkedX = 0;
  private walkedY = 0;

  constructor(caster: Caster, gait: Gait) {
    this.caster = caster;
    this.gait = gait;
    this.footing = new Footing(caster);
    this.recovery = new Recovery(caster);
    this.step = new Step(caster, this.footing, gait.stepHeight, gait.snapDistance);
  }

  run(): void {
    const { contacts, footing } = this;
    contacts.clear();
    this.recovery.climb = this.vy * this.dt;
    contacts.crushed = !this.recovery.run();
    if (this.caster.dropThrough && this.vy <= 0) this.sinkThroughPlatform();
    this.timeLeft = this.dt;
    this.takeOff();
    this.settle();
    if (!this.standing && this.vy <= 0 && this.vx !== 0 && !this.response) {
      if (this.step.regainEdge(this.vx > 0 ? 1 : -1)) this.land();
    }
    for (let leg = 0; leg < MAX_LEGS && this.timeLeft > 0; leg++) {
      if (this.standing) this.walk();
      else this.fly();
    }
    if (this.displaced) {
      if (this.standing) this.keepToGround();
      else this.settle();
    }
    if (!this.standing) return;
    contacts.grounded = true;
    contacts.ground = footing.solid;
    contacts.groundNormalX = footing.normalX;
    contacts.groundNormalY = footing.normalY;
  }

  /** One tick of gravity may be too little to leave the depth at which a platform still holds a body. */
  private sinkThroughPlatform(): void {
    const { caster, footing } = this;
    caster.dropThrough = false;
    footing.reach = 0;
    const ground = footing.find();
    caster.dropThrough = true;
    if (!ground?.oneWay) return;
    caster.dx = 0;
    caster.dy = -CLEAR / footing.normalY;
    caster.cast();
    caster.advance();
  }

  private takeOff(): void {
    this.standing = false;
    this.pathX = this.vx;
    this.pathY = this.vy;
    this.slidX = 0;
    this.slidY = 0;
  }

  private land(): void {
    this.standing = true;
    this.vy = 0;
    this.walkedX = 0;
    this.walkedY = 0;
  }

  /** Stands the body on ground that it already touches. It is not moved, so a resting body stays exactly put. */
  private settle(): void {
    const { footing, collision } = this;
    this.displaced = false;
    footing.reach = 0;
    const ground = this.vy <= 0 ? footing.find() : undefined;
    if (!ground) return;
    collision.solid = ground;
    collision.normalX = footing.normalX;
    collision.normalY = footing.normalY;
    const pressing = this.vy < 0 && this.vx * footing.normalX + this.vy * footing.normalY < 0;
    if (!pressing || this.collide() || this.vy === 0) this.land();
  }

  private walk(): void {
    const { caster, footing, collision } = this;
    if (this.vx === 0) {
      this.timeLeft = 0;
      return;
    }
    const side = this.vx > 0 ? 1 : -1;
    const velocity = this.vx * (1 + this.gait.slopeEffect * side * footing.normalX);
    caster.dx = footing.normalY * velocity * this.timeLeft;
    caster.dy = -footing.normalX * velocity * this.timeLeft;
    const solid = caster.cast();
    const blocked = solid !== undefined && caster.normalY < caster.minNormalY;
    // Closing a gap that rounding will open again would make a body shiver against a wall.
    if (!blocked || -(caster.dx * caster.normalX + caster.dy * caster.normalY) * caster.time > TOUCH) {
      caster.advance();
      this.displaced = true;
      this.walkedX = caster.dx * caster.time;
      this.walkedY = caster.dy * caster.time;
      this.timeLeft *= 1 - caster.time;
    }
    if (!solid) return;
    if (!blocked) {
      footing.adopt();
      return;
    }
    collision.solid = solid;
    collision.normalX = caster.normalX;
    collision.normalY = caster.normalY;
    if (this.step.climb(side)) {
      this.timeLeft -= this.step.stride / Math.abs(velocity);
      this.displaced = true;
      this.land();
    } else if (this.collide()) this.vx = 0;
  }

  /** A straight leg leaves the ground at a crest. This brings the body back, but not down a cliff. */
  private keepToGround(): void {
    const { footing, gait, walkedX } = this;
    const allowance = gait.snapDistance + Math.max(0, this.walkedY);
    footing.reach = allowance + Math.abs(walkedX) * gait.maxSlope;
    this.standing = false;
    if (!footing.find()) {
      this.standing = walkedX !== 0 && this.step.descend(walkedX > 0 ? 1 : -1);
      return;
    }
    const descent = Math.max(0, (walkedX * footing.normalX) / footing.normalY);
    if ((footing.drop - allowance - descent) * footing.normalY > TOUCH) return;
    this.caster.y -= footing.drop;
    this.standing = true;
  }

  private fly(): void {
    const { caster, collision } = this;
    caster.dx = this.pathX * this.timeLeft;
    caster.dy = this.pathY * this.timeLeft;
    const solid = caster.cast();
    caster.advance();
    this.displaced = true;
    this.timeLeft *= 1 - caster.time;
    if (!solid) return;
    collision.solid = solid;
    collision.normalX = caster.normalX;
    collision.normalY = caster.normalY;
    if (!this.collide()) return;
    if (caster.normalY >= caster.minNormalY) {
      this.footing.adopt();
      this.land();
    } else this.slide();
  }

  private slide(): void {
    const { normalX, normalY, distance } = this.caster;
    if (normalY >= 0) {
      // Pushing at a steep slope must neither lift the body nor hold it up, so only its x gives way.
      this.pathX = 0 - (this.pathY * normalY) / normalX;
      if (this.vx * normalX < 0) this.vx = this.pathY > 0 ? this.pathX : 0;
      if (this.pathY < 0 && normalY > Math.abs(normalX)) {
        this.pathX *= Math.abs(normalX) / normalY;
        this.pathY *= Math.abs(normalX) / normalY;
      }
    } else {
      const path = this.pathX * normalX + this.pathY * normalY;
      this.pathX -= normalX * path;
      this.pathY -= normalY * path;
      const own = Math.min(0, this.vx * normalX + this.vy * normalY);
      this.vx -= normalX * own;
      this.vy -= normalY * own;
    }
    if (distance <= TOUCH && this.pathX * this.slidX + this.pathY * this.slidY < -NOISE) this.halt();
    this.slidX = normalX;
    this.slidY = normalY;
  }

  private halt(): void {
    this.vx = 0;
    this.vy = 0;
    this.timeLeft = 0;
  }

  /** Logs the collision whose solid and normal are set, and asks the game. Returns true to slide. */
  private collide(): boolean {
    const { collision, contacts, caster, response } = this;
    const { normalX, normalY } = collision;
    const speed = Math.max(0, -(this.vx * normalX + this.vy * normalY));
    if (normalY <= -caster.minNormalY) contacts.ceiling = true;
    else if (normalY < caster.minNormalY) contacts.wall = normalX > 0 ? -1 : 1;
    if (!contacts.solid || speed > contacts.speed) {
      contacts.solid = collision.solid;
      contacts.normalX = normalX;
      contacts.normalY = normalY;
      contacts.speed = speed;
    }
    if (!response) return true;
    collision.x = caster.x;
    collision.y = caster.y;
    collision.speed = speed;
    collision.dt = this.dt;
    collision.vx = this.vx;
    collision.vy = this.vy;
    const outcome = response(collision);
    if (outcome === "slide") return true;
    if (outcome === "stop") {
      this.halt();
      return false;
    }
    if (
      outcome !== "deflect" ||
      !Number.isFinite(collision.vx * collision.vx + collision.vy * collision.vy)
    ) {
      throw new RangeError(
        `Mover: a response gave ${outcome} with velocity (${collision.vx}, ${collision.vy}); return "slide", "stop", or "deflect" with a finite velocity`,
      );
    }
    this.vx = collision.vx;
    this.vy = collision.vy;
    this.takeOff();
    return false;
  }
}
