local FULL_CHARGE = 100 -- ticks of winding up
local RUSH_SPEED = 9
local PILLAR_SPEED = 17 -- as in pillar.lua
local PLUNGE_SPEED = 20
local TREMOR_REACH = 1.7

local script = { ---@type FighterScript
  vars = { charge = int(0, FULL_CHARGE), plummeting = bool() },
  states = {},
}
local states = script.states

-- Neutral special: hold to wind up, and let go to punch. Shield keeps the charge for later, and so does filling it.
local function punch(self)
  if self.charge == FULL_CHARGE then
    self:start("fullHaymaker")
  else
    self:start("haymaker")
    self.power = 1 + self.charge / FULL_CHARGE
  end
  self.charge = 0
end

function states.neutralSpecial(self, ticks)
  if self.charge == FULL_CHARGE then
    punch(self)
  elseif ticks == 7 then
    self:start("windUp")
  end
end

function states.windUp(self, ticks)
  self.charge = self.charge + 1
  if self:held("shield") then
    self:start(self.grounded and "shield" or "fall")
  elseif not self:held("special") then
    punch(self)
  elseif self.charge == FULL_CHARGE then
    self:cue("spark", self.x, self.y + 1.4, 2)
    self:start(self.grounded and "idle" or "fall")
  elseif ticks == 19 then
    self:cue("stone", self.x - self.facing, self.y + 1.2, 0.3 + self.charge / FULL_CHARGE)
    self:start("windUp")
  end
end

-- Sparks from the fist warn everyone of a full charge.
function states.idle(self, ticks)
  if self.charge == FULL_CHARGE and ticks % 40 == 20 then
    self:cue("spark", self.x - 0.4 * self.facing, self.y + 0.7, 0.5)
  end
end

-- Side special: a rush that stops short of an edge. Its armour and its grab are in fighter.json.
function states.sideSpecial(self, ticks)
  if ticks < 16 or ticks > 34 then return end
  local floor_ahead = world.sweep(circle(0.1), self.x + 0.6 * self.facing, self.y + 1, 0, -2)
  self.vx = (floor_ahead or not self.grounded) and RUSH_SPEED * self.facing or 0
  if ticks == 34 then self.vx = self.vx / 3 end
  self:fall(0.5)
  return true
end

-- Up special: he rides the pillar, and is thrown from its top.
function states.upSpecial(self, ticks)
  if ticks <= 12 then
    self.vx = 0
    self.vy = ticks >= 6 and PILLAR_SPEED or 0
    if ticks == 6 then self:add_child("pillar", self.x, self.y - 1.1) end
    return true
  end
  if ticks == 13 then self.vx, self.vy = 3 * self.stick_x, 14 end
  self:drift(0.8)
  self:fall(1)
  return true
end

-- Down special: the slam waits for a floor, then bites it and sends a wave each way.
function states.downSpecial(self, ticks)
  if ticks <= 21 and not self.grounded then
    self.vx = self.vx * 0.9
    self.vy = ticks == 21 and -PLUNGE_SPEED or 1
    if ticks == 21 then self:wait() end
    return true
  end
  if ticks ~= 22 then return end
  local x = self.x + 1.3 * self.facing
  self:carve(x, self.y, 0.85)
  self:cue("stone", x, self.y + 0.2, 2.5)
  self:add_child("shockwave", x, self.y + 0.42)
  local behind = self:add_child("shockwave", self.x, self.y + 0.42)
  if behind then behind.facing = -self.facing end
end

-- Common states can be changed too: landing from a fast fall shakes those who stand near.
-- A landing has already stopped him, so his speed is watched on the way down.
for _, name in ipairs({ "jump", "doubleJump", "fall", "neutralAir", "forwardAir", "backAir", "upAir", "downAir" }) do
  states[name] = function(self) self.plummeting = self.vy < -15 end
end

function states.land(self)
  if not self.plummeting then return end
  self.plummeting = false
  self:cue("stone", self.x, self.y, TREMOR_REACH)
  for _, other in ipairs(world.entities("fighter")) do
    local near = math.abs(other.x - self.x) < TREMOR_REACH and math.abs(other.y - self.y) < 0.5
    if near and other.grounded then self:hit(other, "tremor") end
  end
end

function script.landed(self)
  if self.animation ~= "land" then self.plummeting = false end
end

return script
