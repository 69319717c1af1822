import type { ViewContext } from "trifulca/client";

/** `basic` must stay cheap on a software renderer: Lambert shading, no shadow map, no antialiasing. */
export type Quality = ViewContext<unknown>["quality"];
