pico-8 cartridge // http://www.pico-8.com
version 41
__lua__
-- the way demos are written, which our games are not: globals, and much
-- arithmetic on random numbers, with no branch that can be foreseen.
function _draw()
 for i=1,600 do
  x,y=rnd(128)-64,rnd(128)-64
  a,d=atan2(x,y),sqrt(x*x+y*y)
  c=sin(a*3+t()/4)*3+cos(d/40-time())*3+sin(x/y)^2
  c=mid(0,abs(c)+sgn(x)%3,15)
  if rnd()<0.5 then
   pset(x+64,y+64,pget(x+63,y+64)\2+c&15)
  elseif c>4 then
   circ(x+64,y+64,1,flr(c)|8)
  elseif x>=y then
   circfill(64+cos(a)*d,64+sin(a)*d,rnd(3),ceil(c)^^1)
  else
   line(x+64,y+64,max(x,-y)+64,min(y,-x)+64,c<<1>>1)
  end
 end
end
