/** The one place in this folder that does I/O: it finds Lua's WebAssembly, on disk or beside the page. */

async function readFromPackage(): Promise<Uint8Array<ArrayBuffer>> {
  // Names that are not literals keep the bundler from following them into a page.
  const [files, modules] = ["node:fs/promises", "node:module"];
  const { readFile }: typeof import("node:fs/promises") = await import(/* @vite-ignore */ files);
  const { createRequire }: typeof import("node:module") = await import(/* @vite-ignore */ modules);
  return new Uint8Array(await readFile(createRequire(import.meta.url).resolve("wasmoon/dist/glue.wasm")));
}

async function download(): Promise<ArrayBuffer> {
  // The bundler copies the file into the page's folder, and puts its address here.
  const url = new URL("wasmoon/dist/glue.wasm", import.meta.url);
  // biome-ignore lint/style/noRestrictedGlobals: this file is the edge
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Lua could not be loaded: ${url} answered ${response.status}`);
  return response.arrayBuffer();
}

let compiled: WebAssembly.Module | undefined;

/** Lua 5.4 as wasmoon builds it. None of wasmoon's JavaScript is used. */
export async function luaModule(): Promise<WebAssembly.Module> {
  compiled ??= await WebAssembly.compile(
    await (import.meta.url.startsWith("file:") ? readFromPackage() : download()),
  );
  return compiled;
}
