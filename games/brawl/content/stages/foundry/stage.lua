-- Once in each round, two of the three vents erupt. The delay keeps eruptions 12 to 18 seconds apart.
local VENTS = { -3.75, 0, 3.75 }
local ROUND_TICKS = 900
local MOST_DELAY = 180

local script = { vars = { delay = int(0, MOST_DELAY) } } ---@type ThingScript

function script.tick(self, ticks)
  local left = ROUND_TICKS - ticks % ROUND_TICKS
  if left == ROUND_TICKS // 2 then self.delay = math.random(0, MOST_DELAY) end
  if left ~= 1 + MOST_DELAY - self.delay then return end

  local quiet = math.random(1, #VENTS)
  for index, x in ipairs(VENTS) do
    if index ~= quiet then self:add_child("vent", x, 0) end
  end
end

return script
