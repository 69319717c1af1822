import { Color, Vector3 } from "three";
import type { FighterKind } from "../../rules/index.ts";
import type { Library } from "../library.ts";
import { Portraits } from "../screen/portraits.ts";
import { Figure } from "./figure.ts";
import { posedLook } from "./look.ts";

/** How a fighter is framed, in a square. */
interface Shot {
  readonly pixels: number;
  /** 1 holds a head and shoulders. */
  readonly breadth: number;
  /** How far above the middle the eyes are, as a share of the way to the top. */
  readonly eyeLevel: number;
  readonly yaw: number;
}

const SHOTS = {
  head: { pixels: 144, breadth: 1, eyeLevel: 0, yaw: 0.5 },
  bust: { pixels: 420, breadth: 1.6, eyeLevel: 0.22, yaw: 0.8 },
} satisfies Record<string, Shot>;
type ShotName = keyof typeof SHOTS;

/** A portrait with the team's material black and with it white. Any colour lies between the two. */
interface Plates {
  readonly dark: ImageData;
  readonly light: ImageData;
}

function brushOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const brush = canvas.getContext("2d");
  if (!brush) throw new Error("Brawl needs a 2D canvas, which this browser does not offer.");
  return brush;
}

function platesOf(
  portraits: Portraits,
  library: Library,
  kind: FighterKind,
  { pixels, breadth, eyeLevel, yaw }: Shot,
): Plates {
  const figure = new Figure(library.fighter(kind), new Color(0));
  figure.show(posedLook(kind, "idle", { x: 0, y: 0, z: 0, yaw }, 0), 0);
  const { height, radius } = kind.body;
  const eyes = figure.root.getObjectByName("eyes") ?? figure.root.getObjectByName("head");
  const { x, y } = eyes?.getWorldPosition(new Vector3()) ?? { x: 0, y: height * 0.85 };
  const half = (0.2 + radius * 0.75) * breadth;
  const middle = y - half * eyeLevel;
  const box = { left: x - half * 1.1, right: x + half * 0.9, bottom: middle - half, top: middle + half };
  const take = (): ImageData =>
    brushOf(portraits.take(figure.root, { width: pixels, height: pixels, box })).getImageData(
      0,
      0,
      pixels,
      pixels,
    );
  const dark = take();
  figure.costume.team.set(0xffffff);
  const light = take();
  return { dark, light };
}

/**
 * Portraits for the HUD and the menus. Every head is taken at once, so that no match stalls for one. The large
 * busts are taken together when the first is asked for, since a link straight into a match never shows them.
 */
export class Faces {
  /** These are by folder, since a save under `dev` makes a new kind. */
  private readonly kinds = new Map<string, FighterKind>();
  private readonly plates: Record<ShotName, Map<string, Plates>> = { head: new Map(), bust: new Map() };

  constructor(
    private readonly library: Library,
    kinds: readonly FighterKind[],
  ) {
    this.take(kinds);
  }

  /** Takes these fighters' portraits, or takes them again. */
  take(kinds: readonly FighterKind[]): void {
    for (const kind of kinds) {
      this.kinds.set(kind.folder, kind);
      for (const plates of Object.values(this.plates)) plates.delete(kind.folder);
    }
    this.takeMissing("head");
  }

  /** A new canvas with a fighter in a CSS colour. */
  of(kind: FighterKind, colour: string, shot: ShotName = "head"): HTMLCanvasElement {
    const { pixels } = SHOTS[shot];
    const canvas = document.createElement("canvas");
    canvas.width = pixels;
    canvas.height = pixels;
    this.takeMissing(shot);
    const plates = this.plates[shot].get(kind.folder);
    if (!plates) return canvas;
    const { r, g, b } = new Color(colour).convertLinearToSRGB();
    const shares = [r, g, b, 1];
    const mixed = plates.dark.data.map(
      (dark, at) => dark + ((plates.light.data[at] ?? 0) - dark) * (shares[at % 4] ?? 1),
    );
    brushOf(canvas).putImageData(new ImageData(mixed, pixels), 0, 0);
    return canvas;
  }

  private takeMissing(shot: ShotName): void {
    const plates = this.plates[shot];
    const missing = [...this.kinds.values()].filter(({ folder }) => !plates.has(folder));
    if (missing.length === 0) return;
    const portraits = new Portraits();
    for (const kind of missing) plates.set(kind.folder, platesOf(portraits, this.library, kind, SHOTS[shot]));
    portraits.close();
  }
}
