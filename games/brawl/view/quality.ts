import type { Settings } from "trifulca/client";

/** `basic` must stay cheap on a software renderer: Lambert shading, no shadow map, no antialiasing. */
export type Quality = Settings["quality"];
