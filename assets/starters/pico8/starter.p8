pico-8 cartridge // http://www.pico-8.com
version 41
__lua__
-- plays a model. the arrows steer,
-- and o sets it turning again.
#include model.lua

-- angles count whole turns
yaw,pitch=-32/360,22/360
turn_speed,steer_speed=1/8,1/3
turning=true
clip_time=0

-- from here the model just fits
distance,focal=4*model.radius,240

-- locals are quicker than globals.
-- each dot in the camera's axes,
-- and on the screen:
local vx,vy,vz,sx,sy={},{},{},{},{}
local lefts={}
local flr,rectfill=flr,rectfill
-- in the axes of the part at hand:
local eye,sun

-- "1,2;3" to {{1,2},{3}}. the
-- numbers from first to last are
-- divided by 512.
function rows(text,first,last)
 local list={}
 if text=="" then return list end
 for line in all(split(text,";",false)) do
  local row=split(line)
  for i=first or 1,last or 0 do row[i]=row[i]/512 end
  add(list,row)
 end
 return list
end

function _init()
 dots,parts=rows(model.dots),rows(model.parts)
 polygons,nodes=rows(model.polygons,1,3),rows(model.nodes,1,3)
 shape,orders=rows(model.shape),rows(model.orders)
 ramps,bones=rows(model.ramps),{}
 for keys in all(model.bones) do add(bones,rows(keys,2,10)) end

 -- patterns[n] has n of 16 pixels set
 local bayer=split"0,8,2,10,12,4,14,6,3,11,1,9,15,7,13,5"
 patterns={}
 for mix=0,16 do
  local bits=0
  for level in all(bayer) do
   bits=bits*2+(level<mix and 1 or 0)
  end
  patterns[mix]=bits
 end

 -- a face's shade, from its angle
 local step=(model.shades-1)/1024
 least_shade=model.darkest/16*step+0.5
 shade_range=(model.brightest-model.darkest)/16*step
 light={}
 for i=1,3 do light[i]=model.light[i]/16384 end
end

function _update()
 local step=steer_speed/30
 for button=0,3 do
  if btn(button) then turning=false end
 end
 if btn(4) then turning=true end
 if turning then yaw=yaw+turn_speed/30 end
 if btn(0) then yaw=yaw-step end
 if btn(1) then yaw=yaw+step end
 if btn(2) then pitch=pitch-step end
 if btn(3) then pitch=pitch+step end
 yaw,pitch=yaw%1,mid(-0.25,pitch,0.25)
 clip_time=(clip_time+1/30)%model.seconds
end

-- the values of keys at a frame
function blended(keys,frame)
 local n=1
 while keys[n+1] and keys[n+1][1]<=frame do n=n+1 end
 local a,b,values=keys[n],keys[n+1] or keys[n],{}
 local share=a==b and 0 or (frame-a[1])/(b[1]-a[1])
 for i=2,#a do values[i-1]=a[i]+(b[i]-a[i])*share end
 return values
end

-- a transform is three rows of a
-- matrix, and then a move
function combined(a,b)
 local both={}
 for row=0,2 do
  local x,y,z=a[3*row+1],a[3*row+2],a[3*row+3]
  for i=1,3 do both[3*row+i]=x*b[i]+y*b[i+3]+z*b[i+6] end
  both[10+row]=x*b[10]+y*b[11]+z*b[12]+a[10+row]
 end
 return both
end

function turned_back(m,x,y,z)
 return {m[1]*x+m[4]*y+m[7]*z,m[2]*x+m[5]*y+m[8]*z,m[3]*x+m[6]*y+m[9]*z}
end

function project(views,frame)
 local moved=shape[1] and blended(shape,frame) or {}
 local dots,focal=dots,focal
 local first_moved=#dots-#moved/3
 for i=1,#dots do
  local dot=dots[i]
  local x,y,z,u,v,w=dot[1],dot[2],dot[3],0,0,0
  if i>first_moved then
   local at=3*(i-first_moved)
   x,y,z=moved[at-2],moved[at-1],moved[at]
  end
  for k=4,#dot,2 do
   local m,share=views[dot[k]],(dot[k+1] or 512)/512
   u=u+(m[1]*x+m[2]*y+m[3]*z+m[10])*share
   v=v+(m[4]*x+m[5]*y+m[6]*z+m[11])*share
   w=w+(m[7]*x+m[8]*y+m[9]*z+m[12])*share
  end
  vx[i],vy[i],vz[i]=u,v,w
  sx[i],sy[i]=64-u*(focal/w),64+v*(focal/w)
 end
end

-- the edges that run down note
-- where each row starts. those
-- that run up then fill the rows.
function fill(polygon,colors)
 local sx,sy,lefts,last=sx,sy,lefts,#polygon
 for pass=1,2 do
  local a=polygon[last]
  for i=6,last do
   local b=polygon[i]
   local top,bottom=a,b
   if pass==2 then top,bottom=b,a end
   local y0,y1=sy[top],sy[bottom]
   if y0<y1 then
    local first,width=flr(y0+0.5),sx[bottom]-sx[top]
    local x=sx[top]+width*((first+0.5-y0)/(y1-y0))
    local slope=width/(y1-y0)
    if pass==1 then
     x=x+0.5
     for y=first,y1-0.5 do lefts[y]=flr(x) x=x+slope end
    else
     x=x-0.5
     for y=first,y1-0.5 do
      local left=lefts[y]
      if left and left<=x then rectfill(left,y,x,y,colors) end
      x=x+slope
     end
    end
   end
   a=b
  end
 end
end

-- for a face that bends, from where
-- its dots are now. nil if it looks
-- away.
function facing_of(polygon)
 local o,x,y,z=polygon[6],0,0,0
 local ox,oy,oz=vx[o],vy[o],vz[o]
 for i=8,#polygon do
  local a,b=polygon[i-1],polygon[i]
  local ax,ay,az=(vx[a]-ox)/256,(vy[a]-oy)/256,(vz[a]-oz)/256
  local bx,by,bz=(vx[b]-ox)/256,(vy[b]-oy)/256,(vz[b]-oz)/256
  x,y,z=x+ay*bz-az*by,y+az*bx-ax*bz,z+ax*by-ay*bx
 end
 local size=abs(x)+abs(y)+abs(z)
 x,y,z=x/size,y/size,z/size
 if size>0 and x*ox+y*oy+z*oz<0 then
  return (x*light[1]+y*light[2]+z*light[3])/sqrt(x*x+y*y+z*z)
 end
end

function draw_run(first,last)
 local polygons,ex,ey,ez=polygons,eye[1],eye[2],eye[3]
 for i=first,last do
  local p=polygons[i]
  local x,y,z=p[1],p[2],p[3]
  if x*ex+y*ey+z*ez>p[4] then
   local ramp,facing=ramps[p[5]],x*sun[1]+y*sun[2]+z*sun[3]
   if #p<8 then
    local a,b=p[6],p[#p]
    fillp(patterns[ramp[#ramp]])
    line(sx[a],sy[a],sx[b],sy[b],ramp[#ramp-1])
   else
    if x==0 and y==0 and z==0 then facing=facing_of(p) end
    if facing then
     local at=2*flr(least_shade+mid(0,facing,1)*shade_range)
     fillp(patterns[ramp[at+2]])
     fill(p,ramp[at+1])
    end
   end
  end
 end
end

-- the far side of a plane, what
-- lies in it, then the near side
function draw_nodes(number)
 while number>0 do
  local node=nodes[number]
  local near,far=node[7],node[8]
  if node[1]*eye[1]+node[2]*eye[2]+node[3]*eye[3]<=node[4] then
   near,far=far,near
  end
  if far>0 then draw_nodes(far) end
  draw_run(node[5],node[6])
  if near>0 then draw_nodes(near) end
  number=node[9]
 end
end

-- each polygon joins the list for
-- its mean depth, but no earlier one
-- than those that it lies close over
function draw_sorted(part)
 local first,last=nodes[part[2]][5],nodes[part[2]][6]
 local depths,lists={},{}
 for i=first,last do
  local p,depth=polygons[i],0
  for corner=6,#p do depth=depth+(vz[p[corner]]+distance)/8 end
  depths[i]=flr(depth/(#p-5))
 end
 for i=4,#part,2 do
  local under,over=first+part[i],first+part[i+1]
  if depths[over]<depths[under] then depths[over]=depths[under] end
 end
 for i=first,last do
  lists[depths[i]]=lists[depths[i]] or {}
  add(lists[depths[i]],i)
 end
 local reach=flr(model.radius/6)
 for depth=-reach,reach do
  if lists[depth] then
   for i in all(lists[depth]) do draw_run(i,i) end
  end
 end
end

-- the eye and the light are taken
-- into its axes, so that no normal
-- needs turning
function draw_part(part)
 local m,e,s=poses[part[1]],model_eye,model_sun
 eye=turned_back(m,e[1]-m[10],e[2]-m[11],e[3]-m[12])
 sun=turned_back(m,s[1],s[2],s[3])
 if part[3]==1 then
  draw_sorted(part)
 else
  draw_nodes(part[2])
 end
end

-- the parts beyond a plane, then
-- those on the eye's side of it
function draw_divide(order,number)
 if number<0 then return draw_part(parts[-number]) end
 local at,e=6*number-4,model_eye
 local near,far=order[at+4],order[at+5]
 if order[at]/512*e[1]+order[at+1]/512*e[2]+order[at+2]/512*e[3]<=order[at+3] then
  near,far=far,near
 end
 draw_divide(order,far)
 draw_divide(order,near)
end

function _draw()
 local frame=flr(clip_time/model.seconds*model.frames+0.5)%model.frames
 -- pico-8's sine is upside down
 local s,c=-sin(yaw),cos(yaw)
 local sp,cp=-sin(pitch),cos(pitch)
 local view={c,0,s,sp*s,cp,-sp*c,-cp*s,sp,cp*c,0,0,-distance}
 model_eye=turned_back(view,0,0,distance)
 model_sun=turned_back(view,light[1],light[2],light[3])

 local views,order={}
 poses={}
 for i=1,#bones do
  poses[i]=blended(bones[i],frame)
  views[i]=combined(view,poses[i])
 end
 project(views,frame)
 for tried in all(orders) do
  if tried[1]<=frame then order=tried end
 end
 cls(model.background)
 draw_divide(order,order and 1 or -1)
end
