/** How a maker says what a node is for. */
import type { Node } from "@gltf-transform/core";
import { suggest } from "trifulca";

const ROLES = ["solid", "platform", "prop", "scenery"] as const;
export type Role = (typeof ROLES)[number];

export interface Mark {
  readonly role: Role;
  /** It is for each of the node's children singly, as in a group named `Props`. */
  readonly plural: boolean;
}

const WORDS = new Map<string, Role>([
  ...ROLES.map((role) => [role, role] as const),
  ...["decor", "background", "backdrop", "sky", "skybox", "skydome"].map(
    (word) => [word, "scenery"] as const,
  ),
]);

/** The extra `brawl` comes before the name, in which the first word that is a mark counts. */
export function markOf(node: Node, file: string): Mark | undefined {
  // An exporter may write anything as extras, and Blender puts a mesh's own properties on the mesh.
  const { brawl: given } = { ...node.getMesh()?.getExtras(), ...node.getExtras() };
  if (given !== undefined) {
    const role = ROLES.find((each) => each === String(given).trim().toLowerCase());
    if (role) return { role, plural: false };
    const place = `${file}: the node "${node.getName()}" has the extra "brawl": ${JSON.stringify(given)}`;
    throw new Error(`${place}, which is no mark; ${suggest(String(given), ROLES)}`);
  }
  for (const found of node.getName().match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []) {
    const word = found.toLowerCase();
    const role = WORDS.get(word) ?? WORDS.get(word.replace(/s$/, ""));
    if (role) return { role, plural: !WORDS.has(word) && node.listChildren().length > 0 };
  }
  return undefined;
}
