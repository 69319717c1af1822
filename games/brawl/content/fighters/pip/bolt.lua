-- The cloud's lightning, which falls through everyone until it meets the ground.
local SPEED = 30

local script = {}

function script.tick(self)
  self.vy = -SPEED
  local ground = self:sweep(0, -SPEED / 60)
  self:move(0, -(ground and ground.distance or SPEED / 60))
  for _, touch in ipairs(self:collisions()) do
    if touch.other then self:hit(touch.other, "bolt") end
  end
  if ground then
    self:cue("spark", self.x, self.y, 1.2)
    self:remove()
  end
end

return script
