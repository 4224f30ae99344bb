function love.conf(t)
  t.window.width, t.window.height = 800, 600
  t.window.vsync, t.window.msaa = 0, 0
  t.modules.audio, t.modules.sound = false, false
  t.modules.joystick, t.modules.physics = false, false
end
