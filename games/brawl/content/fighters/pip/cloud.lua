-- A trap: it gathers, waits for a foe to pass beneath, rumbles a warning and lets a bolt fall.
local GATHER_TICKS = 36
local RUMBLE_TICKS = 6
local REACH = 4.5

local script = {}

-- It looks a little ahead, so that running under it is no escape.
local function is_beneath(self, fighter)
  local drop = self.y - fighter.y - fighter.height / 2
  local aside = math.min(math.abs(fighter.x - self.x), math.abs(fighter.x + fighter.vx * 0.15 - self.x))
  return aside < 0.6 and drop > 0 and drop < REACH and not self:sweep(0, -drop)
end

function script.tick(self, ticks)
  if self.animation == "gather" then
    if ticks >= GATHER_TICKS then self.animation = "wait" end
  elseif self.animation == "wait" then
    for _, fighter in ipairs(world.entities("fighter")) do
      if self:is_foe(fighter) and is_beneath(self, fighter) then self.animation = "rumble" end
    end
  elseif ticks >= RUMBLE_TICKS then
    self.parent:add_child("bolt", self.x, self.y - 0.3)
    self:cue("spark", self.x, self.y, 1.4)
    self:remove()
  end
end

return script
