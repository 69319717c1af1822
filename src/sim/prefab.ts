import { refusal } from "../wire/field.ts";
import { isRecord } from "../wire/layout.ts";
import { suggest } from "../wire/suggest.ts";
import type { AnyComponent, ComponentPart } from "./component.ts";
import type { Entity } from "./entity.ts";

/** Components to spawn together, and children to spawn beneath them. */
export interface Prefab {
  readonly kind: "prefab";
  /** @internal */
  readonly parts: readonly Part[];
}

/** Anything that `world.spawn` takes. Where two parts give the same field, the later one wins. */
export type Part =
  | ComponentPart
  | Prefab
  | { readonly kind: "owner"; readonly seat: number }
  | { readonly kind: "parent"; readonly entity: Entity }
  | { readonly kind: "child"; readonly parts: readonly Part[] };

/** Gives a new entity to a player. It is despawned when they leave, and its children share its owner. */
export function ownedBy(player: { readonly seat: number }): Part {
  return { kind: "owner", seat: player.seat };
}

/** Puts a new entity beneath another, with which it is despawned. */
export function childOf(entity: Entity): Part {
  return { kind: "parent", entity };
}

/** Spawns another entity beneath the new one. */
export function withChild(...parts: Part[]): Part {
  return { kind: "child", parts };
}

/** Bundles parts, to be spawned many times. */
export function prefab(...parts: Part[]): Prefab {
  return { kind: "prefab", parts };
}

const DEEPEST = 32;
const MOST_ENTITIES = 1024;
const KEYS = ["extends", "components", "children"];

/**
 * Reads prefabs from data: `{ "<name>": { extends?, components?: { "<component>": values }, children? } }`.
 * `extends` names another prefab in the same data, and each child has the form of a prefab.
 * An error starts with `source`, then gives the path to what is wrong.
 */
export function parsePrefabs(
  data: unknown,
  components: readonly AnyComponent[],
  source = "prefabs",
): Map<string, Prefab> {
  if (!isRecord(data)) throw refusal(source, data, "an object of prefabs by name");
  const named = new Map(Object.entries(data));
  const componentNames = components.map(({ name }) => name);
  let entities = 0;

  function parseComponent(name: string, values: unknown, path: string): ComponentPart {
    const component = components.find((candidate) => candidate.name === name);
    if (!component)
      throw new Error(`${path}: there is no component "${name}"; ${suggest(name, componentNames)}`);
    const parsed = Object.entries(component.layout.parse(values, `${path}.${name}`));
    // Fields that were left out must not hide those of a prefab that this one extends.
    const given = parsed.filter(([key]) => isRecord(values) && key in values);
    return { kind: "component", component, values: Object.fromEntries(given) };
  }

  function parse(entry: unknown, path: string, depth: number): Prefab {
    if (!isRecord(entry)) throw refusal(path, entry, "an object");
    if (depth > DEEPEST) throw new Error(`${path} contains itself, or is nested more than ${DEEPEST} deep`);
    const stray = Object.keys(entry).find((key) => !KEYS.includes(key));
    if (stray !== undefined) throw new Error(`${path} has no setting "${stray}"; ${suggest(stray, KEYS)}`);
    const { extends: base, components: own = {}, children = [] } = entry;
    if (!isRecord(own)) throw refusal(`${path}.components`, own, "an object");
    if (!Array.isArray(children)) throw refusal(`${path}.children`, children, "a list");
    entities += children.length;
    if (entities > MOST_ENTITIES) throw new Error(`${path} makes more than ${MOST_ENTITIES} entities`);

    const parts: Part[] = [];
    if (base !== undefined) {
      const name = String(base);
      if (!named.has(name)) {
        throw new Error(`${path}.extends: there is no prefab "${name}"; ${suggest(name, [...named.keys()])}`);
      }
      parts.push(parse(named.get(name), `${source}: ${name}`, depth + 1));
    }
    for (const [name, values] of Object.entries(own)) {
      parts.push(parseComponent(name, values, `${path}.components`));
    }
    for (const [index, child] of children.entries()) {
      parts.push(withChild(parse(child, `${path}.children[${index}]`, depth + 1)));
    }
    return prefab(...parts);
  }

  const prefabs = new Map<string, Prefab>();
  for (const [name, entry] of named) {
    entities = 0;
    prefabs.set(name, parse(entry, `${source}: ${name}`, 0));
  }
  return prefabs;
}
