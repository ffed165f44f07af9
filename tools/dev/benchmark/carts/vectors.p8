pico-8 cartridge // http://www.pico-8.com
version 41
__lua__
name="vectors"
-- shared: tiny generator (no rnd, so every runtime does the same work) and checksum
local ra,rb=11,47
function rand(n)
 ra=(ra*113+7)%257
 rb=(rb*97+31)%263
 return (ra*101+rb)%n
end
frame,sum,probe,clock=0,0,0,0
function mix(v) sum=(sum*3+flr(v)%256)%8191 end
function endframe()
 for i=1,8 do
  probe=(probe+517)%8192
  mix(peek(0x6000+probe))
 end
 clock=(clock+1)%1200
 if frame<=600 then frame+=1 end
 if frame==600 then
  for a=0x6000,0x7fff do mix(peek(a)) end
  printh("checksum "..name.." "..sum)
 end
end

-- ropes and a turning cloud of points: short-lived vectors, operator metamethods, tail calls
vec={}
vec.__index=vec
function v3(x,y,z) return setmetatable({x=x,y=y,z=z},vec) end
function vec.__add(a,b) return v3(a.x+b.x,a.y+b.y,a.z+b.z) end
function vec.__sub(a,b) return v3(a.x-b.x,a.y-b.y,a.z-b.z) end
function vec.__mul(a,k) return v3(a.x*k,a.y*k,a.z*k) end
function vec.__div(a,k) return v3(a.x/k,a.y/k,a.z/k) end
function vec.__unm(a) return v3(-a.x,-a.y,-a.z) end
function vec.__eq(a,b) return a.x==b.x and a.y==b.y and a.z==b.z end
function vec.__lt(a,b) return a.z<b.z end
function vec:dot(o) return self.x*o.x+self.y*o.y+self.z*o.z end
function vec:cross(o)
 return v3(self.y*o.z-self.z*o.y,self.z*o.x-self.x*o.z,self.x*o.y-self.y*o.x)
end
-- sixteenths stay exact, so that no runtime rounds them its own way
function vec:snapped() return v3(flr(self.x*16)/16,flr(self.y*16)/16,flr(self.z*16)/16) end

function _init()
 ropes,cloud={},{}
 for r=1,4 do
  local rope={}
  for i=1,12 do add(rope,{p=v3(r*25,i*4,0),v=v3(0,0,0)}) end
  add(ropes,rope)
 end
 for i=1,60 do add(cloud,v3(rand(33)-16,rand(33)-16,rand(33)-16)) end
end
function _update60()
 local gravity=v3(0,0.125,0)
 for r,rope in ipairs(ropes) do
  rope[1].p=v3(r*25+abs(clock%80-40)/2-10,4,0)
  for i=2,#rope do
   local knot=rope[i]
   local pull=rope[i-1].p-knot.p
   if i<#rope then pull+=rope[i+1].p-knot.p end
   knot.v=((knot.v+pull/4+gravity)*0.875):snapped()
  end
  for i=2,#rope do rope[i].p+=rope[i].v end
  mix(rope[#rope].p.x)
 end
end
function _draw()
 cls()
 local axis=v3((clock%32-16)/16,0.5,(clock%48-24)/32)
 local nearest,dots=cloud[1],{}
 for p in all(cloud) do
  local q=p+axis:cross(p)+-axis*(flr(axis:dot(p))/4)
  if q<nearest or q==nearest then nearest=q end
  add(dots,{64+q.x,80+q.y,q.z<0 and 7 or 13})
 end
 for d in all(dots) do pset(d[1],d[2],d[3]) end
 for rope in all(ropes) do
  for knot in all(rope) do pset(knot.p.x,knot.p.y,9) end
 end
 mix(nearest.x)
 endframe()
end
