-- The sprite scene on LÖVE: `love DIR COUNT TEXTURES FRAMES`.
-- Prints the wall time of each frame in milliseconds, one a line.
local WIDTH, HEIGHT, SIDE = 800, 600, 16

local function disc(shade)
  local pixels = love.image.newImageData(SIDE, SIDE)
  pixels:mapPixel(function(x, y)
    local inside = 8 - math.sqrt((x - 7.5) ^ 2 + (y - 7.5) ^ 2)
    return 1 - shade * 0.12, 0.3 + shade * 0.08, shade * 0.35 % 1, math.max(0, math.min(1, inside))
  end)
  return love.graphics.newImage(pixels)
end

-- The stock loop sleeps a millisecond each frame.
function love.run()
  local args = love.arg.parseGameArguments(arg)
  local count, texture_count, frames = tonumber(args[1]), tonumber(args[2]), tonumber(args[3])
  local textures, sprites, random = {}, {}, math.random
  for i = 0, texture_count - 1 do textures[i] = disc(i) end
  for i = 1, count do
    sprites[i] = {
      x = random() * (WIDTH - SIDE), y = random() * (HEIGHT - SIDE),
      dx = random() * 4 - 2, dy = random() * 4 - 2,
    }
  end
  local draw = love.graphics.draw
  return function()
    local start = love.timer.getTime()
    love.event.pump()
    for _ in love.event.poll() do end
    love.graphics.clear(0.06, 0.07, 0.11)
    for i = 1, count do
      local s = sprites[i]
      s.x, s.y = s.x + s.dx, s.y + s.dy
      if s.x < 0 or s.x > WIDTH - SIDE then s.dx = -s.dx end
      if s.y < 0 or s.y > HEIGHT - SIDE then s.dy = -s.dy end
      draw(textures[i % texture_count], s.x, s.y)
    end
    love.graphics.present()
    io.write(string.format("%.4f\n", (love.timer.getTime() - start) * 1000))
    frames = frames - 1
    if frames <= 0 then return 0 end
  end
end
