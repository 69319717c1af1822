-- Bursts up under Basalt and strikes whoever is beside him, then stands a moment and crumbles.
local SPEED = 17
local RISE_TICKS = 7
local STAND_TICKS = 20

local script = {} ---@type ThingScript

function script.tick(self, ticks)
  if self.animation == "crumble" then
    self:move(0, -ticks / 120)
    if ticks == 16 then self:remove() end
  elseif ticks < RISE_TICKS then
    if ticks == 0 then self:cue("stone", self.x, self.y + 1.1, 2) end
    self:move(0, SPEED / 60)
    for _, touch in ipairs(self:collisions()) do
      if touch.other then self:hit(touch.other, "pillar") end
    end
  elseif ticks == STAND_TICKS then
    self:cue("stone", self.x, self.y, 1.5)
    self.animation = "crumble"
  end
end

return script
