-- The cloud's lightning. It falls as far as the cloud says, through platforms and everyone in the way.
local SPEED = 30

local script = { vars = { drop = fixed(0, 5, 1 / 16) } } ---@type ThingScript

function script.tick(self)
  local step = math.min(self.drop, SPEED / 60)
  self.vy, self.drop = -SPEED, self.drop - step
  self:move(0, -step)
  for _, touch in ipairs(self:collisions()) do
    if touch.other then self:hit(touch.other, "bolt") end
  end
  if self.drop == 0 then
    self:cue("spark", self.x, self.y, 1.2)
    self:remove()
  end
end

return script
