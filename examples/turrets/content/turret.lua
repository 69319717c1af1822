-- Patrols, and fires at a runner that it can see.
local RELOAD = 40
local SPEED = 0.2
local BOLT = circle(0.25)

local script = { vars = { charge = int(0, RELOAD), prey = entity() } }

local function can_hit(self, runner)
  return runner.health > 0 and not world.sweep(BOLT, self.x, self.y, runner.x - self.x, runner.y - self.y)
end

function script.tick(self)
  self:move_to(7 * math.sin(world.tick / 90), self.y)
  self.charge = self.charge + 1
  self.animation = self.charge > RELOAD - 10 and "flash" or "idle"
  if self.charge < RELOAD then return end

  local seen = {}
  for _, runner in ipairs(world.entities("runner")) do
    if can_hit(self, runner) then table.insert(seen, runner) end
  end
  if #seen == 0 then return end

  self.prey, self.charge = seen[math.random(#seen)], 0
  local angle = math.atan(self.prey.y - self.y, self.prey.x - self.x)
  local bolt = self:add_child("bolt", self.x, self.y)
  bolt.dx, bolt.dy = SPEED * math.cos(angle), SPEED * math.sin(angle)
end

return script
