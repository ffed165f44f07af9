-- Run these with: mote test
-- Each test starts the cart afresh, and `game` is the cart's globals.
cart "starter.cart"

test("the bee flies left", function()
  local start = game.bee.x
  hold("left", 20)
  expect(game.bee.x < start)
  expect(game.bee.faces_left)
end)

test("the bee stays on the screen", function()
  hold("up left", 200)
  expect({game.bee.x, game.bee.y}, {0, 0})
end)

test("a flower scores once, and grows again elsewhere", function()
  wait_until(function() return game.score > 0 end, 120, "right")
  expect(playing("sip"))
  step(60)
  expect(game.score, 1)
end)
