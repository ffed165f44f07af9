-- The list of a zip's games. The core puts `title` and `games` in front of this code. Each game is a label
-- and a path.
local ROWS, ROW_HEIGHT, TOP = 11, 9, 16
local chosen, first = 1, 1

function _update60()
  local step = tonum(btnp(DOWN)) - tonum(btnp(UP))
  local page = tonum(btnp(RIGHT)) - tonum(btnp(LEFT))
  chosen = mid(1, (chosen - 1 + step) % #games + 1 + page * ROWS, #games)
  first = mid(chosen - ROWS + 1, first, chosen)

  if btnp(O) or btnp(X) then
    -- A game starts on a clear screen, and must not take this press for its own.
    _draw = cls
    _update60 = function()
      if btn(O) or btn(X) then return end
      load(games[chosen][2])
      run()
    end
  end
end

local function shortened(text)
  return #text > 30 and sub(text, 1, 28) .. ".." or text
end

function _draw()
  cls(1)
  rectfill(0, 0, 127, 10, 2)
  print(shortened(title), 4, 3, 7)
  for i = first, min(first + ROWS - 1, #games) do
    local y = TOP + (i - first) * ROW_HEIGHT
    if i == chosen then rectfill(0, y - 2, 127, y + 6, 13) end
    print(shortened(games[i][1]), 4, y, i == chosen and 7 or 6)
  end
  rectfill(0, 117, 127, 127, 0)
  print("❎ PLAY", 4, 120, 6)
  local place = chosen .. "/" .. #games
  print(place, 125 - textsize(place), 120, 13)
end
