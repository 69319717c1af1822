/** What the console tells of a world and of its snapshots, as text. */
import type { AnyComponent } from "../../sim/component.ts";
import { slotOf } from "../../sim/entity.ts";
import type { WorldView } from "../../sim/world-view.ts";
import type { ByteMeter } from "../../sync/byte-meter.ts";

const MOST_LISTED = 200;

export function componentsOf(world: WorldView, slot: number): AnyComponent[] {
  return world.schema.components.filter((_, index) => world.state.has(slot, index));
}

/** The slots that hold an entity, or one with a component of this name. */
export function slotsOf(world: WorldView, component = ""): number[] {
  const slots = Array.from({ length: world.state.slotCount }, (_, slot) => slot).filter((slot) =>
    world.state.isAlive(slot),
  );
  return slots.filter(
    (slot) => !component || componentsOf(world, slot).some(({ name }) => name === component),
  );
}

export function listEntities(world: WorldView, component: string): string {
  const slots = slotsOf(world, component);
  const lines = slots.slice(0, MOST_LISTED).map((slot) => {
    const owner = world.owner(world.state.entityIn(slot));
    const names = componentsOf(world, slot).map(({ name }) => name);
    return `${String(slot).padStart(5)}  ${names.join(" ")}${owner ? `  (${owner.name})` : ""}`;
  });
  return [...lines, `${slots.length} in all`].join("\n");
}

export function describeEntity(world: WorldView, slot: number): string {
  const entity = world.state.entityIn(slot);
  if (!world.exists(entity)) return `There is no entity in slot ${slot}.`;
  const [owner, parent, children] = [world.owner(entity), world.parent(entity), world.children(entity)];
  const round = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toFixed(3)) : value;
  const lines = [
    `Entity ${slot}, born at tick ${world.state.bornTick(slot)}`,
    owner && `owner ${owner.name}`,
    parent !== 0 && `parent ${slotOf(parent)}`,
    children.length > 0 && `children ${children.map(slotOf).join(" ")}`,
    ...componentsOf(world, slot).flatMap((component) => {
      const values = world.get(entity, component);
      return [
        component.name,
        ...Object.keys(component.fields).map((key) => `  ${key} ${JSON.stringify(values[key], round)}`),
      ];
    }),
  ];
  return lines.filter(Boolean).join("\n");
}

/** Bytes a second by component, the dearest first, with each one's fields beneath it. */
export function describeBytes({ snapshots, bits, shares }: ByteMeter, seconds: number): string {
  const row = (name: string, count: number): string =>
    `${(count / 8 / seconds).toFixed(1).padStart(8)}  ${name}`;
  const sorted = [...shares].sort(([, a], [, b]) => b - a);
  const components = sorted.filter(([name]) => !name.includes("."));
  const rest = components.reduce((left, [, count]) => left - count, bits);
  return [
    `Bytes a second, in ${snapshots} snapshots over ${seconds.toFixed(0)} s`,
    row("in all", bits),
    ...components.flatMap(([name, count]) => [
      row(name, count),
      ...sorted
        .filter(([field]) => field.startsWith(`${name}.`))
        .map(([field, share]) => row(`  ${field.slice(name.length)}`, share)),
    ]),
    row("naming entities and baselines", rest),
  ].join("\n");
}
