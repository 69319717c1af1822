-- Flies straight until it meets a wall or a runner.
local script = { vars = { dx = fixed(-1, 1, 1 / 256), dy = fixed(-1, 1, 1 / 256) } }

function script.tick(self)
  if self:sweep(self.dx, self.dy) then return self:remove() end
  self:move(self.dx, self.dy)
  for _, hit in ipairs(self:collisions()) do
    if hit.other and hit.other.kind == "runner" then
      hit.other:damage(20)
      return self:remove()
    end
  end
end

return script
