-- The sprite scenes on LÖVE: `love DIR sprites|varied|sorted COUNT TEXTURES FRAMES`.
-- Prints the wall time of each frame in milliseconds, one a line.
local WIDTH, HEIGHT, SIDE = 800, 600, 16

local function discs(shade, cells)
  local pixels = love.image.newImageData(SIDE * cells, SIDE * cells)
  pixels:mapPixel(function(x, y)
    local inside = 8 - math.sqrt((x % SIDE - 7.5) ^ 2 + (y % SIDE - 7.5) ^ 2)
    return 1 - shade * 0.12, 0.3 + shade * 0.08, shade * 0.35 % 1, math.max(0, math.min(1, inside))
  end)
  return love.graphics.newImage(pixels)
end

local function by_y(a, b) return a.y < b.y end

-- The stock loop sleeps a millisecond each frame.
function love.run()
  local args = love.arg.parseGameArguments(arg)
  local scene, count, texture_count, frames = args[1], tonumber(args[2]), tonumber(args[3]), tonumber(args[4])
  local varied = scene ~= "sprites"
  local textures, cells, sprites, random = {}, {}, {}, math.random
  for i = 0, texture_count - 1 do textures[i] = discs(i, varied and 4 or 1) end
  for i = 0, 15 do cells[i] = love.graphics.newQuad(i % 4 * SIDE, math.floor(i / 4) * SIDE, SIDE, SIDE, 64, 64) end
  for i = 1, count do
    sprites[i] = {
      x = random() * (WIDTH - SIDE), y = random() * (HEIGHT - SIDE),
      dx = random() * 4 - 2, dy = random() * 4 - 2,
      index = i, spin = random() * 0.2 - 0.1, scale = 0.5 + random(), red = random(),
    }
  end
  local draw, set_color, frame = love.graphics.draw, love.graphics.setColor, 0
  return function()
    local start = love.timer.getTime()
    love.event.pump()
    for _ in love.event.poll() do end
    love.graphics.clear(0.06, 0.07, 0.11)
    if scene == "sorted" then table.sort(sprites, by_y) end
    local beat = math.floor(frame / 6)
    for i = 1, count do
      local s = sprites[i]
      s.x, s.y = s.x + s.dx, s.y + s.dy
      if s.x < 0 or s.x > WIDTH - SIDE then s.dx = -s.dx end
      if s.y < 0 or s.y > HEIGHT - SIDE then s.dy = -s.dy end
      local texture = textures[s.index % texture_count]
      if varied then
        set_color(s.red, 1, 1)
        draw(texture, cells[(s.index * 7 + beat) % 16], s.x, s.y, s.spin * frame, s.scale, s.scale, 8, 8)
      else
        draw(texture, s.x, s.y)
      end
    end
    love.graphics.present()
    io.write(string.format("%.4f\n", (love.timer.getTime() - start) * 1000))
    frame = frame + 1
    if frame >= frames then return 0 end
  end
end
