import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type BuildEnvironmentOptions, build, type InlineConfig, type Plugin } from "vite";
import { heldAssets, listedAssets } from "../assets/assets.ts";
import { type ContentList, listContent, versionWith } from "../server/content.ts";
import { folderAssets } from "../server/folder-assets.ts";
import type { Assets, Game } from "../sim/game.ts";
import { messageOf } from "../wire/message-of.ts";
import { ENGINE_FOLDER, entryPoints, importRules } from "./built-game.ts";
import { findGameSource, type GameSource } from "./game-source.ts";
import type { Libraries } from "./libraries.ts";
import { precompress } from "./precompress.ts";

const ENTRY = "\0entry";
const ONLY_ENTRY = new RegExp(`^${ENTRY}$`);
const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path fill="#ffc44d" d="M16 2l14 26H2z"/></svg>',
)}`;

/** Runs Vite with none of the settings that it would pick up from the game's folder. */
async function bundle(source: GameSource, config: InlineConfig): Promise<string[]> {
  const fixed = {
    root: source.folder,
    configFile: false,
    envDir: false,
    publicDir: false,
    logLevel: "silent",
  } as const;
  const result = await build({ ...fixed, ...config }).catch((cause: unknown) => {
    const message = stripVTControlCharacters(messageOf(cause));
    throw new Error(`${source.folder} does not build. ${message.replace(/\n\s+at .*/g, "").trim()}`, {
      cause,
    });
  });
  const files = [result].flat().flatMap((output) => ("output" in output ? output.output : []));
  return files.filter((file) => file.type === "asset" || file.isEntry).map(({ fileName }) => fileName);
}

/** Rules and tools import the running engine rather than a copy, so that its classes are the server's own. */
async function bundleForNode(source: GameSource, part: "rules" | "tools", outFolder: string): Promise<void> {
  const urlOf = (file: string): string =>
    `./${relative(outFolder, file).split(sep).map(encodeURIComponent).join("/")}`;
  const library = join(ENGINE_FOLDER, "tools/importing/gltf-library.js");
  const shared = entryPoints();
  if (part === "tools")
    shared.push(["@gltf-transform/core", library], ["@gltf-transform/extensions", library]);
  const paths = Object.fromEntries(shared.map(([name, file]) => [name, urlOf(file)]));
  await bundle(source, {
    ssr: { noExternal: true },
    build: {
      ssr: source[part],
      outDir: outFolder,
      emptyOutDir: false,
      sourcemap: true,
      rolldownOptions: {
        external: Object.keys(paths),
        output: { entryFileNames: `${part}.mjs`, paths },
      },
    },
  });
}

function pageHtml(title: string, base: string, files: readonly string[]): string {
  const tags = files.map((file) => {
    const url = base + file;
    if (file.endsWith(".css")) return `<link rel="stylesheet" href="${url}">`;
    return /^assets\/page-[^/]*\.js$/.test(file) ? `<script type="module" src="${url}"></script>` : "";
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>${title.replace(/[&<]/g, (character) => (character === "&" ? "&amp;" : "&lt;"))}</title>
<link rel="icon" href="${ICON}">
${tags.join("")}
<body><noscript>This game needs JavaScript.</noscript></body>
</html>
`;
}

const quoted = (file: string): string => JSON.stringify(join(ENGINE_FOLDER, file));

/** Where a browser's files go, and the address that they are served under. */
interface Site {
  readonly folder: string;
  readonly base: string;
  readonly draft?: Libraries;
}

function bundleForBrowser(
  source: GameSource,
  { folder, base, draft }: Site,
  plugins: InlineConfig["plugins"],
  rolldownOptions: BuildEnvironmentOptions["rolldownOptions"],
): Promise<string[]> {
  return bundle(source, {
    base,
    resolve: {
      alias: entryPoints().map(([name, replacement]) => ({ find: new RegExp(`^${name}$`), replacement })),
    },
    plugins,
    build: {
      outDir: folder,
      emptyOutDir: false,
      cssCodeSplit: false,
      minify: !draft,
      // Preloading needs a document, and the offline worker runs the libraries too.
      modulePreload: !draft,
      reportCompressedSize: false,
      rolldownOptions,
    },
  });
}

function bundleEntry(
  source: GameSource,
  site: Site,
  name: string,
  code: string,
  entryFileNames = "assets/[name]-[hash].js",
): Promise<string[]> {
  const entry: Plugin = {
    name,
    resolveId: { filter: { id: ONLY_ENTRY }, handler: () => ENTRY },
    load: { filter: { id: ONLY_ENTRY }, handler: () => code },
  };
  return bundleForBrowser(source, site, [entry, site.draft?.plugin(source.folder, site.base)], {
    input: { [name]: ENTRY },
    output: { entryFileNames },
  });
}

/** Resolves to the files that the page loads. */
async function bundleScripts(source: GameSource, site: Site, version: string): Promise<string[]> {
  // A draft's worker has a name that is known ahead, so that the page need not wait for it.
  const known = site.draft ? "offline.js" : undefined;
  const worker = bundleEntry(
    source,
    site,
    "offline",
    `import rules from ${JSON.stringify(source.rules)};
    import { hostOffline } from ${quoted("client/offline-host.js")};
    hostOffline(rules);`,
    known,
  );
  const workerUrl = site.base + (known ?? (await worker)[0]);
  const page = bundleEntry(
    source,
    site,
    "page",
    `import view from ${JSON.stringify(source.view)};
    import { play } from ${quoted("client/play.js")};
    play(view, ${JSON.stringify({ version, workerUrl })});`,
  );
  const [files] = await Promise.all([page, worker]);
  return files;
}

async function bundleDraft(
  source: GameSource,
  site: Site,
  version: string,
  libraries: Libraries,
): Promise<string[]> {
  const files = await libraries.around(
    () => bundleScripts(source, site, version),
    (input, plugin) =>
      bundleForBrowser(source, { ...site, folder: libraries.folder }, [plugin], {
        input,
        preserveEntrySignatures: "strict",
        output: { entryFileNames: "[name].js" },
      }),
  );
  return [...libraries.styles, ...files];
}

async function bundlePage(
  source: GameSource,
  game: Game,
  version: string,
  folder: string,
  draft: Libraries | undefined,
): Promise<void> {
  const site = { folder, base: `/games/${game.name}/page/`, draft };
  const files = await (draft
    ? bundleDraft(source, site, version, draft)
    : bundleScripts(source, site, version));
  await writeFile(join(folder, "index.html"), pageHtml(game.title, site.base, files));
  if (!draft) await precompress(folder);
}

/** Adds the game's workbench to its build, and returns that folder. It shares no file with the page, so no player fetches any of it. */
export async function buildWorkbench(source: GameSource, outFolder: string): Promise<string> {
  const { name, title } = await importRules(outFolder);
  const site = { folder: join(outFolder, "workbench"), base: `/games/${name}/workbench/` };
  const files = await bundleEntry(
    source,
    site,
    "page",
    `import workbench from ${JSON.stringify(source.workbench)};
    import { runWorkbench } from ${quoted("client/workbench/run-workbench.js")};
    runWorkbench(workbench);`,
  );
  await writeFile(join(site.folder, "index.html"), pageHtml(`${title} workbench`, site.base, files));
  return site.folder;
}

/** The parts of the engine that a match runs on. They cannot change under a running process, so they are read once. */
let engineList: Promise<ContentList> | undefined;

async function listEngine(): Promise<ContentList> {
  const { paths, bytes } = await folderAssets(ENGINE_FOLDER);
  const shared = /^(wire|sim|protocol|transport|physics|assets|sync|script|flat|room)\/.*\.js$/;
  return listContent(
    listedAssets(
      paths.filter((path) => shared.test(path)),
      bytes,
    ),
  );
}

/** A hash of all that two ends of a match must agree on. */
async function versionOf(content: Assets, outFolder: string): Promise<string> {
  // The bundler's comments name source paths, which depend on where the build ran.
  const rules = (await readFile(join(outFolder, "rules.mjs"), "utf8")).replace(/^(\/\/|import ).*$/gm, "");
  engineList ??= listEngine();
  return versionWith(versionWith(rules, await engineList), await listContent(content));
}

async function copyContent(content: Assets, outFolder: string): Promise<void> {
  for (const path of content.paths) {
    const target = join(outFolder, "content", path);
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, await content.bytes(path));
  }
}

/**
 * Builds the game in `folder` into `outFolder`, which is emptied first. See `built-game.ts` for the result.
 * A `draft` is quicker: it is not compressed, and leaves out the content and those libraries.
 */
export async function buildGame(
  folder: string,
  outFolder: string,
  { page = true, draft, tools = false }: { page?: boolean; draft?: Libraries; tools?: boolean } = {},
): Promise<void> {
  const source = findGameSource(folder);
  await rm(outFolder, { recursive: true, force: true });
  await bundleForNode(source, "rules", outFolder);
  if (tools && source.tools) await bundleForNode(source, "tools", outFolder);
  const game = await importRules(outFolder);
  const content = draft ? heldAssets(new Map()) : await folderAssets(source.contentFolder);
  await copyContent(content, outFolder);
  const version = await versionOf(content, outFolder);
  await writeFile(join(outFolder, "version.txt"), version);
  if (page && source.view) await bundlePage(source, game, version, join(outFolder, "page"), draft);
}
