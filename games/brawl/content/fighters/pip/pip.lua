-- Pip's specials, and a glide in place of the common fall.
local GLIDE_TICKS = 80
local BLINK_METRES = 4

local script = { vars = { glided = int(0, GLIDE_TICKS) }, states = {} } ---@type FighterScript

local function child_named(self, name)
  for _, child in ipairs(self.children) do
    if child.name == name then return child end
  end
end

-- Adds a thing in place of her last one of its name, short of any wall that is in the way.
local function conjure(self, name, forward, up)
  local old = child_named(self, name)
  if old then old:remove() end
  local x, y = self.x, self.y + 0.65
  local dx, dy = forward * self.facing, up - 0.65
  local wall = world.sweep(circle(0.3), x, y, dx, dy)
  local share = wall and wall.time or 1
  self:add_child(name, x + dx * share, y + dy * share)
end

function script.states.neutralSpecial(self, ticks)
  if ticks == 20 then conjure(self, "orb", 0.8, 0.65) end
end

function script.states.sideSpecial(self, ticks)
  if ticks == 13 and not child_named(self, "feather") then conjure(self, "feather", 0.7, 0.65) end
end

function script.states.downSpecial(self, ticks)
  if ticks == 18 then conjure(self, "cloud", 1.6, 3.1) end
end

-- Moves her as far as the terrain allows, and returns what is left of the way, turned along it.
local function slide(self, dx, dy)
  local wall = self:sweep(dx, dy)
  if not wall then
    self:move(dx, dy)
    return 0, 0
  end
  self:move(dx * wall.time, dy * wall.time)
  local into, left = dx * wall.normal_x + dy * wall.normal_y, 1 - wall.time
  return (dx - into * wall.normal_x) * left, (dy - into * wall.normal_y) * left
end

local function blink(self)
  local x, y = self.stick_x, self.stick_y
  local tilt = math.sqrt(x * x + y * y)
  if tilt < 0.3 then x, y, tilt = 0, 1, 1 end
  x, y = x / tilt, y / tilt
  self:cue("spark", self.x, self.y + 0.6, 1.2)
  slide(self, slide(self, x * BLINK_METRES, y * BLINK_METRES))
  self:cue("wind", self.x, self.y + 0.6, 2)
  self.vx, self.vy = x * 3, y * 4
  if math.abs(x) > 0.3 then self.facing = x > 0 and 1 or -1 end
end

function script.states.upSpecial(self, ticks)
  if ticks < 14 then
    self.vx, self.vy = self.vx * 0.8, self.vy * 0.6
    return true
  end
  if ticks == 14 then blink(self) end
end

function script.states.fall(self)
  if self.jumps > 0 or self.vy > 0 or self.glided == GLIDE_TICKS or not self:held("jump") then return end
  if self.glided % 16 == 0 then self:cue("wind", self.x, self.y + 0.3, 0.6) end
  self.glided = self.glided + 1
  self:drift(1.2)
  self.vy = self.vy + (-1.2 - self.vy) * 0.3
  return true
end

function script.landed(self)
  self.glided = 0
end

return script
