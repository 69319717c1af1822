import type { Entry } from "./entry.ts";
import { grouped, LIMITS } from "./limits.ts";
import type { Cell, TiledObject, Tileset } from "./model.ts";
import { type CellLookup, placeObject, readObject } from "./objects.ts";
import type { Sources } from "./sources.ts";
import { type OpenTileset, readTileset } from "./tileset.ts";

const FLIP_X = 1 << 31;
const FLIP_Y = 1 << 30;
const FLIP_DIAGONAL = 1 << 29;
/** The fourth flag turns hexagons, and can be left over in a map that once had them. */
const HEXAGON_TURN = 1 << 28;

/** The tilesets and templates of one map. Each file is read once, however often it is named. */
export class Library {
  readonly sources: Sources;
  /** In the order of their first mention. */
  readonly tilesets: Tileset[] = [];
  private readonly external = new Map<string, OpenTileset>();
  private readonly templates = new Map<string, TiledObject>();
  private readonly opening = new Set<string>();

  constructor(sources: Sources) {
    this.sources = sources;
  }

  /** Reads the tilesets that a map or a template lists, for the numbers in that file. */
  async lookup(references: readonly Entry[]): Promise<CellLookup> {
    const ranges: { firstGid: number; tiles: OpenTileset }[] = [];
    for (const entry of references) {
      ranges.push({ firstGid: entry.whole("firstgid", 1, 1), tiles: await this.tileset(entry) });
    }
    ranges.sort((a, b) => a.firstGid - b.firstGid);
    const cells = new Map<number, Cell>();
    return (gid, entry) => {
      const number = gid & (HEXAGON_TURN - 1);
      if (number === 0) return undefined;
      const known = cells.get(gid & ~HEXAGON_TURN);
      if (known) return known;
      const range = ranges.findLast(({ firstGid }) => firstGid <= number);
      if (!range) throw entry.error(`it uses tile ${number}, which is in none of the file's tilesets`);
      if (!this.sources.fits("kindsOfCell", 1)) {
        throw entry.error(
          `the map uses more than ${grouped(LIMITS.kindsOfCell)} different tiles, which is the limit`,
        );
      }
      const cell = {
        tile: range.tiles.tile(number - range.firstGid),
        flipX: (gid & FLIP_X) !== 0,
        flipY: (gid & FLIP_Y) !== 0,
        flipDiagonal: (gid & FLIP_DIAGONAL) !== 0,
      };
      cells.set(gid & ~HEXAGON_TURN, cell);
      return cell;
    };
  }

  /** The objects of a layer, or the collision shapes of a tile. */
  async objects(group: Entry, cellOf: CellLookup, offsetX: number, offsetY: number): Promise<TiledObject[]> {
    const entries = group.list("objects", "object");
    if (!this.sources.fits("objects", entries.length)) {
      throw group.error(`the map has more than ${grouped(LIMITS.objects)} objects, which is the limit`);
    }
    const objects: TiledObject[] = [];
    for (const entry of entries) {
      const template = entry.has("template") ? await this.template(entry) : undefined;
      objects.push(placeObject(readObject(entry, cellOf, template), offsetX, offsetY));
    }
    return objects;
  }

  private async tileset(reference: Entry): Promise<OpenTileset> {
    const read = async (entry: Entry): Promise<OpenTileset> => {
      const open = await readTileset(entry, this.sources, (shapes) =>
        this.objects(shapes, () => undefined, shapes.number("offsetx", 0), shapes.number("offsety", 0)),
      );
      this.tilesets.push(open.tileset);
      return open;
    };
    if (!reference.has("source")) return read(reference);
    const path = await this.sources.require(reference, "source", "tileset");
    return this.once(this.external, path, async () => read(await this.sources.open(path, "tileset")));
  }

  private async template(instance: Entry): Promise<TiledObject> {
    const path = await this.sources.require(instance, "template", "template");
    return this.once(this.templates, path, async () => {
      const entry = await this.sources.open(path, "template");
      const [object, tileset] = [entry.child("object"), entry.child("tileset")];
      if (!object) throw entry.error("the template has no object");
      return readObject(object, await this.lookup(tileset ? [tileset] : []));
    });
  }

  private async once<Value>(
    known: Map<string, Value>,
    path: string,
    read: () => Promise<Value>,
  ): Promise<Value> {
    const found = known.get(path);
    if (found) return found;
    if (this.opening.has(path))
      throw new Error(`${path} needs itself, through a template in a tile's collision shapes`);
    this.opening.add(path);
    const value = await read();
    this.opening.delete(path);
    known.set(path, value);
    return value;
  }
}
