-- A trap: it gathers, waits for a foe to pass beneath, rumbles a warning and lets a bolt fall.
local GATHER_TICKS = 36
local RUMBLE_TICKS = 6
local REACH = 5

local script = { vars = { drop = fixed(0, REACH, 1 / 16) } } ---@type ThingScript

-- It looks a little ahead, so that someone on the move meets the bolt.
local function is_beneath(self, fighter)
  local aside = fighter.x + fighter.vx * 0.15 - self.x
  return math.abs(aside) < 0.6 and fighter.y < self.y and fighter.y > self.y - REACH
end

function script.tick(self, ticks)
  if self.animation == "gather" then
    if ticks >= GATHER_TICKS then self.animation = "wait" end
  elseif self.animation == "wait" then
    for _, fighter in ipairs(world.entities("fighter")) do
      if self:is_foe(fighter) and is_beneath(self, fighter) then
        self.drop = self.y - fighter.y
        self.animation = "rumble"
      end
    end
  elseif ticks >= RUMBLE_TICKS then
    -- Pip's child, since the cloud's own would be removed with it.
    self.parent:add_child("bolt", self.x, self.y).drop = self.drop
    self:cue("spark", self.x, self.y, 1.4)
    self:remove()
  end
end

return script
