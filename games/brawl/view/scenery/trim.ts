import { Box3, type BufferAttribute, type Mesh, Vector3 } from "three";
import type { TerrainRegion, Vertex } from "trifulca/terrain";
import { covers } from "./outlines.ts";

/** How far into the terrain a part feels for its hold, in metres. */
const GRIP = 0.1;

interface Part {
  readonly indices: number[];
  /** The points that had terrain before any cut. The part goes when one of them does. */
  readonly holds: readonly Vertex[];
}

/** Groups triangles that share vertices. */
function connected(indices: readonly number[]): number[][] {
  const leaders = new Map<number, number>();
  const leaderOf = (vertex: number): number => {
    let leader = vertex;
    for (let next = leaders.get(leader); next !== undefined; next = leaders.get(leader)) leader = next;
    return leader;
  };
  for (const [at, vertex] of indices.entries()) {
    const [own, first] = [leaderOf(vertex), leaderOf(indices[at - (at % 3)] ?? vertex)];
    if (own !== first) leaders.set(own, first);
  }
  const groups = new Map<number, number[]>();
  for (const vertex of indices) {
    const group = groups.get(leaderOf(vertex)) ?? [];
    groups.set(leaderOf(vertex), group);
    group.push(vertex);
  }
  return [...groups.values()];
}

/** Grass, bollards and the like on the crust: one mesh, whose parts vanish with the ground that holds them. */
export class Trim {
  private readonly parts: Part[];
  private readonly index: BufferAttribute | null;

  constructor(
    private readonly mesh: Mesh,
    uncarved: readonly TerrainRegion[],
  ) {
    this.index = mesh.geometry.index;
    mesh.updateWorldMatrix(true, false);
    this.parts = connected([...(this.index?.array ?? [])]).map((indices) => {
      const points = indices.map((vertex) =>
        mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())),
      );
      const { min, max } = new Box3().setFromPoints(points);
      const feelers = [min.x, max.x].flatMap((x): Vertex[] => [
        [x, min.y - GRIP],
        [x, max.y - GRIP],
      ]);
      return { indices, holds: feelers.filter((point) => covers(uncarved, point)) };
    });
  }

  show(regions: readonly TerrainRegion[]): void {
    if (!this.index) return;
    const held = this.parts.filter(({ holds }) => holds.every((point) => covers(regions, point)));
    const indices = held.flatMap((part) => part.indices);
    this.index.set(indices).needsUpdate = true;
    this.mesh.geometry.setDrawRange(0, indices.length);
  }
}
