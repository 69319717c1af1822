import { type HalfSize, Props } from "trifulca/props";

/** Crates and debris. They fall a little slower than fighters, which makes them look large. */
export const props: Props = new Props({ gravity: 26, bounce: 0.25 });

export const CRATE_HALF: HalfSize = [0.4, 0.4, 0.4];
