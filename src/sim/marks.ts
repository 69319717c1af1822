/** Components that mean something to the engine. A game lists those that it uses among its own. */
import { declareComponent } from "./component.ts";
import { entity } from "./entity.ts";

/**
 * Says what an entity stands on. The rules must still move it along; a view then draws it where it stands on its
 * carrier, even when the two are shown at different times.
 */
export const Riding = declareComponent("$riding", { carrier: entity() }, "all");

/** Under `predict: "own"`, shows an entity in the present like the player's own. It suits what no input affects. */
export const Predicted = declareComponent("$predicted", {}, "all");

/**
 * Under `predict: "own"`, shows an entity in the time of the players that it is near: in the present near ours, and in
 * the past near others'. It suits what flies freely, such as a projectile.
 */
export const Passive = declareComponent("$passive", {}, "all");

/** Marks a copy of what another zone runs. A system's `query` leaves these out, unless it asks for this component. */
export const Mirrored = declareComponent("$mirrored", {}, "roster");

/** Sends an entity to the zone that runs `target`, at the end of the tick. It is how a zone acts on a mirrored entity. */
export const SentTo = declareComponent("$sentTo", { target: entity() }, "predictors");
