-- Churns weak tables, dead keys, coroutines and closures, and sums up all that a cart can see of the
-- collector: its memory, and the order of pairs.
local sum, ids, next_id = 0, setmetatable({}, {__mode = "k"}), 0
local function note(n) sum = (sum <<> 5) ^^ n end
local function id(v)
  if type(v) == "number" then return v end
  if type(v) == "string" then return #v + ord(v, #v) end
  if not ids[v] then next_id += 1 ids[v] = next_id end
  return ids[v]
end

local tables, threads, getters = {}, {}, {}
for i, mode in ipairs{"", "", "k", "v", "kv", "", "k", "v"} do
  tables[i] = mode == "" and {} or setmetatable({}, {__mode = mode})
end
local pool = {}
local function thing()
  local kind = flr(rnd(9))
  if kind == 0 then return {rnd(), x = pool[flr(rnd(40))]} end
  if kind == 1 then return "key" .. flr(rnd(60)) end
  if kind == 2 then return "a string that is too long to be interned, number " .. flr(rnd(9)) end
  if kind == 3 then local n = {} return function() return n end end
  if kind == 4 then return flr(rnd(30)) end
  if kind == 5 then return rnd{"end", "__index", "while"} end
  return pool[flr(rnd(40))] or 0
end
local function body()
  local kept = thing()
  getters[flr(rnd(8))] = function() return kept end
  local function deep(n) if n == 0 then yield() else deep(n - 1) end end
  while true do kept = thing() deep(flr(rnd(40))) end
end

srand(7)
for round = 1, 400 do
  for i = 1, 150 do
    local t = rnd(tables)
    pool[flr(rnd(40))] = thing()
    t[thing()] = rnd() < .6 and thing() or nil
    if (rnd() < .01) tables[1] = {[thing()] = tables[2]}
    local litter = {i, i, {}, tostr(round)}
  end
  local n = flr(rnd(5))
  if (not threads[n] or rnd() < .3) threads[n] = cocreate(body)
  coresume(threads[n])
  for _, getter in pairs(getters) do note(id(getter())) end
  for key, value in pairs(rnd(tables)) do
    note(id(key)) note(id(value))
  end
  local t = rnd(tables)
  for key in pairs(t) do if (rnd() < .3) t[key] = nil end
  if (round % 7 == 0) note(stat(0))
  if (round % 100 == 0) printh(tostr(sum, true) .. " " .. tostr(stat(0), true))
end
