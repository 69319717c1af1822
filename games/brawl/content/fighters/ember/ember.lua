local KICK_SPEED = 14
local RISE_SPEED = 13
local STEER_SPEED = 4.5
local DIVE_SPEED = 22

-- `kicked`: the flying kick has been spent since the last landing.
local script = { vars = { kicked = bool() }, states = {} } ---@type FighterScript

function script.landed(self)
  self.kicked = false
end

function script.states.neutralSpecial(self, ticks)
  if ticks == 13 then self:add_child("fireball", self.x + 0.3 * self.facing, self.y + 0.8) end
end

-- The flying kick hangs for a moment, then flies level.
function script.states.sideSpecial(self, ticks)
  if ticks == 0 and self.kicked and not self.grounded then return self:start("fall") end
  self.kicked = not self.grounded
  if ticks > 26 then return end
  self.vy = 0
  if ticks < 12 then
    self.vx = self.vx * 0.8
  else
    self.vx = (ticks < 26 and KICK_SPEED or 5) * self.facing
  end
  return true
end

function script.struck(self)
  if self.animation ~= "sideSpecial" then return end
  self:start("rebound")
  self.kicked = true
  self.vx, self.vy = -4.5 * self.facing, 11
end

-- The spiral rises, and leans with the stick.
function script.states.upSpecial(self, ticks)
  if ticks > 24 then return end
  if ticks == 6 then self:cue("fire", self.x, self.y + 0.3, 1.2) end
  self.vx = ticks < 6 and self.vx * 0.7 or self.stick_x * STEER_SPEED
  self.vy = ticks < 6 and 0 or ticks < 24 and RISE_SPEED or 7
  return true
end

-- The stomp is three moves: this somersault, `dive`, and `stomp` or `pullOut`.
function script.states.downSpecial(self, ticks)
  if ticks == 1 then self.vy = self.grounded and 13 or 5 end
  if ticks == 18 then self:start("dive") end
end

function script.states.dive(self, ticks)
  if self.grounded then
    self:start("stomp")
    self:cue("fire", self.x, self.y + 0.2, 2.6)
    self:carve(self.x, self.y, 0.8)
    self.vx = 0
  elseif ticks >= 8 and (self:held("jump") or self:held("shield")) then
    self:start("pullOut")
    self.vy = 5
  else
    self.vx, self.vy = 1.5 * self.facing, -DIVE_SPEED
  end
  return true
end

return script
