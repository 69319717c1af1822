/** A herd as Colyseus schemas, in both styles. */
import { type MapSchema, type Schema, schema, t } from "@colyseus/schema";
import { type Animal, HERD_PRECISION, type Herd } from "../workloads/herd.ts";
import { type Binding, high, low, pair, stepped } from "./binding.ts";
import { Views } from "./views.ts";

const { position, heading } = HERD_PRECISION;

interface Style<Held> {
  readonly Held: new () => Held;
  place(made: Animal, held: Held): void;
  read(held: Held): Animal;
}

function herdBinding<Held extends Schema & { hp: number }>(
  { Held, place, read }: Style<Held>,
  name: string,
): Binding<Herd, Schema & { animals: MapSchema<Held> }> {
  const Open = schema({ animals: t.map(Held) }, `${name}Crowd`);
  const Filtered = schema({ animals: t.map(Held).view() }, `${name}World`);
  return {
    bind(herd) {
      const all = herd.animals.map((made) => ({ made, held: new Held(), hp: -1 }));
      const walkers = all.filter((_, id) => id % 2 === 0);
      const { sightMetres } = herd.pasture;
      const views =
        sightMetres &&
        new Views(
          herd,
          sightMetres,
          all.map(({ held }) => held),
        );
      const state = views ? new Filtered() : new Open();
      for (const [id, { made, held }] of all.entries()) {
        place(made, held);
        state.animals.set(String(id), held);
      }
      // As a real game would, it writes only what the simulation changed.
      function write(): void {
        for (const { made, held } of walkers) place(made, held);
        for (const each of all) if (each.hp !== each.made.hp) each.held.hp = each.hp = each.made.hp;
        if (views) views.update();
      }
      return { state, write, viewFor: views ? (client) => views.add(client) : undefined };
    },
    picture(state) {
      const animals: Animal[] = [];
      for (const [id, held] of state.animals?.entries() ?? []) animals[Number(id)] = read(held);
      return { animals };
    },
  };
}

export const typedHerd = herdBinding(
  {
    Held: schema(
      {
        x: stepped(0, position),
        y: stepped(0, position),
        heading: t.quantized({ min: 0, max: 1, bits: 8, mode: "wrap" }),
        hp: t.uint8(),
      },
      "TypedAnimal",
    ),
    place(made, held) {
      held.x = made.x;
      held.y = made.y;
      held.heading = made.heading;
    },
    read: (held) => held,
  },
  "Typed",
);

export const packedHerd = herdBinding(
  {
    Held: schema({ xy: t.uint32(), heading: t.uint8(), hp: t.uint8() }, "PackedAnimal"),
    place(made, held) {
      held.xy = pair(made.x / position, made.y / position);
      held.heading = Math.round(made.heading / heading) & 255;
    },
    read: (held) => ({
      x: high(held.xy) * position,
      y: low(held.xy) * position,
      heading: held.heading * heading,
      hp: held.hp,
    }),
  },
  "Packed",
);
