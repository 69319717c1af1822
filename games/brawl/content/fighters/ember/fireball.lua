-- Bounces along floors, and bursts on a wall or on whoever it meets.
local SPEED = 8.5
local GRAVITY = 26
local BOUNCE_SPEED = 5.5

local script = {} ---@type ThingScript

local function burst(self)
  self:cue("fire", self.x, self.y, 0.9)
  self:remove()
end

function script.tick(self, ticks)
  self.vx = SPEED * self.facing
  self.vy = self.vy - GRAVITY / 60
  local dx, dy = self.vx / 60, self.vy / 60
  local surface = self:sweep(dx, dy)
  if not surface then
    self:move(dx, dy)
  elseif surface.normal_y > 0.5 then
    self:move(dx * surface.time, dy * surface.time + 0.05)
    self.vy = BOUNCE_SPEED
  else
    return burst(self)
  end

  for _, touch in ipairs(self:collisions()) do
    if touch.other and self:hit(touch.other, "fireball") then return burst(self) end
  end
end

return script
