-- Runs along the floor, through craters, until it meets a wall or an edge.
local SPEED = 8
local RADIUS = 0.42
local PROBE = 0.1
local STEP = 0.6 -- the most that the floor may rise or drop
local HARMLESS_TICKS = 6 -- or it would catch whoever the slam itself has just launched

local script = {} ---@type ThingScript

function script.tick(self, ticks)
  self.vx = SPEED * self.facing
  local x, top = self.x + self.vx / 60, self.y - RADIUS + STEP + PROBE
  local floor = world.sweep(circle(PROBE), x, top, 0, -2 * STEP)
  if not floor or floor.distance == 0 then
    self:remove()
    return
  end
  self:move_to(x, top - floor.distance - PROBE + RADIUS)
  if ticks < HARMLESS_TICKS then return end
  for _, touch in ipairs(self:collisions()) do
    if touch.other then self:hit(touch.other, "shockwave") end
  end
end

return script
