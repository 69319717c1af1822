-- For two seconds after a hit, a runner takes half damage.
local script = { vars = { guard = int(0, 120) } }

function script.tick(self)
  self.guard = self.guard - 1
  self.animation = self.guard % 20 >= 10 and "flash" or "idle"
end

function script.damaged(self, amount)
  if self.guard > 0 then return amount / 2 end
  self.guard = 120
end

return script
