import { MathUtils, type Object3D, Vector3 } from "three";
import { suggest } from "trifulca";
import type { ImportRequest } from "trifulca/importing";
import type { Body } from "../../art/rig/grips.ts";
import { type Anatomy, findAnatomy, type Limb, middleOf } from "./anatomy.ts";
import { AXES, type Bearing, findBearing, uprightTurn } from "./bearing.ts";
import { boxOf, lowestOf, utmost } from "./flesh.ts";
import { isUnder, type OwnClip, type Puppet, placeOf } from "./puppet.ts";

const HEIGHT_METRES = 1.7;
/** What is longer or broader than it is tall is made lower, to keep within this. */
const LONGEST_METRES = 2.1;

/** A model that stands at the origin and faces +z, at a fighter's size. Of its limbs, the left ones come first. */
export interface Figure extends Anatomy {
  readonly puppet: Puppet;
  readonly build: Bearing["build"];
  readonly capsule: Body;
  /** Markers in the middle of the head, and at its front. */
  readonly eyes: Object3D;
  readonly snout: Object3D;
  /** Poses it by one of its own clips, which may have been made in another place and direction than its rest. */
  show(clip: OwnClip, seconds: number): void;
}

export const rounded = (metres: number): number => Math.round(metres * 100) / 100 || 0;

/** The point that stays over the fighter's feet. */
export function centreOf({ arms, legs, hips }: Anatomy, build: Bearing["build"]): Vector3 {
  const limbs = build === "beast" ? [...arms, ...legs] : legs;
  return limbs.length > 0 ? middleOf(limbs.map(({ upper }) => upper)) : placeOf(hips);
}

function settings({ options }: ImportRequest): Partial<Bearing> & { readonly height?: number } {
  const axis = (key: string): string | undefined => {
    const given = options[key]?.toLowerCase().replace(/^(?=[xyz]$)/, "+");
    if (given === undefined || AXES.has(given)) return given;
    throw new Error(
      `--option ${key} names no axis "${given}"; ${suggest("nothing like an axis", [...AXES.keys()])}`,
    );
  };
  const height = options.height === undefined ? undefined : Number(options.height);
  if (height !== undefined && !(height >= 0.8 && height <= 3))
    throw new Error(`--option height must be from 0.8 to 3 metres, not "${options.height}"`);
  return { up: axis("up"), facing: axis("facing"), height };
}

/** `standing` is a clip of the model's that shows it on its feet, if it has any. */
export function fitFigure(
  request: ImportRequest,
  puppet: Puppet,
  joints: ReadonlySet<Object3D>,
  standing: OwnClip | undefined,
): Figure {
  const { file, note } = request;
  const given = settings(request);
  const { fitter } = puppet;
  const anatomy = findAnatomy(puppet, joints);
  const { body, head } = anatomy;
  const atRest = findBearing(anatomy, given);
  if (atRest.up.at(-1) === atRest.facing.at(-1))
    throw new Error(
      `${file}: it cannot face ${atRest.facing} while ${atRest.up} is up; give both --option up and --option facing`,
    );
  const { build } = atRest;

  fitter.quaternion.copy(uprightTurn(atRest));
  puppet.update();
  const size = boxOf(body).getSize(new Vector3());
  const tallest = Math.min(
    HEIGHT_METRES,
    (LONGEST_METRES * size.y) / Math.max(size.z, build === "biped" ? 0 : size.x),
  );
  const height = given.height ?? rounded(Math.max(0.5, tallest));
  const scale = height / size.y;
  if (!(scale > 0 && Number.isFinite(scale)))
    throw new Error(`${file}: its meshes have no height in the rest pose`);
  /** Fits the pose that `pose` gives, and returns what fits any other in the same way. */
  const fit = (bearing: Bearing): (() => void) => {
    const place = new Vector3();
    const apply = (): void => {
      fitter.position.copy(place);
      fitter.quaternion.copy(uprightTurn(bearing));
      fitter.scale.setScalar(scale);
      puppet.update();
    };
    apply();
    const centre = anatomy.legs.length > 0 ? centreOf(anatomy, build) : boxOf(body).getCenter(new Vector3());
    place.set(-centre.x, -lowestOf(body), -centre.z);
    apply();
    return apply;
  };
  standing?.show(0);
  const fitClip = fit(standing ? findBearing(anatomy, given) : atRest);
  puppet.rest();
  fit(atRest);
  puppet.settle(fitter);
  note(
    `It is ${size.y.toPrecision(3)} m tall in the file, and is scaled to ${height} m (--option height=METRES).`,
  );
  note(`It has ${atRest.up} up and faces ${atRest.facing} (--option up=AXIS, --option facing=AXIS).`);

  const skull = body.filter(({ bone }) => isUnder(bone, head));
  const middle = boxOf(skull.length > 0 ? skull : body).getCenter(new Vector3());
  const front = utmost(skull.length > 0 ? skull : body, ({ z }) => z) ?? middle;
  const leftFirst = (limbs: readonly Limb[]): Limb[] =>
    [...limbs].sort((a, b) => placeOf(b.upper).x - placeOf(a.upper).x);
  const radius = Math.min(height / 2, MathUtils.clamp(size.z * scale * 0.35, 0.3, 0.55));
  return {
    ...anatomy,
    ...{ puppet, build, arms: leftFirst(anatomy.arms), legs: leftFirst(anatomy.legs) },
    capsule: { radius: Math.floor(radius * 100) / 100, height },
    eyes: puppet.addMarker("eyes", head, middle),
    snout: puppet.addMarker("brawlSnout", head, middle.clone().setZ(MathUtils.lerp(middle.z, front.z, 0.7))),
    show(clip, seconds) {
      clip.show(seconds);
      fitClip();
    },
  };
}
