-- Vela's specials.
local FULL_CHARGE = 60

local script = { vars = { charge = int(0, FULL_CHARGE), floated = bool() }, states = {} } ---@type FighterScript

-- A thrust that waits while the button is held, and then lunges the further for it.
function script.states.neutralSpecial(self, ticks)
  if ticks == 0 then self.charge = 0 end
  if ticks == 12 and self:held("special") and self.charge < FULL_CHARGE then
    self.charge = self.charge + 1
    if self.charge % 20 == 0 then self:cue("blade", self.x + self.facing, self.y + 0.9, self.charge / 50) end
    self:wait()
  elseif ticks >= 15 and ticks <= 24 then
    local share = self.charge / FULL_CHARGE
    self.power = 1 + 1.2 * share
    self.vx, self.vy = self.facing * (3 + 15 * share), 0
    return true
  elseif ticks == 25 then
    self.vx = self.vx / 4
  end
end

-- Each cut of the dance steps forward. `next` in fighter.json joins them, since it also hears a press in hitlag.
local function step(self, ticks, tick, speed)
  if ticks == tick and self.grounded then self.vx = self.facing * speed end
end

function script.states.sideSpecial(self, ticks)
  step(self, ticks, 3, 4)
  if ticks == 0 and not self.grounded and not self.floated then
    self.floated = true
    self.vx, self.vy = self.vx / 2, 6
  end
end

function script.states.secondCut(self, ticks)
  step(self, ticks, 1, 5)
end

function script.states.thirdCut(self, ticks)
  step(self, ticks, 6, 5)
end

function script.landed(self)
  self.floated = false
end

-- The rotor trades a little height for the distance that the stick asks.
function script.states.upSpecial(self, ticks)
  if ticks > 36 then return end
  if ticks < 8 then
    self.vx, self.vy = self.vx * 0.8, self.vy * 0.6
  else
    self.vx = self.vx + (self.stick_x * 5.5 - self.vx) * 0.15
    self.vy = 11.5 - (ticks - 8) * 0.2 - math.abs(self.vx) * 0.2
  end
  return true
end

function script.states.downSpecial(self, ticks)
  if ticks == 5 then self:cue("blade", self.x + 0.5 * self.facing, self.y + 1.2, 0.7) end
end

-- The parry: the riposte deals 8, or a fifth more than the blow that it answers.
function script.damaged(self, amount, source)
  if self.animation ~= "downSpecial" or self.ticks < 5 or self.ticks > 24 then return end
  -- A shot that burst on her is already gone.
  if source and source.exists and source.x ~= self.x then self.facing = source.x > self.x and 1 or -1 end
  self:start("riposte")
  self.power = math.max(1, math.min(4, amount * 1.2 / 8))
  self.vx, self.vy = 0, 0
  return 0
end

return script
