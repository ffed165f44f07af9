cart "forage.cart"

-- The player starts at 188,164 on the village square. The red house stands on 144..175, 112..135.
local function start()
  press("x")
  expect(game.scene, "play")
end

local function place(x, y)
  game.player.x, game.player.y = x, y
end

local function first_lying(name)
  for item in all(game.items) do
    if item.food.name == name then return item end
  end
end

local function count_lying(name)
  local total = 0
  for item in all(game.items) do
    if item.food.name == name then total += 1 end
  end
  return total
end

-- Picks up the first such food, and comes back to the square.
local function fetch(name)
  local item = first_lying(name)
  place(item.x, item.y)
  press("x")
  place(188, 164)
end

local function bag()
  local names = {}
  for i = 1, 4 do names[i] = game.bag[i] and game.bag[i].name or "-" end
  return names
end

-- Skips the wait for each of the next pieces of meat.
local function hurry_meat(pieces)
  for _ = 1, pieces do
    game.due.meat = 1
    step()
  end
end

test("the title plays music and waits for X", function()
  step(10)
  expect_screen("title")
  hold("right", 60)
  expect(game.scene, "title")
  expect(game.hunger, 100)
  expect(playing_music(), "theme")
end)

test("the world scrolls, and the player stays in the middle", function()
  start()
  hold("up", 20)
  hold("right", 10)
  expect({game.player.x, game.player.y}, {198, 144})
  expect(game.view, {x = 198 - 64, y = 144 - 59})
  step(2)
  expect(pixel(64, 49), 8, "the band of the hat")
end)

test("the hero's legs move with walking, face the way, and rest after", function()
  start()
  for arrow, sprite in pairs({up = "hero_up", down = "hero_down", left = "hero_side"}) do
    place(188, 148)
    for frame = 1, 4 do
      expect(game.player.walk.frame, frame)
      hold(arrow, 6)
    end
    hold(arrow, 6)
    expect(game.player.walk.name, sprite)
    step()
    expect(game.player.walk.frame, 1)
  end
  expect(game.player.faces_left)
end)

test("hunger falls with time, and three times as fast with walking", function()
  start()
  game.hunger = 50
  step(64)
  expect(game.hunger, 49)
  hold("up", 64)
  expect(game.hunger, 46)
end)

test("meat appears every five seconds, up to ten pieces", function()
  start()
  expect(count_lying("meat"), 6)
  step(300)
  expect(count_lying("meat"), 7)
  hurry_meat(10)
  expect(count_lying("meat"), 10)
end)

test("carrying meat off and dropping it cannot make an eleventh piece", function()
  start()
  fetch("meat")
  hurry_meat(10)
  press("o")
  press("down")
  expect(count_lying("meat"), 10)
end)

test("every place where food appears can be walked to", function()
  local queue, seen = {{23, 20}}, {}
  for cell in all(queue) do
    for way in all({{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) do
      local x, y = cell[1] + way[1], cell[2] + way[2]
      expect(x >= 0 and x < 48 and y >= 0 and y < 40, true, "the sea is all round")
      if not seen[y * 48 + x] and not game.is_blocked(x * 8 + 4, y * 8 + 4) then
        seen[y * 48 + x] = add(queue, {x, y})
      end
    end
  end
  expect(#game.places.clover > 16, true, "room for all the food")
  for spot in all(game.places.clover) do expect(seen[spot.y \ 8 * 48 + spot.x \ 8]) end
end)

test("X picks up only what is in reach", function()
  start()
  press("x")
  expect(bag(), {"-", "-", "-", "-"})
  fetch("meat")
  expect(bag(), {"meat", "-", "-", "-"})
  expect(count_lying("meat"), 5)
  step(10)
  expect_sound("pick")
end)

test("the bag has four slots, and says when they are full", function()
  start()
  for name in all({"meat", "berries", "meat", "meat"}) do fetch(name) end
  fetch("meat")
  expect(bag(), {"meat", "berries", "meat", "meat"})
  expect(count_lying("meat"), 3)
  expect(game.message.text, "YOUR BAG IS FULL")
  press("o")
  step(30)
  expect_screen("full_bag")
end)

test("eating empties the chosen slot and raises the gauge, no higher than full", function()
  start()
  for name in all({"meat", "berries", "meat"}) do fetch(name) end
  press("o")
  game.hunger = 30
  press("right")
  press("x")
  expect(game.hunger, 45)
  expect(bag(), {"meat", "-", "meat", "-"})
  press("x")
  expect(game.message.text, "THAT SLOT IS EMPTY")
  press("left")
  press("x")
  expect(game.hunger, 80)
  press("left")
  press("left")
  press("x")
  expect(game.hunger, 100)
  expect(bag(), {"-", "-", "-", "-"})
end)

test("dropped food lies at the player's feet, and can be picked up again", function()
  start()
  fetch("berries")
  press("o")
  press("down")
  expect(bag(), {"-", "-", "-", "-"})
  local item = game.items[#game.items]
  expect({item.food.name, item.x, item.y}, {"berries", 188, 165})
  press("o")
  press("x")
  expect(bag(), {"berries", "-", "-", "-"})
end)

test("the island waits while the bag is open", function()
  start()
  press("o")
  local hunger = game.hunger
  hold("up", 60)
  expect(game.hunger, hunger)
  expect(game.player.y, 164)
end)

test("a house is solid on every side", function()
  start()
  local walks = {
    up = {from = {160, 146}, to = {160, 139}},
    down = {from = {160, 104}, to = {160, 111}},
    left = {from = {186, 124}, to = {179, 124}},
    right = {from = {138, 124}, to = {141, 124}},
  }
  for arrow, walk in pairs(walks) do
    place(unpack(walk.from))
    hold(arrow, 20)
    expect({game.player.x, game.player.y}, walk.to, arrow)
  end
end)

test("a roof draws over the player, who draws over the front wall", function()
  start()
  place(152, 111)
  step(30)
  expect(pixel(64, 47), 10, "the hat shows above the roof")
  expect(pixel(64, 55), 8, "the roof hides the shirt")
  expect_screen("behind_roof")
  place(148, 139)
  step(2)
  expect(pixel(64, 55), 12, "the shirt is in front of the wall")
end)

test("villagers stroll, and keep near home", function()
  start()
  local strayed = {0, 0, 0, 0}
  for _ = 1, 8 do
    step(60)
    for i = 1, 4 do
      local villager = game.villagers[i]
      strayed[i] = max(strayed[i], game.distance(villager, villager.home))
    end
  end
  for far in all(strayed) do expect(far > 4 and far < 30) end
end)

test("a villager takes meat, and not berries", function()
  start()
  local villager = game.villagers[1]
  fetch("berries")
  place(villager.x, villager.y)
  press("x")
  expect(villager.wants, 4)
  expect(game.message.text, "YOU HAVE NO MEAT TO GIVE")
  fetch("meat")
  place(villager.x, villager.y)
  press("x")
  expect(villager.wants, 3)
  expect(bag(), {"berries", "-", "-", "-"})
end)

test("a boar costs hunger once, then there is time to get away", function()
  start()
  game.hunger = 50
  for _ = 1, 32 do
    place(game.boars[1].x + 2, game.boars[1].y)
    step()
  end
  expect(game.hunger, 50 - 12 - 0.5)
end)

test("starving brings a warning, then the loss, and then a fresh game", function()
  start()
  fetch("meat")
  game.hunger = 26
  step(70)
  expect(game.message.text, "YOU ARE STARVING. EAT!")
  game.hunger = 1
  step(63)
  expect(game.scene, "play")
  step()
  expect(game.scene, "lost")
  expect(playing_music(), "lament")
  press("x")
  step(60)
  expect_screen("lost")
  start()
  expect(game.hunger > 99)
  expect(bag(), {"-", "-", "-", "-"})
end)

checkpoint("won", function()
  replay("forage.input")
end)

test("the recorded play feeds the village", {from = "won"}, function()
  expect(game.scene, "won")
  expect_screen("won")
  expect_cpu(0.7)
end)

test("after a win, X starts with the village hungry again", {from = "won"}, function()
  start()
  expect(#game.hungry_villagers(), 4)
end)

test("the time of a win is kept", {from = "won"}, function()
  local seconds = game.seconds
  reboot()
  expect(game.best_time, seconds)
end)
