import type { AnyComponent } from "../../sim/component.ts";
import type { Legend } from "../../sim/legend.ts";
import { type Copy, nameIn, type Surroundings } from "./field-translation.ts";
import type { Row } from "./row-coder.ts";
import { placed, type StoredComponent, type StoredLegend } from "./stored-schema.ts";

const keyOf = ({ field, where }: Omit<StoredLegend, "names">): string => JSON.stringify([field, where]);

/**
 * Renumbers the fields of a component that index lists in the content, by the names in their legends.
 * A name that is gone becomes the field's initial value.
 */
export function renumbering(
  stored: StoredComponent,
  component: AnyComponent,
  legends: readonly Legend[],
  around: Surroundings,
): Copy[] {
  const sources = placed(stored.fields);
  const old = new Map(stored.legends.map((legend) => [keyOf(legend), legend]));
  const own = legends.filter((legend) => legend.component === component);
  const today = new Map(own.map((legend) => [keyOf(legend), legend]));
  const nameOf = (row: Row, field: string): string | undefined => {
    const source = sources.get(field);
    const names = old.get(keyOf({ field }))?.names;
    return (
      source && (names ? names[row.words[source.offset] ?? 0] : nameIn(source.field, row, source.offset))
    );
  };

  return component.layout.members.flatMap(({ key, field, offset }): Copy[] => {
    const source = sources.get(key);
    const sample = stored.legends.find((legend) => legend.field === key);
    if (!source || !sample || field.shape.kind !== "number" || !own.some((each) => each.field === key))
      return [];
    const copy: Copy = (row, _, store, at) => {
      const where = sample.where && ([sample.where[0], nameOf(row, sample.where[0]) ?? ""] as const);
      const legend = keyOf({ field: key, where });
      const word = row.words[source.offset] ?? 0;
      const name = old.get(legend)?.names[word];
      if (name === undefined) return;
      const names = today.get(legend)?.names ?? [];
      const index = names[word] === name ? word : names.indexOf(name);
      if (index < 0) around.noteGone(name);
      field.write(store, at + offset, index < 0 ? field.initial : index, "");
    };
    return [copy];
  });
}
