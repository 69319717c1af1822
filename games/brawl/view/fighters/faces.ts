import { Color, Vector3 } from "three";
import type { FighterKind } from "../../rules/index.ts";
import type { Library } from "../library.ts";
import { Portraits } from "../screen/portraits.ts";
import { Figure } from "./figure.ts";
import { posedLook } from "./look.ts";

const PIXELS = 144;
const STANCE = { x: 0, y: 0, z: 0, yaw: 0.5 };

/** A head and shoulders, with the team's material black and with it white. Any colour lies between the two. */
interface Plates {
  readonly dark: ImageData;
  readonly light: ImageData;
}

function brushOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const brush = canvas.getContext("2d");
  if (!brush) throw new Error("Brawl needs a 2D canvas, which this browser does not offer.");
  return brush;
}

function platesOf(portraits: Portraits, library: Library, kind: FighterKind): Plates {
  const figure = new Figure(library.fighter(kind), new Color(0));
  figure.show(posedLook(kind, "idle", STANCE, 0), 0);
  const { height, radius } = kind.body;
  const eyes = figure.root.getObjectByName("eyes") ?? figure.root.getObjectByName("head");
  const { x, y } = eyes?.getWorldPosition(new Vector3()) ?? { x: 0, y: height * 0.85 };
  const half = 0.2 + radius * 0.75;
  const box = { left: x - half * 1.1, right: x + half * 0.9, bottom: y - half, top: y + half };
  const take = (): ImageData =>
    brushOf(portraits.take(figure.root, { width: PIXELS, height: PIXELS, box })).getImageData(
      0,
      0,
      PIXELS,
      PIXELS,
    );
  const dark = take();
  figure.costume.team.set(0xffffff);
  const light = take();
  return { dark, light };
}

/** Small portraits for the HUD. They are all taken at once, so that no match stalls for one. */
export class Faces {
  private readonly plates = new Map<FighterKind, Plates>();

  constructor(library: Library, kinds: Iterable<FighterKind>) {
    const portraits = new Portraits();
    for (const kind of kinds) this.plates.set(kind, platesOf(portraits, library, kind));
    portraits.close();
  }

  /** A new canvas with a fighter in a CSS colour. */
  of(kind: FighterKind, colour: string): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    canvas.width = PIXELS;
    canvas.height = PIXELS;
    const plates = this.plates.get(kind);
    if (!plates) return canvas;
    const { r, g, b } = new Color(colour).convertLinearToSRGB();
    const shares = [r, g, b, 1];
    const mixed = plates.dark.data.map(
      (dark, at) => dark + ((plates.light.data[at] ?? 0) - dark) * (shares[at % 4] ?? 1),
    );
    brushOf(canvas).putImageData(new ImageData(mixed, PIXELS), 0, 0);
    return canvas;
  }
}
