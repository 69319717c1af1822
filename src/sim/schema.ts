import { bool } from "../wire/choice-fields.ts";
import { type Fields, INT_MAX, INT_MIN, type Lane } from "../wire/field.ts";
import { int } from "../wire/number-fields.ts";
import { LONGEST_NAME } from "../wire/room-limits.ts";
import { string } from "../wire/string-field.ts";
import { type AnyComponent, declareComponent } from "./component.ts";
import { MAX_SLOTS } from "./entity.ts";

export const MAX_SEATS = 4096;

/** Slot 0 is the root. Seats follow it, and then everything that is spawned. */
export const ROOT_SLOT = 0;
export const slotOfSeat = (seat: number): number => seat + 1;

/** The words that every entity has. Presence bits, one for each component, start at `masks`. */
export const META = { born: 0, ordinal: 1, owner: 2, parent: 3, teleports: 4, masks: 5 } as const;
export const META_NAMES = ["born", "ordinal", "owner", "parent", "teleports"];
export const MASK_BITS = 30;

export const Seat = declareComponent("$seat", { name: string(LONGEST_NAME), bot: bool() }, "all");
export const Seed = declareComponent(
  "$seed",
  { low: int(INT_MIN, INT_MAX), high: int(INT_MIN, INT_MAX) },
  "predictors",
);

export interface SchemaSource<I extends Fields> {
  readonly input: I;
  readonly components: readonly AnyComponent[];
  readonly effects: readonly AnyComponent[];
  readonly seatCount: number;
  readonly predictsWorld: boolean;
}

/** Numbers a game's components, along with the engine's own, so that both ends store them alike. */
export class Schema<I extends Fields = Fields> {
  readonly components: readonly AnyComponent[];
  readonly effects: readonly AnyComponent[];
  /** For each component, whether clients get its values. */
  readonly replicated: readonly boolean[];
  readonly metaLanes: readonly Lane[];
  readonly seatCount: number;
  /** Whether any field has a tolerance. */
  readonly reckons: boolean;
  readonly input: AnyComponent<I>;
  /** Set at the start of each tick, so it never needs sending. */
  readonly lastInput: AnyComponent<I>;
  private readonly indexes: ReadonlyMap<AnyComponent, number>;

  constructor(source: SchemaSource<I>) {
    this.input = declareComponent("$input", source.input, "predictors");
    this.lastInput = declareComponent("$lastInput", source.input, "none");
    this.effects = source.effects;
    this.seatCount = source.seatCount;
    this.components = [...source.components, ...source.effects, Seed, Seat, this.input, this.lastInput];
    this.indexes = new Map(this.components.map((component, index) => [component, index]));
    this.replicated = this.components.map(
      ({ audience }) => audience === "all" || (audience === "predictors" && source.predictsWorld),
    );

    this.reckons = this.components.some(({ layout }) => layout.lanes.some(({ tolerance }) => tolerance));

    const count = this.components.length;
    const masks = Array.from({ length: Math.ceil(count / MASK_BITS) }, (_, word): Lane => {
      return { min: 0, max: (1 << Math.min(MASK_BITS, count - word * MASK_BITS)) - 1, change: "jumps" };
    });
    this.metaLanes = [
      // The tick of birth, the owner's seat and the parent's slot are stored plus one: zero means none.
      { min: 0, max: INT_MAX, change: "steps" },
      { min: 0, max: INT_MAX, change: "steps" },
      { min: 0, max: source.seatCount, change: "jumps" },
      { min: 0, max: MAX_SLOTS, change: "steps" },
      { min: 0, max: 7, change: "jumps" },
      ...masks,
    ];
  }

  indexOf(component: AnyComponent): number {
    const index = this.indexes.get(component);
    if (index !== undefined) return index;
    const list = component.name.startsWith("effect:") ? "effects" : "components";
    throw new Error(`"${component.name}" is not among the game's ${list}; add it to that list in defineGame`);
  }
}
