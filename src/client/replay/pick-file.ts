/** The ways in which a player hands the page a replay. It is the only part of replays that every page loads. */
import { element } from "../dom.ts";

export function pickFile(open: (file: File) => void): void {
  const input = Object.assign(element("input", ""), { type: "file" });
  input.addEventListener("change", () => input.files?.[0] && open(input.files[0]));
  input.click();
}

/** A file that is not wanted is still caught, since the browser would leave the page, and the match, to show it. */
export function acceptDrops(isWanted: () => boolean, open: (file: File) => void): void {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = isWanted() ? "copy" : "none";
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (isWanted()) open(file);
  });
}
