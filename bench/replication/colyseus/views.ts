import { type Schema, StateView } from "@colyseus/schema";
import type { Herd } from "../workloads/herd.ts";

interface Viewer {
  readonly eye: number;
  readonly view: StateView;
  /** For each animal, the last round in which it was in sight, or 0 if it is not in the view. */
  readonly seenIn: Uint32Array;
  readonly inView: number[];
}

/** Colyseus leaves interest to the game. This is a grid, whose differences go into each client's `StateView`. */
export class Views {
  private readonly herd: Herd;
  private readonly sight: number;
  private readonly held: readonly Schema[];
  private readonly viewers: Viewer[] = [];
  private readonly side: number;
  /** Each cell's animals, as a linked list. */
  private readonly firstIn: Int32Array;
  private readonly nextOf: Int32Array;
  private readonly xs: Float64Array;
  private readonly ys: Float64Array;
  private round = 0;

  constructor(herd: Herd, sightMetres: number, held: readonly Schema[]) {
    this.herd = herd;
    this.sight = sightMetres;
    this.held = held;
    this.side = Math.ceil(herd.pasture.metres / sightMetres);
    this.firstIn = new Int32Array(this.side ** 2);
    this.nextOf = new Int32Array(held.length);
    this.xs = new Float64Array(held.length);
    this.ys = new Float64Array(held.length);
  }

  /** The view from the animal of this index. */
  add(eye: number): StateView {
    const view = new StateView();
    this.viewers.push({ eye, view, seenIn: new Uint32Array(this.held.length), inView: [] });
    return view;
  }

  update(): void {
    const { firstIn, nextOf, xs, ys, sight, side } = this;
    const { animals } = this.herd;
    this.round++;
    firstIn.fill(-1);
    for (let id = 0; id < animals.length; id++) {
      xs[id] = animals[id].x;
      ys[id] = animals[id].y;
      const cell = ((ys[id] / sight) | 0) * side + ((xs[id] / sight) | 0);
      nextOf[id] = firstIn[cell];
      firstIn[cell] = id;
    }
    for (const viewer of this.viewers) {
      this.gain(viewer);
      this.lose(viewer);
    }
  }

  private gain({ eye, view, seenIn, inView }: Viewer): void {
    const { firstIn, nextOf, xs, ys, sight, side, round } = this;
    const x = xs[eye];
    const y = ys[eye];
    const column = (x / sight) | 0;
    const row = (y / sight) | 0;
    for (let atRow = Math.max(0, row - 1); atRow <= Math.min(side - 1, row + 1); atRow++) {
      for (let at = Math.max(0, column - 1); at <= Math.min(side - 1, column + 1); at++) {
        for (let id = firstIn[atRow * side + at]; id >= 0; id = nextOf[id]) {
          const dx = xs[id] - x;
          const dy = ys[id] - y;
          if (dx * dx + dy * dy > sight * sight) continue;
          if (seenIn[id] === 0) {
            view.add(this.held[id]);
            inView.push(id);
          }
          seenIn[id] = round;
        }
      }
    }
  }

  private lose({ view, seenIn, inView }: Viewer): void {
    let kept = 0;
    for (const id of inView) {
      if (seenIn[id] === this.round) inView[kept++] = id;
      else {
        seenIn[id] = 0;
        view.remove(this.held[id]);
      }
    }
    inView.length = kept;
  }
}
