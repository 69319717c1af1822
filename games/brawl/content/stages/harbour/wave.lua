-- Gathers for two seconds, then rolls to the middle of the quay. A jump clears it.
local WARN_TICKS = 120
local SPEED = 8
local PROBE = 0.5

local script = {} ---@type ThingScript

-- It pours into craters and climbs out of them.
local function follow_floor(self, x)
  local floor = world.sweep(circle(PROBE), x, 1, 0, -3)
  local y = floor and 1 - floor.distance - PROBE or self.y
  self:move_to(x, self.y + math.max(-0.15, math.min(0.15, y - self.y)))
end

function script.tick(self, ticks)
  if self.animation == "warn" then
    self.facing = self.x < 0 and 1 or -1
    follow_floor(self, self.x)
    if ticks % 30 == 0 then self:cue("water", self.x, self.y + 0.3, 1 + ticks / WARN_TICKS) end
    if ticks >= WARN_TICKS then self.animation = "roll" end
    return
  end

  self.vx = SPEED * self.facing
  follow_floor(self, self.x + self.vx / 60)
  for _, touch in ipairs(self:collisions()) do
    if touch.other then self:hit(touch.other, "breaker") end
  end
  if self.x * self.facing > -1.5 then
    self:cue("water", self.x, self.y + 0.6, 2.5)
    self:remove()
  end
end

return script
