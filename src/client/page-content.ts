import { listedAssets } from "../assets/assets.ts";
import type { GameInfo } from "../protocol/join.ts";
import { type Assets, type Game, loadGame } from "../sim/game.ts";
import { type Progress, remoteAssets } from "./api.ts";
import type { PageParts } from "./page.ts";

type ContentParts = Pick<PageParts, "version" | "loaded" | "paths" | "files">;

export function hashOf({ content, contentHashes }: GameInfo, path: string): string | undefined {
  return contentHashes[content.indexOf(path)];
}

/** A page's copy of its game's content. Under `trifulca dev` it is loaded anew after each save. */
export class PageContent {
  info: GameInfo;
  /** For the view. They are always those of the version that was loaded last. */
  readonly assets: Assets;
  private readonly game: Game;
  private current: { readonly parts: ContentParts; readonly assets: Assets } | undefined;

  constructor(game: Game, info: GameInfo) {
    const newest = (): Assets => this.state.assets;
    this.game = game;
    this.info = info;
    this.assets = {
      get paths() {
        return newest().paths;
      },
      bytes: (path) => newest().bytes(path),
      text: (path) => newest().text(path),
      json: (path) => newest().json(path),
    };
  }

  get parts(): ContentParts {
    return this.state.parts;
  }

  /** Runs the rules' `load`, and keeps the files that it reads: for an offline host, and so that none is fetched twice. */
  async load(info: GameInfo, onProgress?: (progress: Progress) => void): Promise<void> {
    const remote = remoteAssets(location.origin, info, onProgress);
    const { paths } = remote;
    const files = new Map<string, Uint8Array<ArrayBuffer>>();
    const unchanged = (path: string): Uint8Array<ArrayBuffer> | undefined =>
      hashOf(info, path) === hashOf(this.info, path) ? this.current?.parts.files.get(path) : undefined;
    const keeping = listedAssets(paths, async (path) => {
      const bytes = files.get(path) ?? unchanged(path) ?? (await remote.bytes(path));
      files.set(path, bytes);
      return bytes;
    });
    const loaded = await loadGame(this.game, keeping);
    const assets = listedAssets(paths, async (path) => files.get(path)?.slice() ?? remote.bytes(path));
    this.info = info;
    this.current = { parts: { version: info.version, loaded, paths, files }, assets };
  }

  private get state(): NonNullable<PageContent["current"]> {
    if (!this.current) throw new Error("the content has not been loaded");
    return this.current;
  }
}
