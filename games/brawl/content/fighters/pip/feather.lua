-- A boomerang: it slows to a stop, or meets a wall, and then flies through anything back to Pip.
local SPEED = 14
local OUT_TICKS = 42

local script = {} ---@type ThingScript

local function fly_out(self, ticks)
  self.vx = SPEED * self.facing * (1 - ticks / OUT_TICKS)
  if ticks >= OUT_TICKS or self:sweep(self.vx / 60, 0) then
    self.vx = 0
    self.animation = "back"
    self:rearm()
  end
end

-- Returns whether she has caught it.
local function fly_back(self, ticks)
  local dx, dy = self.parent.x - self.x, self.parent.y + 0.65 - self.y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance < 0.5 then return true end
  local speed = math.min(SPEED, ticks * 0.4)
  self.vx, self.vy = speed * dx / distance, speed * dy / distance
  self.facing = dx < 0 and -1 or 1
end

function script.tick(self, ticks)
  local out = self.animation == "out"
  if out then
    fly_out(self, ticks)
  elseif fly_back(self, ticks) then
    return self:remove()
  end
  self:move(self.vx / 60, self.vy / 60)

  for _, touch in ipairs(self:collisions()) do
    if touch.other then self:hit(touch.other, out and "featherOut" or "featherBack") end
  end
end

return script
