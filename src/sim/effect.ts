import type { Fields, Values } from "../wire/field.ts";
import { type AnyComponent, type ComponentPart, declareComponent } from "./component.ts";

/** An effect is an entity that lives this long, so that it outlasts a few lost snapshots. */
export const EFFECT_TICKS = 30;

/** An effect with its values, ready for `world.emit`. */
export interface Emission {
  readonly kind: "effect";
  /** @internal */
  readonly part: ComponentPart;
  /** @internal */
  readonly loudness: number | undefined;
}

/** An effect of any shape. */
export interface AnyEffect<F extends Fields = Fields> {
  readonly fields: F;
  /** @internal */
  readonly component: AnyComponent<F>;
}

/** Something that happens once and matters only to views: a sound, a spark. Call it to give its values. */
export interface Effect<F extends Fields = Fields> extends AnyEffect<F> {
  (values?: Partial<Values<F>>): Emission;
}

export interface EffectOptions {
  /** Under interest filtering it is heard, by each focus whose `sound` comes this near to it, and not seen. */
  readonly loudness?: number;
}

/** Declares an effect. A view gets each one once, however often its tick is run again. */
export function effect<F extends Fields>(
  name: string,
  fields: F,
  { loudness }: EffectOptions = {},
): Effect<F> {
  if (loudness !== undefined && !(loudness > 0))
    throw new Error(`effect "${name}": loudness must be above 0`);
  const component = declareComponent(`effect:${name}`, fields, "all");
  const emission = (values?: Partial<Values<F>>): Emission => ({
    kind: "effect",
    part: component(values),
    loudness,
  });
  return Object.assign(emission, { fields, component });
}
