-- Every form of the dialect, for the test that pins what the compiler makes of it. It is never run.
local a, b, c = 1, 0x1f.8, 0b101.1
local t, u = {1, 2, x = 3, [a] = 4, f(), f()}, {}
local none, yes, no = nil, true, a == b
g, t.x, t[b], u[1] = a + 1, 2 - b, a * b / 2, a % 8 ^ c \ 2
g = a & b | c ^^ ~a << 1 >> 2 >>> 3 <<> 4 >>< 5
g = 1 + 2 * 3 - 4 / 0 % 0 + 2 ^ .5 + -(1) + (1 << 4) + 7 \ 2
g = -a + #t + @a + %b + $c .. "text" .. [[long
text]] .. 'a constant that is too long to be interned, and so is one object' .. "\^w\x41\65\n"
a += 1 t.x -= b t[a + 1] *= 2 g /= 2 g ..= "x" u.v.w \= 3 a %= 2 a ^= 2
a &= 1 a |= 2 a ^^= 3 a <<= 1 a >>= 1 a >>>= 1 a <<>= 1 a >><= 1
if a != b and not (a < 1 or 2 <= b) or a > c and c >= 3 then g = 1 elseif yes then g = 2 else g = 3 end
if (a ~= nil) g = a and b or c else g = not none
while (a < 9) a += 1
?"short", 1, 2
// A comment of the other kind.
while true do
  local captured = a
  u[a] = function() captured += 1 return captured, t.x, t[1], t[a] end
  if captured then break end
end
repeat local kept = f() g = function() return kept end until kept
for i = 1, 9, 2 do for key, value in pairs(t) do if (value) goto continue
  g = key
  ::continue::
end end
::again:: do local x, y, z if x then goto again end end
function t.method(...) local first, second = ... return select("#", ...), ... end
function t:other(n) self.n = n return self:other(n - 1) end
local function walk(_ENV) x = y return function() z = x end end
f "text" f { 1 } t:other()
u = {1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2, ...}
return walk, (f())
