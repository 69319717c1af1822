import type { BufferGeometry } from "three";
import type { Sculpture } from "../fighter-document.ts";
import { ellipsoid, type Point, sheet } from "../mesh/shapes.ts";
import type { Surface } from "../mesh/surface.ts";
import type { ThingDesign } from "../things-document.ts";
import { FLAME, FLAME_HEART, GOLD } from "./palette.ts";

/** How thick a tongue is, from its root to its tip. */
const TONGUE = [0, 0.75, 1, 0.8, 0.5, 0.22, 0];

/** One wavy tongue of a flame that heads along +Z. It starts `round` radians about that axis, and streams back. */
function tongue(round: number, out: number, length: number, girth: number): BufferGeometry {
  const rows = TONGUE.map((thickness, row) => {
    const along = row / (TONGUE.length - 1);
    const flare = out * (0.55 + 0.75 * Math.sin(along * 2.4)) + 0.02 * Math.sin(along * 9 + round * 3);
    return Array.from({ length: 5 }, (_, side): Point => {
      const angle = (side / 5) * Math.PI * 2;
      return [
        Math.sin(round) * flare + Math.sin(angle) * thickness * girth,
        Math.cos(round) * flare + Math.cos(angle) * thickness * girth,
        0.12 - along * length,
      ];
    });
  });
  return sheet(rows, { closed: true });
}

/** A comet that heads along +Z: a bright heart in a ring of tongues. */
function addFlame(glow: Surface, place: (part: BufferGeometry) => BufferGeometry, bone?: string): void {
  glow.add(place(ellipsoid([0, 0, 0.03], [0.15, 0.15, 0.17], 10, 7)), FLAME_HEART, bone);
  for (let index = 0; index < 8; index++) {
    const round = (index / 8) * Math.PI * 2;
    const outer = index % 2 === 0;
    glow.add(place(tongue(round, outer ? 0.13 : 0.1, outer ? 0.38 : 0.48, 0.06)), outer ? FLAME : GOLD, bone);
  }
}

export function sculptFlames({ skeleton, glow }: Sculpture): void {
  for (const bone of ["fistFire", "footFire", "tailFire"]) {
    addFlame(glow, (part) => part.translate(...skeleton.at(bone)), bone);
  }
}

export const fireball: ThingDesign = {
  sculpt: ({ glow }) => addFlame(glow, (part) => part.rotateY(Math.PI / 2).scale(1.4, 1.4, 1.4)),
  clips: {
    fly: {
      ticks: 16,
      loops: true,
      at(progress) {
        const flicker = 0.1 * Math.sin(progress * Math.PI * 4);
        return { turn: [progress * 360, 0, 0], scale: [1 + flicker, 1 - flicker, 1 - flicker] };
      },
    },
  },
};
