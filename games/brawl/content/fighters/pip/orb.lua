-- A slow ball of lightning that curves toward the nearest foe.
local SPEED = 4
local PULL = 0.07 -- metres a second, each tick

local script = {} ---@type ThingScript

-- The way to the middle of the nearest foe, and how far it is.
local function nearest_foe(self)
  local x, y, nearest = 0, 0, 100
  for _, fighter in ipairs(world.entities("fighter")) do
    local dx, dy = fighter.x - self.x, fighter.y + fighter.height / 2 - self.y
    local distance = math.sqrt(dx * dx + dy * dy)
    if distance < nearest and self:is_foe(fighter) then x, y, nearest = dx, dy, distance end
  end
  return x, y, math.max(nearest, 0.1)
end

local function burst(self)
  self:cue("spark", self.x, self.y, 0.9)
  self:remove()
end

function script.tick(self, ticks)
  if ticks == 0 then self.vx = SPEED * self.facing end
  local dx, dy, distance = nearest_foe(self)
  local vx, vy = self.vx + PULL * dx / distance, self.vy + PULL * dy / distance
  local scale = SPEED / math.sqrt(vx * vx + vy * vy)
  self.vx, self.vy = vx * scale, vy * scale
  self.facing = vx < 0 and -1 or 1
  self:move(self.vx / 60, self.vy / 60)

  for _, touch in ipairs(self:collisions()) do
    if not touch.other or self:hit(touch.other, "orb") then return burst(self) end
  end
end

return script
