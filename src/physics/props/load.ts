import type { Material, RigidBodies } from "./rigid-bodies.ts";

let create: ((material: Material) => RigidBodies) | undefined;
let loading: Promise<void> | undefined;

/** Loads Rapier, once. Give it to `defineGame` as `loadHost`: an online page then never downloads it. */
export function loadRigidBodies(): Promise<void> {
  loading ??= import("./rapier.ts")
    .then(async ({ startRapier }) => {
      create = await startRapier();
    })
    .catch((cause: unknown) => {
      loading = undefined;
      throw cause;
    });
  return loading;
}

export function createRigidBodies(material: Material): RigidBodies {
  if (create) return create(material);
  throw new Error(
    "Props: the rigid bodies are not loaded; give defineGame loadHost: loadRigidBodies, and in a test await it first",
  );
}
