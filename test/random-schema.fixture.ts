// Random components, and random things to do to a world that has them.
import fc from "fast-check";
import {
  angle,
  array,
  bool,
  childOf,
  component,
  entity,
  fixed,
  int,
  oneOf,
  ownedBy,
  quaternion,
  string,
  struct,
} from "trifulca";

const living = (world) =>
  Array.from({ length: world.state.slotCount }, (_, slot) => world.state.entityIn(slot)).filter(Boolean);
const word = (random) => random.pick(["", "é😀", `word ${random.int(0, 600)}`, "x".repeat(40)]);

/** Each kind is a field and a way to draw a value for it. */
const { kind } = fc.letrec((tie) => ({
  kind: fc.oneof(
    { maxDepth: 2 },
    tie("simple"),
    tie("simple"),
    fc.tuple(tie("kind"), fc.integer({ min: 1, max: 5 })).map(([item, most]) => ({
      field: array(item.field, most),
      draw: (random, world) => Array.from({ length: random.int(0, most) }, () => item.draw(random, world)),
    })),
    fc.tuple(tie("kind"), tie("kind")).map(([a, b]) => ({
      field: struct({ a: a.field, b: b.field }),
      draw: (random, world) => ({ a: a.draw(random, world), b: b.draw(random, world) }),
    })),
  ),
  simple: fc.oneof(
    fc
      .uniqueArray(fc.oneof(fc.integer({ min: -9, max: 9 }), fc.integer()), { minLength: 2, maxLength: 2 })
      .map((ends) => ends.sort((a, b) => a - b))
      .map(([min, max]) => ({
        field: int(min, max),
        draw: (random) => random.pick([min, max, random.int(min, max)]),
      })),
    fc.tuple(fc.integer({ min: -2000, max: 2000 }), fc.constantFrom(1, 0.01, 1e-6)).map(([min, step]) => ({
      field: fixed(min, min + 100, step),
      draw: (random, world) => min + random.pick([world.tick % 120, random.between(-10, 110)]),
    })),
    fc
      .integer({ min: 2, max: 24 })
      .map((bits) => ({ field: angle(bits), draw: (_, world) => world.tick / 5 })),
    fc.constant({ field: bool(), draw: (random) => random.chance(0.5) }),
    fc
      .constantFrom(["a"], ["a", "b"], [..."abcde"])
      .map((names) => ({ field: oneOf(names), draw: (random) => random.pick(names) })),
    fc.constant({ field: string(32), draw: word }),
    fc.constant({ field: entity(), draw: (random, world) => random.pick([0, ...living(world)]) }),
    fc.constant({
      field: quaternion(),
      draw: (random) => Object.fromEntries([..."xyzw"].map((part) => [part, random.between(-1, 1)])),
    }),
  ),
}));

export const randomComponents = fc
  .array(fc.record({ kinds: fc.array(kind, { maxLength: 6 }), local: fc.nat(5) }), {
    minLength: 1,
    maxLength: 6,
  })
  .map((shapes) =>
    shapes.map(({ kinds, local }, index) => ({
      kinds,
      local: local === 5,
      [fc.toStringMethod]: () => `component of ${kinds.length} fields`,
      component: component(`c${index}`, Object.fromEntries(kinds.map(({ field }, n) => [`f${n}`, field])), {
        local: local === 5,
      }),
    })),
  );

export function editAtRandom(world, shapes, random) {
  const part = ({ component, kinds }) =>
    component(
      Object.fromEntries(
        kinds.map(({ draw }, n) => [`f${n}`, draw(random, world)]).filter(() => random.chance(0.7)),
      ),
    );
  const all = living(world);
  const spawned = all.filter((one) => (one & 0xffff) > world.schema.seatCount);
  const roll = random.next();
  if (roll < 0.2) {
    const extras = [childOf(random.pick(all)), ...world.players.map(ownedBy)].filter(() =>
      random.chance(0.2),
    );
    world.spawn(...shapes.filter(() => random.chance(0.6)).map(part), ...extras);
  } else if (roll < 0.3 && spawned.length > 0) world.despawn(random.pick(spawned));
  else if (roll < 0.4) world.remove(random.pick(all), random.pick(shapes).component);
  else if (roll < 0.45) world.teleport(random.pick(all));
  else world.add(random.pick(all), part(random.pick(shapes)));
}

/** Everything that a client should know, read through the public API alone. */
export function describeWorld(world, shapes) {
  return living(world).map((one) => ({
    entity: one,
    parent: world.parent(one),
    owner: world.owner(one)?.seat,
    components: shapes.map(({ component, local }) =>
      local ? world.has(one, component) : world.find(one, component)?.toJSON(),
    ),
  }));
}
