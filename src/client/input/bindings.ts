import * as z from "zod/mini";
import { type CodeTable, type Control, type ControlSet, SCHEMES, type Scheme } from "./controls.ts";
import { isPadButton } from "./gamepad.ts";
import { isMouseCode } from "./mouse.ts";

/** Only what the player changed is kept, so that a game's new defaults still reach them. */
const Saved = z.object({
  version: z.literal(1),
  changes: z.array(z.object({ scheme: z.enum(SCHEMES), slot: z.string(), codes: z.array(z.string()) })),
});

/** Keys that open menus, move the focus, or make shortcuts of other keys. */
const RESERVED = /^(Escape|Tab|F\d+|(Control|Alt|Meta|OS)(Left|Right))$/;

export interface Place {
  readonly scheme: Scheme;
  readonly slot: string;
}

/** A game's controls as this player has bound them. No code does two things on one device. */
export class Bindings {
  readonly controls: readonly Control[];
  table: CodeTable;
  private readonly defaults: CodeTable;

  /** `saved` is what `toJSON` once gave. Anything else is ignored. */
  constructor({ controls, defaults }: ControlSet, saved?: unknown) {
    this.controls = controls;
    this.defaults = defaults;
    this.table = defaults;
    for (const { codes, ...place } of Saved.safeParse(saved).data?.changes ?? []) {
      if (!Object.hasOwn(defaults[place.scheme], place.slot)) continue;
      if (!codes.every((code) => this.accepts(place, code))) continue;
      for (const code of codes) this.free(place.scheme, code);
      this.set(place, codes);
    }
  }

  /** Whether a second player has any keys. */
  get sharesKeyboard(): boolean {
    return Object.values(this.table.left).some((codes) => codes.length > 0);
  }

  /** Whether the game is made for a mouse. In any other, a click is left to the page and the view. */
  get usesMouse(): boolean {
    const keys = Object.values(this.defaults.alone).flat();
    return this.controls.some(({ mouse }) => mouse) || keys.some(isMouseCode);
  }

  codes(scheme: Scheme, slot: string): readonly string[] {
    return this.table[scheme][slot] ?? [];
  }

  slotOf(scheme: Scheme, code: string): string | undefined {
    return Object.keys(this.table[scheme]).find((slot) => this.codes(scheme, slot).includes(code));
  }

  accepts({ scheme, slot }: Place, code: string): boolean {
    if (scheme !== "pad") return /^[A-Z]\w{1,23}$/.test(code) && !RESERVED.test(code);
    const kind = this.controls.find(({ name }) => name === slot)?.kind;
    if (kind === "button") return isPadButton(code) && code !== "start";
    return (kind === "stick" ? /^(left|right)\.tilt$/ : /^(left|right)\.[xy]$/).test(code);
  }

  /**
   * Makes `code` the first of a slot, in place of the one before. Returns the slot that lost `code`, if any.
   * Where that leaves it with none, it gets the code that was replaced.
   */
  rebind(place: Place, code: string): Place | undefined {
    const before = this.codes(place.scheme, place.slot);
    if (before.includes(code)) {
      this.set(place, [code, ...before.filter((other) => other !== code)]);
      return undefined;
    }
    const [loser] = this.free(place.scheme, code);
    this.set(place, [code, ...before.slice(1)]);
    if (loser && this.codes(loser.scheme, loser.slot).length === 0) this.set(loser, before.slice(0, 1));
    return loser;
  }

  /** Puts back the defaults of a scheme, and of the other half if it is one half of the keyboard. */
  reset(scheme: Scheme): void {
    for (const each of sameDevice(scheme)) this.table = { ...this.table, [each]: this.defaults[each] };
  }

  toJSON(): z.infer<typeof Saved> {
    const changes = SCHEMES.flatMap((scheme) =>
      Object.entries(this.table[scheme])
        .filter(([slot, codes]) => codes.join() !== this.defaults[scheme][slot]?.join())
        .map(([slot, codes]) => ({ scheme, slot, codes: [...codes] })),
    );
    return { version: 1, changes };
  }

  private free(device: Scheme, code: string): Place[] {
    const losers = sameDevice(device).flatMap((scheme) =>
      Object.keys(this.table[scheme])
        .filter((slot) => this.codes(scheme, slot).includes(code))
        .map((slot) => ({ scheme, slot })),
    );
    for (const loser of losers)
      this.set(
        loser,
        this.codes(loser.scheme, loser.slot).filter((other) => other !== code),
      );
    return losers;
  }

  private set({ scheme, slot }: Place, codes: readonly string[]): void {
    this.table = { ...this.table, [scheme]: { ...this.table[scheme], [slot]: codes } };
  }
}

function sameDevice(scheme: Scheme): Scheme[] {
  return scheme === "left" || scheme === "right" ? ["left", "right"] : [scheme];
}
