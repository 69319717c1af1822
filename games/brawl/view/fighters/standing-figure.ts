import type { Color, Object3D } from "three";
import type { Solids } from "trifulca";
import type { FighterKind } from "../../rules/index.ts";
import type { Library } from "../library.ts";
import { BlobShadow } from "./blob-shadow.ts";
import { Figure } from "./figure.ts";
import type { Look } from "./look.ts";

/** A figure on a stage, with its shadow. */
export class StandingFigure {
  private readonly figure: Figure;
  private readonly blob: BlobShadow;

  constructor(
    world: Object3D,
    library: Library,
    readonly kind: FighterKind,
    tint: Color,
  ) {
    this.figure = new Figure(library.fighter(kind), tint);
    this.blob = new BlobShadow(kind.body.radius);
    world.add(this.figure.root, this.blob.mesh);
  }

  /** No look hides it. The shadow falls on `solids`, or with none lies at its feet. */
  show(look: Look | undefined, deltaSeconds: number, solids?: Solids, amongCrates = false): void {
    this.figure.show(look, deltaSeconds, amongCrates);
    this.blob.show(look && this.figure.root.position, solids);
  }

  dispose(): void {
    this.figure.dispose();
    this.blob.mesh.removeFromParent();
  }
}
