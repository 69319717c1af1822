-- Glows for a second and a half, then throws up a column of fire.
local WARN_TICKS = 90
local ERUPT_TICKS = 45
local PROBE = 0.2

local script = {} ---@type ThingScript

-- The floor may be carved away at any time, so the vent looks for it from below the platforms.
local function settle(self)
  local floor = world.sweep(circle(PROBE), self.x, 1, 0, -4)
  if floor then self:move_to(self.x, 1 - floor.distance - PROBE) end
end

function script.tick(self, ticks)
  settle(self)
  if self.animation == "warn" then
    if ticks % 30 == 0 then self:cue("spark", self.x, self.y + 0.2, 0.6 + ticks / WARN_TICKS) end
    if ticks >= WARN_TICKS then
      self.animation = "erupt"
      self:cue("fire", self.x, self.y + 0.6, 2.5)
    end
  elseif ticks >= ERUPT_TICKS then
    self:remove()
  else
    for _, touch in ipairs(self:collisions()) do
      if touch.other then self:hit(touch.other, "eruption") end
    end
  end
end

return script
