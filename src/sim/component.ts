import type { Field, Fields, Store, Values } from "../wire/field.ts";
import { Layout } from "../wire/layout.ts";

/** A component with its starting values, ready for `world.spawn` or `world.add`. */
export interface ComponentPart {
  readonly kind: "component";
  readonly component: AnyComponent;
  readonly values: Readonly<Record<string, unknown>>;
}

/** A component of any shape. */
export interface AnyComponent<F extends Fields = Fields> {
  readonly name: string;
  readonly fields: F;
  /** @internal */
  readonly layout: Layout<F>;
  /** @internal */
  readonly audience: Audience;
  /** @internal Live values: reading and assigning go straight to the store. */
  bind(store: Store, at: number): Values<F>;
}

/** A named set of fields that entities may have. Call it to give starting values. */
export interface Component<F extends Fields = Fields> extends AnyComponent<F> {
  (values?: Partial<Values<F>>): ComponentPart;
}

/**
 * Who gets a component's values. `roster` is every client, even one that does not perceive the entity. `predictors`
 * is the clients that run the rules on the entity: all of them, or only its owner's.
 */
export type Audience = "roster" | "all" | "team" | "owner" | "predictors" | "none";

export interface ComponentOptions {
  /**
   * Its values are saved and rolled back but never sent: the host and each client keep their own.
   * Shared state must not depend on them when clients predict the world.
   */
  readonly local?: boolean;
  /** Keeps it from everyone but the entity's owner, or the owner's team. Others cannot tell that the entity has it. */
  readonly visibleTo?: "owner" | "team";
}

/** Plain names, not symbols: every component's accessors share their code, and a named load is then the faster. */
interface Binding {
  readonly $store: Store;
  readonly $at: number;
}

function getterOf({ read, perUnit }: Field<unknown>, offset: number): (this: Binding) => unknown {
  if (perUnit === undefined) {
    return function () {
      return read(this.$store, this.$at + offset);
    };
  }
  return function () {
    return (this.$store.words[this.$at + offset] ?? 0) / perUnit;
  };
}

/** Accessors live on one prototype for each component, so binding is cheap and needs no generated code. */
function accessorsOf(layout: Layout): object {
  const prototype = {
    toJSON(this: Binding): unknown {
      return layout.read(this.$store, this.$at);
    },
    [Symbol.for("nodejs.util.inspect.custom")](this: Binding): unknown {
      return layout.read(this.$store, this.$at);
    },
  };
  for (const { key, name, offset, field } of layout.members) {
    Object.defineProperty(prototype, key, {
      enumerable: true,
      get: getterOf(field, offset),
      set(this: Binding, value: unknown): void {
        field.write(this.$store, this.$at + offset, value, name);
      },
    });
  }
  return prototype;
}

export function declareComponent<F extends Fields>(
  name: string,
  fields: F,
  audience: Audience,
): Component<F> {
  const layout = new Layout(name, fields);
  const prototype = accessorsOf(layout);
  const part = (values: Partial<Values<F>> = {}): ComponentPart => ({ kind: "component", component, values });
  const component: Component<F> = Object.assign(Object.defineProperty(part, "name", { value: name }), {
    fields,
    layout,
    audience,
    bind(store: Store, at: number): Values<F> {
      return Object.create(prototype, { $store: { value: store }, $at: { value: at } });
    },
  });
  return component;
}

/** Declares a component. With no fields it is a tag. */
export function component<F extends Fields = Record<never, never>>(
  name: string,
  fields?: F,
  { local = false, visibleTo }: ComponentOptions = {},
): Component<F> {
  if (!/^[A-Za-z][\w-]*$/.test(name)) {
    throw new Error(
      `component name ${JSON.stringify(name)} must be a letter followed by letters, digits, _ or -`,
    );
  }
  if (visibleTo !== undefined && (local || (visibleTo !== "owner" && visibleTo !== "team")))
    throw new Error(`component "${name}": visibleTo is "owner" or "team", and does not go with local`);
  return declareComponent<F>(name, fields ?? Object.create(null), local ? "none" : (visibleTo ?? "all"));
}
