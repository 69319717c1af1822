import { buttonElement, element } from "../dom.ts";
import type { Page } from "../page.ts";
import { pickFile } from "../replay/pick-file.ts";
import { controlsPanel } from "./controls-panel.ts";
import { settingsPanel } from "./settings-panel.ts";
import type { Panel } from "./shell.ts";

export function titlePanel(page: Page): Panel {
  const { parts } = page;
  const { view, renderer, shell } = parts;
  const { title, description } = view.game;
  const logo = renderer.logo?.();
  const heading = Object.assign(element("h1", logo ? "" : "tf-logo", logo ?? title), { ariaLabel: title });
  const choices = element(
    "nav",
    "tf-column",
    buttonElement("Play online", () => page.start({}), "tf-main"),
    buttonElement("Play offline", () => page.start({ offline: true })),
    ...(view.presets ?? []).map((preset) => buttonElement(preset.label, () => page.start(preset))),
    element(
      "div",
      "tf-row tf-minor",
      buttonElement("Settings", () => shell.open(settingsPanel(parts))),
      parts.devices.bindings.controls.length > 0 &&
        buttonElement("Controls", () => shell.open(controlsPanel(parts))),
      buttonElement("Lobby", () => location.assign("/")),
    ),
    element(
      "div",
      "tf-row tf-minor",
      buttonElement("Open a replay", () => pickFile((file) => page.watch(file))),
    ),
  );
  const header = element("header", "", heading, !logo && description && element("p", "", description));
  return { root: element("section", "tf-title", header, choices) };
}
