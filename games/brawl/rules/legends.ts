import type { Legend } from "trifulca";
import { Fighter, Thing } from "./components.ts";
import type { Content } from "./content/content.ts";
import type { ThingKind } from "./content/kit.ts";

const idOf = ({ kit, name }: ThingKind): string => `${kit.folder}/${name}`;

/** A new fighter, move or hazard renumbers the others. With these, an older replay still shows the right ones. */
export function legends({ fighters, things }: Content): Legend[] {
  return [
    ...[...fighters].map(([id, { states }]): Legend => {
      return {
        component: Fighter,
        field: "state",
        names: states.map(({ name }) => name),
        where: ["kind", id],
      };
    }),
    { component: Thing, field: "kind", names: things.map(idOf) },
    ...things.map((kind): Legend => {
      return { component: Thing, field: "animation", names: kind.animations, where: ["kind", idOf(kind)] };
    }),
  ];
}
