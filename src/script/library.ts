import { COST } from "./limits.ts";

/**
 * All that a script can name, and the freezing of what it leaves behind. Functions with loops are written in Lua,
 * so that the instruction budget counts them. It gets Lua's own libraries and the engine's functions, and returns
 * a function that does each step of loading.
 */
export const LIBRARY = `
local base, debug, cmath, cstring, host = ...
local type, next, error, select, getmetatable, setmetatable, rawset, raw_tostring =
  base.type, base.next, base.error, base.select, base.getmetatable, base.setmetatable, base.rawset, base.tostring
local collect = base.collectgarbage
collect("stop")

local function fail(message) error(message, 0) end

local function kind_of(value)
  local kind = type(value)
  return kind == "userdata" and host.is_entity(value) and "entity" or kind
end

local function expect(value, kind, name)
  if type(value) ~= kind then fail(name .. " needs a " .. kind .. ", not " .. kind_of(value)) end
end

local function tostring(value)
  local kind = kind_of(value)
  if kind == "table" or kind == "function" or kind == "userdata" or kind == "entity" then return kind end
  return value ~= value and "nan" or raw_tostring(value)
end

local function tonumber(value, radix)
  host.charge(${COST.search})
  return base.tonumber(value, radix)
end

local function less(a, b) return a < b end

-- A merge sort: equal items keep their order, and a bad comparison cannot derail it.
local function sort(list, before)
  expect(list, "table", "table.sort")
  before = before or less
  local count, width, from, to = #list, 1, list, {}
  while width < count do
    for start = 1, count, 2 * width do
      local left, middle, last = start, start + width, cmath.min(start + 2 * width - 1, count)
      local right = middle
      for at = start, last do
        if left < middle and (right > last or not before(from[right], from[left])) then
          to[at], left = from[left], left + 1
        else
          to[at], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  if from ~= list then for at = 1, count do list[at] = from[at] end end
end

local RANK = { number = 1, string = 2, boolean = 3, userdata = 4 }

local function key_before(a, b)
  local rank, other = RANK[type(a)], RANK[type(b)]
  if rank ~= other then return rank < other end
  if rank <= 2 then return a < b end
  if rank == 3 then return b and not a end
  return host.entity_before(a, b)
end

-- Nil if a key has no order.
local function keys_of(table)
  local keys, count, is_sorted = {}, 0, true
  for key in next, table do
    if not RANK[type(key)] or kind_of(key) == "userdata" then return nil end
    if is_sorted and count > 0 and key_before(key, keys[count]) then is_sorted = false end
    count = count + 1
    keys[count] = key
  end
  if not is_sorted then sort(keys, key_before) end
  return keys
end

local function pairs(table)
  expect(table, "table", "pairs")
  local frozen, keys = getmetatable(table)
  if frozen then table, keys = frozen.__index, frozen.keys else keys = keys_of(table) end
  if not keys then fail("pairs needs keys that are numbers, text, booleans or entities, so that they have an order") end
  local at = 0
  return function()
    while true do
      at = at + 1
      local key = keys[at]
      if key == nil then return nil end
      local value = table[key]
      if value ~= nil then return key, value end
    end
  end
end

local function refuse_change(_, key) host.refuse_change(tostring(key)) end
local function frozen_length(table) return getmetatable(table).length end

-- Lua reports only the assignment of a new key, so a frozen table is emptied and reads from a hidden copy.
local function freeze(table)
  local copy, length = {}, #table
  for key, value in next, table do copy[key] = value end
  for key in next, copy do rawset(table, key, nil) end
  setmetatable(copy, getmetatable(table))
  return setmetatable(table, {
    __index = copy, __newindex = refuse_change, __len = frozen_length, length = length, keys = keys_of(copy),
  })
end

local function unpack(list, from, to)
  if from <= to then return list[from], unpack(list, from + 1, to) end
end

-- Reading a name that is not there is an error, with a suggestion.
local function strict(table, prefix)
  return setmetatable(table, { __index = function(known, key)
    if prefix == "world." and key == "tick" then return host.tick() end
    local names = { prefix == "world." and "tick" or nil }
    for name in next, known do
      if type(name) == "string" and #names < 100 then names[#names + 1] = name end
    end
    host.refuse_name(prefix, tostring(key), unpack(names, 1, #names))
  end })
end

local function position(at, last, name)
  if cmath.type(at) == nil or at % 1 ~= 0 or at < 1 or at > last then
    fail(name .. " needs a position from 1 to " .. last .. ", not " .. tostring(at))
  end
  return at
end

local table = { sort = sort }

function table.insert(list, ...)
  expect(list, "table", "table.insert")
  local last = #list + 1
  if select("#", ...) < 2 then list[last] = ... return end
  local at, value = ...
  for index = last, position(at, last, "table.insert") + 1, -1 do list[index] = list[index - 1] end
  list[at] = value
end

function table.remove(list, at)
  expect(list, "table", "table.remove")
  local last = #list
  if last == 0 then return nil end
  local value = list[position(at or last, last, "table.remove")]
  for index = at or last, last - 1 do list[index] = list[index + 1] end
  list[last] = nil
  return value
end

function table.concat(list, separator)
  expect(list, "table", "table.concat")
  local text = ""
  for at = 1, #list do text = text .. (at > 1 and separator or "") .. tostring(list[at]) end
  return text
end

function table.unpack(list, from, to)
  expect(list, "table", "table.unpack")
  return unpack(list, from or 1, to or #list)
end

local string = { len = cstring.len, sub = cstring.sub, upper = cstring.upper, lower = cstring.lower }

function string.byte(text, at) return cstring.byte(text, at) end

function string.rep(text, count)
  local result = ""
  for _ = 1, count do result = result .. text end
  return result
end

function string.find(text, part, from)
  host.charge(${COST.query})
  return cstring.find(text, part, from, true)
end

function string.format(format, ...)
  expect(format, "string", "string.format")
  local values = { ... }
  for at = 1, select("#", ...) do
    if type(values[at]) ~= "number" then values[at] = tostring(values[at]) end
  end
  return host.format(format, unpack(values, 1, #values))
end

local math = {
  pi = cmath.pi, huge = cmath.huge, abs = cmath.abs, floor = cmath.floor, ceil = cmath.ceil, sqrt = cmath.sqrt,
  min = cmath.min, max = cmath.max, sin = host.sin, cos = host.cos, atan = host.atan, random = host.random,
}

function math.clamp(value, min, max) return value < min and min or value > max and max or value end
function math.sign(value) return value > 0 and 1 or value < 0 and -1 or 0 end

local globals = {
  math = freeze(strict(math, "math.")),
  string = freeze(strict(string, "string.")),
  table = freeze(strict(table, "table.")),
  world = freeze(strict({ entities = host.entities, sweep = host.sweep }, "world.")),
  pairs = pairs, ipairs = base.ipairs, select = select, type = kind_of, tostring = tostring, tonumber = tonumber,
  error = function(message) fail(tostring(message)) end,
  assert = function(value, message) return value or fail(tostring(message or "assertion failed")) end,
  circle = host.circle, box = host.box, capsule = host.capsule,
  int = host.int, fixed = host.fixed, bool = host.bool, entity = host.entity,
}

debug.setmetatable("", { __index = string })
debug.setmetatable(host.any_entity(), { __index = host.get, __newindex = host.set, __name = "entity" })

local function is_script(value)
  return type(value) == "function" and cstring.find(debug.getinfo(value, "S").source, "^=%d") ~= nil
end

-- The library's own tables and functions, which hold no state.
local trusted = {}

local function reach(root, seen, visit)
  local queue, at = { root }, 1
  local function add(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] and not trusted[value] then
      seen[value], queue[#queue + 1] = true, value
    end
  end
  seen[root] = true
  while queue[at] do
    local value = queue[at]
    if type(value) == "table" then
      local frozen = getmetatable(value)
      for key, item in next, frozen and frozen.length and frozen.__index or value do add(key) add(item) end
    elseif is_script(value) then
      for index = 1, debug.getinfo(value, "u").nups do add((select(2, debug.getupvalue(value, index)))) end
    end
    visit(value)
    at = at + 1
  end
end

reach(globals, {}, function(value) trusted[value] = true end)
trusted[base.ipairs({})] = true

local function list_hooks(script, prefix, above)
  above[script] = true
  for name, value in next, getmetatable(script).__index do
    if type(name) == "string" and type(value) == "function" then
      host.hook(prefix .. name, value, debug.getinfo(value, "S").linedefined)
    elseif type(name) == "string" and type(value) == "table" and not above[value] and not trusted[value] then
      list_hooks(value, prefix .. name .. ".", above)
    end
  end
  above[script] = nil
end

local steps, loaded = {}, nil

function steps.run(chunk)
  local env = {}
  for name, value in next, globals do env[name] = value end
  debug.setupvalue(chunk, 1, strict(env, ""))
  loaded = chunk()
end

function steps.freeze()
  if type(loaded) ~= "table" or trusted[loaded] then fail('a script must end by returning its table: "return script"') end
  reach(loaded, {}, function(value)
    if type(value) == "table" then freeze(value)
    elseif is_script(value) then host.check(value)
    else fail("the result of pairs cannot be kept, since it remembers its place; call pairs where it is used") end
  end)
  list_hooks(loaded, "", {})
  local vars = loaded.vars or {}
  expect(vars, "table", "vars")
  for name, declaration in pairs(vars) do host.variable(name, declaration) end
  loaded = nil
  collect()
end

-- Call frames are kept once they are made, so ordinary calls will need no new ones.
function steps.warm(depth)
  if depth > 0 then steps.warm(depth - 1) end
end

host.ready(steps.run, steps.freeze, steps.warm)
`;
