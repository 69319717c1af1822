/** All that a script can name in any game, for the Lua language server. It stands in for that server's own library. */
export const LUA_ANNOTATIONS = `---@meta

---A script's own \`vars\` are members too.
---@class Entity
---@field exists boolean False once it is removed. Any other use of it but \`remove\` is then a fault.
---@field name string
---@field kind string
---@field x number
---@field y number
---@field parent Entity?
---@field children Entity[]
---@field animation string It can be assigned.
---@field [string] any
local Entity = {}

---Moves a kinematic entity, through anything in the way.
---@param dx number
---@param dy number
function Entity:move(dx, dy) end

---@param x number
---@param y number
function Entity:move_to(x, y) end

---The game says which names there are, and where \`x\` and \`y\` count from.
---@param name string
---@param x? number
---@param y? number
---@return Entity
function Entity:add_child(name, x, y) end

function Entity:remove() end

---Deals damage from the entity whose script is running.
---@param amount number
---@return number left What its \`damaged\` hook left of the amount.
function Entity:damage(amount) end

---The entities and then the level that it overlaps or touches now.
---@return Collision[]
function Entity:collisions() end

---The first solid that its shape would meet.
---@param dx number
---@param dy number
---@return Sweep?
function Entity:sweep(dx, dy) end

---@class Contact
---@field other Entity? It is nil for plain level.
---@field x number The point of contact.
---@field y number
---@field normal_x number The normal points at whoever asked.
---@field normal_y number

---@class Collision: Contact
---@field depth number Moving this far along the normal parts the two.

---@class Sweep: Contact
---@field distance number
---@field time number The fraction of the sweep that is free.

---@class Shape
---@class Variable

---The language server takes a hook's \`self\` for the table that holds the hook, so that table passes for an entity.
---@class (partial) Script: Entity
---@field vars? table<string, Variable> All that it keeps between calls, for each entity: up to 12.
---@field damaged? fun(self: Entity, amount: number, source: Entity): number? A number replaces the amount.

---@class world
---@field tick integer 60 a second.
world = {}

---@param kind? string
---@return Entity[]
function world.entities(kind) end

---The first solid that a shape would meet. It passes through the running script's own entity.
---@param shape Shape
---@param x number
---@param y number
---@param dx number
---@param dy number
---@return Sweep?
function world.sweep(shape, x, y, dx, dy) end

---@param radius number
---@return Shape
function circle(radius) end

---@param width number
---@param height number
---@return Shape
function box(width, height) end

---It is upright, and its height includes its caps.
---@param radius number
---@param height number
---@return Shape
function capsule(radius, height) end

---For \`vars\`: a whole number, rounded and clamped.
---@param min integer
---@param max integer
---@return Variable
function int(min, max) end

---For \`vars\`: a multiple of \`step\`, clamped.
---@param min number
---@param max number
---@param step number
---@return Variable
function fixed(min, max, step) end

---For \`vars\`: true or false.
---@return Variable
function bool() end

---For \`vars\`: an entity, which may be removed, or nil.
---@return Variable
function entity() end

---@class mathlib
---@field pi number
---@field huge number
---@field abs fun(x: number): number
---@field atan fun(y: number, x?: number): number In radians.
---@field ceil fun(x: number): integer
---@field clamp fun(value: number, min: number, max: number): number
---@field cos fun(radians: number): number
---@field floor fun(x: number): integer
---@field max fun(x: number, ...: number): number
---@field min fun(x: number, ...: number): number
---@field random fun(m?: integer, n?: integer): number Draws from the world: below 1, from 1 to m, or from m to n.
---@field sign fun(x: number): integer
---@field sin fun(radians: number): number
---@field sqrt fun(x: number): number
math = {}

---@class stringlib
---@field byte fun(text: string, at?: integer): integer
---@field find fun(text: string, part: string, from?: integer): integer?, integer? It takes plain text, not a pattern.
---@field format fun(format: string, ...: any): string It knows %d, %f, %s, %x and %%.
---@field len fun(text: string): integer
---@field lower fun(text: string): string
---@field rep fun(text: string, count: integer): string
---@field sub fun(text: string, from: integer, to?: integer): string
---@field upper fun(text: string): string
string = {}

---@class tablelib
---@field concat fun(list: table, separator?: string): string
---@field insert fun(list: table, at_or_value: any, value?: any)
---@field remove fun(list: table, at?: integer): any
---@field sort fun(list: table, before?: fun(a: any, b: any): boolean) Equal items keep their order.
---@field unpack fun(list: table, from?: integer, to?: integer): ...
table = {}

---@generic T
---@param value? T
---@param message? any
---@return T
function assert(value, message) end

---Stops the call with a fault.
---@param message any
function error(message) end

---@generic V
---@param list V[]
---@return fun(): integer, V
function ipairs(list) end

---It goes in the order of the keys: numbers, text, booleans, entities.
---@generic K, V
---@param items table<K, V>
---@return fun(): K, V
function pairs(items) end

---@param index integer | "#"
---@return any
function select(index, ...) end

---@param value any
---@param radix? integer
---@return number?
function tonumber(value, radix) end

---@param value any
---@return string
function tostring(value) end

---@param value any
---@return "nil" | "boolean" | "number" | "string" | "table" | "function" | "entity" | "userdata"
function type(value) end
`;
