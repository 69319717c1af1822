import type { Assets } from "trifulca";
import { element } from "trifulca/client";
import type { Content, Stage } from "../../rules/index.ts";
import type { Faces } from "../fighters/faces.ts";
import { svg } from "./svg.ts";

/** Metres around the terrain in a plan. */
const PLAN_MARGIN = 3;
const PICTURE_KINDS = ["webp", "png"];

const unknown = (): HTMLElement => element("span", "brawl-unknown", "?");

/** A stage's terrain and platforms from the side. */
function planOf({ pieces, platforms }: Stage): SVGElement {
  const outlines = [
    ...pieces.map(({ points }) => points),
    ...platforms.map(({ left, right, y }) => [[left, y] as const, [right, y] as const]),
  ];
  const xs = outlines.flat().map(([x]) => x);
  const ys = outlines.flat().map(([, y]) => -y);
  const [left, top] = [Math.min(...xs) - PLAN_MARGIN, Math.min(...ys) - PLAN_MARGIN];
  const [right, bottom] = [Math.max(...xs) + PLAN_MARGIN, Math.max(...ys) + PLAN_MARGIN];
  return svg(
    "svg",
    { viewBox: `${left} ${top} ${right - left} ${bottom - top}` },
    ...outlines.map((points) => svg("polygon", { points: points.map(([x, y]) => `${x},${-y}`).join(" ") })),
  );
}

/** Pictures of fighters and stages, by the names of their folders. Nothing is fetched until it is asked for. */
export class Gallery {
  private readonly addresses = new Map<string, Promise<string>>();

  constructor(
    readonly content: Content,
    private readonly assets: Assets,
    private readonly faces: Faces,
  ) {}

  fighter(id: string, colour: string): HTMLElement {
    const kind = this.content.fighters.get(id);
    return Object.assign(kind ? this.faces.of(kind, colour, "bust") : unknown(), { ariaHidden: "true" });
  }

  /** Its plan stands in while its picture comes, and for good if it has none that can be read. */
  stage(id: string): HTMLElement {
    const stage = this.content.stages.get(id);
    const frame = element("span", "brawl-view", stage ? planOf(stage) : unknown());
    frame.ariaHidden = "true";
    const kind = PICTURE_KINDS.find((each) => this.assets.paths.includes(`${stage?.folder}/picture.${each}`));
    if (kind) {
      const path = `${stage?.folder}/picture.${kind}`;
      this.load(path, `image/${kind}`).then(
        (picture) => frame.replaceChildren(picture),
        (cause: unknown) => console.warn(`${path} could not be shown`, cause),
      );
    }
    return frame;
  }

  private async load(path: string, type: string): Promise<HTMLImageElement> {
    const address =
      this.addresses.get(path) ??
      this.assets.bytes(path).then((bytes) => URL.createObjectURL(new Blob([bytes], { type })));
    this.addresses.set(path, address);
    const picture = Object.assign(new Image(), { src: await address, alt: "", draggable: false });
    await picture.decode();
    return picture;
  }
}
