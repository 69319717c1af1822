-- Once in each round, a wave breaks over one end of the quay. Waves come 17 to 23 seconds apart.
local ROUND_TICKS = 1200
local MOST_DELAY = 180
local END_X = 12

local script = { vars = { delay = int(0, MOST_DELAY) } } ---@type ThingScript

function script.tick(self, ticks)
  local left = ROUND_TICKS - ticks % ROUND_TICKS
  if left == ROUND_TICKS // 2 then self.delay = math.random(0, MOST_DELAY) end
  if left ~= 1 + MOST_DELAY - self.delay then return end

  -- A pier may have fallen, so the wave gathers on the outermost floor that is left.
  local side = math.random(0, 1) * 2 - 1
  for x = END_X, 1, -1 do
    if world.sweep(circle(0.2), side * x, 1, 0, -3) then
      self:add_child("wave", side * x, 0)
      return
    end
  end
end

return script
