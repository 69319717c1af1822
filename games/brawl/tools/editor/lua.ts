import { COMMON, MOVES } from "../../rules/content/states.ts";
import { ELEMENTS } from "../../rules/effects.ts";
import { BUTTONS } from "../../rules/input.ts";
import { methods } from "../../rules/scripting/methods.ts";

const STATES = [...COMMON.map(([name]) => name), ...Object.values(MOVES).flat()];
/** A table of hooks passes for an entity, whose methods must not be hidden by states of the same name. */
const HOOKED = STATES.filter((name) => !(methods && name in methods));
const oneOf = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(" | ");

/** What Brawl adds to the engine's API, for the Lua language server. */
export const LUA = `---@meta

---@alias Button ${oneOf(BUTTONS)}
---@alias Element ${oneOf(ELEMENTS)}
---@alias State ${oneOf(STATES)} | string

---A fighter, a thing, a crate or the stage. A fighter's position is its feet, and its \`animation\` its state or move.
---@class Entity
---@field vx number Metres a second. It can be assigned. A thing moves only by \`move\`.
---@field vy number Metres a second, upward. It can be assigned.
---@field facing integer -1 or 1. It can be assigned, and a new thing takes its parent's.
---@field ticks integer Since the state or animation began.
---@field grounded boolean Of a fighter.
---@field percent integer A fighter's damage.
---@field height number Of a fighter's body.
---@field stick_x number A fighter's stick, from -1 to 1.
---@field stick_y number A fighter's stick, from -1 to 1 upward.
---@field jumps integer A fighter's air jumps that are left. It can be assigned.
---@field power number Multiplies the damage of this move's hitboxes. It can be assigned, up to 4.
local Entity = {}

---@param button Button
---@return boolean
function Entity:held(button) end

---Whether it went down in this tick.
---@param button Button
---@return boolean
function Entity:pressed(button) end

---Begins a state or a move.
---@param name State
function Entity:start(name) end

---Holds the move on this tick for one more, in which its hitboxes do nothing.
function Entity:wait() end

---The common steering in the air.
---@param factor? number
function Entity:drift(factor) end

---The common gravity.
---@param factor? number
function Entity:fall(factor) end

---Whether \`other\` is a fighter that this one's side can hit now.
---@param other Entity?
---@return boolean
function Entity:is_foe(other) end

---Deals a blow from \`hits\` to a foe or a crate. It hits each foe once.
---@param other Entity
---@param name string
---@param scale? number
---@return boolean landed
function Entity:hit(other, name, scale) end

---Lets it hit everyone again.
function Entity:rearm() end

---Bites a bowl out of the terrain, about half its radius deep.
---@param x number
---@param y number
---@param radius number
---@return boolean
function Entity:carve(x, y, radius) end

---A burst and a sound.
---@param element Element
---@param x number
---@param y number
---@param size? number About this many metres across.
function Entity:cue(element, x, y, size) end

---@alias StateHook fun(self: Entity, ticks: integer): boolean?

---@class (partial) StateHooks: Entity
${HOOKED.map((name) => `---@field ${name}? StateHook`).join("\n")}

---@class (partial) FighterScript: Script
---@field states StateHooks Each runs on every tick of its state or move. Returning true replaces the common steering.
---@field controls StateHooks Each runs before input is read in its state. Returning true replaces the common reading.
---@field landed? fun(self: Entity) When it lands, takes a ledge or is launched.
---@field struck? fun(self: Entity, other: Entity, damage: integer) When its blow lands on a fighter or a shield.

---That of a thing, or of a stage.
---@class (partial) ThingScript: Script
---@field tick? fun(self: Entity, ticks: integer) Counted from when a thing's animation was set, or the fight began.
---@field struck? fun(self: Entity, other: Entity, damage: integer) When its blow lands on a fighter or a shield.
`;
