import { rename, rm, writeFile } from "node:fs/promises";
import { basename, resolve, sep } from "node:path";
import { Command } from "commander";
import { openMount } from "../server/mounts.ts";
import { makePack } from "../server/pack.ts";
import { fileProblem } from "../server/system-error.ts";
import { messageOf } from "../wire/message-of.ts";

async function pack(
  folder: string,
  flags: { readonly out?: string; readonly json?: boolean },
): Promise<void> {
  const file = flags.out ?? `${resolve(folder)}.zip`;
  if (resolve(file).startsWith(resolve(folder) + sep))
    throw new Error(`${file} is inside ${folder}, and would be packed next time. Choose another --out.`);
  const content = await openMount(folder);
  if (content.paths.length === 0) throw new Error(`${folder} has no files to pack.`);
  const bytes = await makePack(content).catch((cause: unknown) => {
    throw new Error(`${folder} cannot be packed: ${messageOf(cause)}`, { cause });
  });
  const draft = `${file}.${process.pid}.part`;
  try {
    await writeFile(draft, bytes);
    await rename(draft, file);
  } catch (cause) {
    await rm(draft, { force: true });
    throw new Error(`${file} cannot be written: ${fileProblem(cause)}`, { cause });
  }
  const report = { file, files: content.paths.length, bytes: bytes.length };
  console.log(
    flags.json
      ? JSON.stringify(report)
      : `${basename(file)} has ${report.files} files in ${Math.ceil(report.bytes / 1000)} kB.`,
  );
}

export const packCommand = new Command("pack")
  .description("compress a folder of content into one file, for --content")
  .argument("<dir>", "laid out like the game's content")
  .option("--out <file>", "where to write it (default: the folder's name with .zip)")
  .option("--json", "print the file, and how many files and bytes it has")
  .action(pack);
