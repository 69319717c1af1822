import { buttonElement, element } from "../dom.ts";
import type { PageParts } from "../page.ts";
import { DEAD_ZONES } from "../settings.ts";
import type { Panel } from "./shell.ts";
import { capitalised, slider, stepper } from "./widgets.ts";

const QUALITIES = ["auto", "basic", "full"] as const;
const VOLUMES = { min: 0, max: 1 };
const SWITCH = [
  { value: false, label: "Off" },
  { value: true, label: "On" },
];

export function settingsPanel({ settings, shell }: PageParts): Panel {
  const quality = stepper(
    { label: "Quality", values: QUALITIES.map((value) => ({ value, label: capitalised(value) })) },
    (value) => settings.set({ quality: QUALITIES.find((each) => each === value) ?? "auto" }),
  );
  const motion = stepper({ label: "Reduced motion", values: SWITCH }, (on) =>
    settings.set({ reducedMotion: on === true }),
  );
  const fullscreen = stepper({ label: "Fullscreen", values: SWITCH }, (on) =>
    settings.setFullscreen(on === true),
  );
  const fields = element(
    "div",
    "tf-fields",
    quality.root,
    motion.root,
    document.fullscreenEnabled && fullscreen.root,
    slider("Effects volume", settings.effectsVolume, VOLUMES, (effectsVolume) =>
      settings.set({ effectsVolume }),
    ),
    slider("Music volume", settings.musicVolume, VOLUMES, (musicVolume) => settings.set({ musicVolume })),
    slider("Stick dead zone", settings.deadZone, DEAD_ZONES, (deadZone) => settings.set({ deadZone })),
  );
  return {
    root: element(
      "section",
      "tf-panel",
      element("h1", "", "Settings"),
      fields,
      buttonElement("Done", () => shell.back(), "tf-quiet"),
    ),
    update() {
      quality.show(settings.qualityChoice);
      motion.show(settings.reducedMotion);
      fullscreen.show(document.fullscreenElement !== null);
    },
  };
}
