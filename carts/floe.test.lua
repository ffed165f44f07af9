cart "floe.cart"

local function wait_for(scene, limit)
  return wait_until(function() return game.scene == scene end, limit)
end

-- Puts a penguin somewhere, at rest.
local function place(seat, x, y)
  for p in all(game.penguins) do
    if p.seat == seat then
      p.x, p.y, p.dx, p.dy = x, y, 0, 0
      return p
    end
  end
end

-- Nothing may turn up on the ice that the test did not put there.
local function clear_gifts()
  game.gift_spots = {{x = 0, y = 0}}
end

-- Two people on the plain floe, level with each other.
checkpoint("duel", function()
  press("x 1:x")
  press("left")
  press("left")
  press("x")
  wait_for("play")
  clear_gifts()
  place(1, 52, 64)
  place(2, 76, 64)
end)

checkpoint("four", function()
  press("x 1:x 2:x 3:x")
  press("x")
  wait_for("play")
  clear_gifts()
end)

local function duel(name, body)
  test(name, {from = "duel"}, function() body(game.penguins[1], game.penguins[2]) end)
end

local function slide(buttons, time)
  hold(buttons, time)
  step()
end

test("the title plays music, and waits for somebody to join and start", function()
  step(10)
  expect_screen("title")
  expect(playing_music(), "theme")
  press("x")
  step(100)
  expect(game.scene, "title")
  press("x")
  expect(game.scene, "ready")
  expect(game.seats, {1, 2, 3, 4})
end)

test("robots fill only the seats that are asked for, and the choice is kept", function()
  press("2:x")
  press("2:left")
  press("2:left")
  press("2:left")
  press("2:up")
  press("2:x")
  expect(game.seats, {1, 3})
  reboot()
  expect({game.records.seats, game.records.skill}, {2, 3})
end)

test("nobody moves until the countdown ends", function()
  press("x")
  press("x")
  local x = game.penguins[1].x
  hold("left", 90)
  expect(game.penguins[1].x, x)
  expect_screen("ready")
  hold("left", 30)
  expect(game.penguins[1].x < x)
end)

duel("each player's buttons move only their own penguin, which glides on", function(one, two)
  hold("1:up", 20)
  local y = two.y
  step(10)
  expect({one.x, one.y}, {52, 64})
  expect(two.y < y - 2)
end)

duel("a longer wind-up gives a faster slide, up to a limit", function(one)
  local speeds = {}
  for time in all{2, 32, 60} do
    place(1, 64, 40)
    one.is_sliding, one.rest, one.facing = false, 0, 0
    slide("x", time)
    add(speeds, one.dx)
  end
  expect(speeds[1] < speeds[2] - 0.5)
  expect(speeds[2], speeds[3])
end)

duel("a slide is aimed at a rival who is nearly ahead", function(one, two)
  place(2, 76, 72)
  slide("x right", 32)
  wait_until(function() return two.dizzy > 0 end, 30)
  expect(playing("whack"))
end)

duel("a penguin that has seen stars flies further", function(one, two)
  local speeds = {}
  for _ = 1, 2 do
    place(1, 44, 64)
    place(2, 64, 64)
    slide("x right", 32)
    wait_until(function() return two.dizzy > 0 end, 30)
    add(speeds, two.dx)
    step(30)
  end
  expect(two.stars, 2)
  expect(speeds[2] > speeds[1] * 1.3)
end)

duel("a head-on crash favours neither seat", function(one, two)
  slide("x right 1:x 1:left", 32)
  step(60)
  expect({one.stars, two.stars}, {1, 1})
  expect(abs(one.x + two.x - 128) < 0.1)
end)

duel("a hop dodges a slide, which ends in the sea", function(one, two)
  place(1, 84, 64)
  place(2, 104, 64)
  slide("x right", 32)
  hold("1:o", 2)
  wait_for("scored")
  expect(two.stars, 0)
  expect(game.fish, {0, 1, 0, 0})
end)

duel("a landing cracks the ice, and a second one breaks it", function()
  place(1, 52, 68)
  for tile in all{"cracked", "breaking"} do
    press("o")
    step(46)
    expect(game.tile_at(52, 68), tile)
  end
  wait_for("scored", 60)
  expect(game.winner.seat, 2)
end)

duel("the thaw ends a round in which nobody moves, and the next one has whole ice", function()
  expect(wait_for("scored", 2200) > 1000)
  game.tour[2] = "floe"
  wait_for("ready")
  expect(game.tile_at(20, 64), "ice")
end)

duel("when the last two fall together, nobody scores", function()
  place(1, 4, 64)
  place(2, 124, 64)
  step()
  expect(game.scene, "scored")
  expect(game.fish, {0, 0, 0, 0})
end)

duel("a cake makes a penguin so heavy that its attacker comes off worse", function(one, two)
  game.gift = {name = "cake", x = 76, y = 64}
  step(30)
  slide("x right", 32)
  step(60)
  expect(two.x < 92)
  expect(one.x < 60)
end)

duel("a chili needs no wind-up", function(one)
  game.gift = {name = "chili", x = 52, y = 64}
  step()
  slide("x up", 1)
  expect(one.dy < -2.4)
end)

duel("a float saves its wearer once", function(one)
  game.gift = {name = "float", x = 52, y = 64}
  step()
  place(2, 90, 90)
  place(1, 4, 64)
  step(120)
  expect(game.scene, "play")
  place(1, 4, 64)
  step()
  expect(one.is_wet)
end)

test("a swimmer's snowball pushes, and earns the dunk", {from = "four"}, function()
  place(1, 20, 20)
  step(110)
  local victim = place(2, 78, 20)
  hold("right", 1)
  slide("x", 1)
  wait_until(function() return victim.is_wet end, 200)
  expect(game.dunks, {1, 0, 0, 0})
  expect(game.scene, "play")
end)

duel("a friend who comes late plays from the next round", function()
  press("3:x")
  expect(#game.penguins, 2)
  place(1, 4, 64)
  wait_for("ready")
  expect(game.seats, {1, 2, 4})
  expect(#game.penguins, 3)
end)

test("every arena has firm ice for four penguins and for its gifts", {from = "four"}, function()
  for name in all(game.tour) do
    game.load_arena(name)
    expect(#game.starts, 4, name)
    expect(#game.gift_spots > 0)
    for spots in all{game.starts, game.gift_spots, game.walruses} do
      for spot in all(spots) do expect(game.is_firm(spot.x, spot.y), true, name) end
    end
  end
end)

test("snow stops a penguin, a walrus throws it back, and thin ice goes from under it", {from = "four"}, function()
  local function visit(name, x, y, dx)
    game.load_arena(name)
    local p = place(1, x, y)
    p.dx = dx
    step(20)
    return p
  end
  expect(visit("thin", 20, 32, 1).dx < 0.1)
  expect(visit("beach", 44, 64, -1).dx > 0.5)
  visit("thin", 64, 36, 0)
  expect(game.tile_at(64, 36), "breaking")
end)

test("robots finish a match in every arena, within the CPU's budget", function()
  step()
  game.start_match()
  for _ = 1, 6 do
    wait_for("scored", 2400)
    game.fish = {0, 0, 0, 0}
    wait_for("ready")
  end
  expect_cpu(0.9)
end)

test("the recorded match is won, counted for good, and can be played again", function()
  replay("floe.input")
  expect(game.scene, "cup")
  expect_screen("cup")
  local seat = game.winner.seat
  expect(game.fish[seat], 4)
  press("x")
  expect({game.scene, game.round, game.fish[seat]}, {"ready", 1, 0})
  reboot()
  expect(game.records.cups[seat], 1)
end)
