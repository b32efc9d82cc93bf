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

-- "1,2,3,4,5,6" to {{1,2,3},{4,5,6}}
function vectors(text,unit)
 local flat,list=split(text),{}
 for i=1,#flat,3 do
  add(list,{flat[i]/unit,flat[i+1]/unit,flat[i+2]/unit})
 end
 return list
end

-- "1,2;3" to {{1,2},{3}}
function rows(text)
 local list={}
 for row in all(split(text,";",false)) do
  add(list,split(row))
 end
 return list
end

function _init()
 frames={}
 for i=1,#model.dots do
  frames[i]={
   dots=vectors(model.dots[i],1),
   normals=vectors(model.normals[i],512)}
 end
 polygons,ramps=rows(model.polygons),rows(model.ramps)
 nodes=model.nodes and rows(model.nodes)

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

function along(a,b)
 return a[1]*b[1]+a[2]*b[2]+a[3]*b[3]
end

function project()
 -- pico-8's sine is upside down
 local sy,cy=-sin(yaw),cos(yaw)
 local sp,cp=-sin(pitch),cos(pitch)
 local right={cy,0,sy}
 local up={sp*sy,cp,-sp*cy}
 local back={-cp*sy,sp,cp*cy}

 -- in the model's axes, so that
 -- no normal needs turning
 eye,light={},{}
 for i=1,3 do
  eye[i]=back[i]*distance
  light[i]=along(model.light,{right[i],up[i],back[i]})/16384
 end

 projected={}
 for i=1,#dots do
  local dot=dots[i]
  local z=along(dot,back)
  local size=focal/(distance-z)
  projected[i]={64+along(dot,right)*size,64-along(dot,up)*size,z}
 end
end

function faces_eye(normal,dot)
 return along(normal,eye)>along(normal,dots[dot])
end

function shows(i)
 return #polygons[i]<4 or faces_eye(normals[i],polygons[i][2])
end

-- a convex face has two edges in
-- each row. the second one fills.
function fill(polygon,colors)
 local met,from={},projected[polygon[#polygon]]
 for i=2,#polygon do
  local to=projected[polygon[i]]
  local a,b=from,to
  if a[2]>b[2] then a,b=b,a end
  local first,last=ceil(a[2]-0.5),ceil(b[2]-0.5)-1
  if first<=last then
   local width,height=b[1]-a[1],b[2]-a[2]
   local x=a[1]-0.5+width*((first+0.5-a[2])/height)
   local slope=width/height
   for y=first,last do
    local here,there=ceil(x),met[y]
    if there and here~=there then
     rectfill(min(here,there),y,max(here,there)-1,y,colors)
    end
    met[y],x=here,x+slope
   end
  end
  from=to
 end
end

function draw_polygon(i)
 local polygon=polygons[i]
 local is_face=#polygon>3
 local brightness=16384
 if is_face then
  local facing=mid(0,along(normals[i],light),1)
  brightness=model.darkest+facing*(model.brightest-model.darkest)
 end
 local ramp=ramps[polygon[1]+1]
 local at=3*flr(brightness/16384*(model.shades-1)+0.5)
 local colors=ramp[at+1]+16*ramp[at+2]
 fillp(patterns[ramp[at+3]])
 if is_face then
  fill(polygon,colors)
 else
  local a,b=projected[polygon[2]],projected[polygon[#polygon]]
  line(a[1],a[2],b[1],b[2],colors)
 end
end

function draw_listed(first,count)
 for i=first,first+count-1 do
  if shows(i) then draw_polygon(i) end
 end
end

-- the far side of a plane, what
-- lies in it, then the near side
function draw_tree(number)
 local node=nodes[number]
 if not node then return end
 local near,far=node[7],node[8]
 if not faces_eye({node[1]/512,node[2]/512,node[3]/512},node[4]) then
  near,far=far,near
 end
 draw_tree(far)
 draw_listed(node[5],node[6])
 draw_tree(near)
end

-- each polygon joins the list for
-- its mean depth
function draw_sorted()
 local lists={}
 for i=1,#polygons do
  if shows(i) then
   local polygon,depth=polygons[i],0
   for corner=2,#polygon do
    depth=depth+projected[polygon[corner]][3]/(#polygon-1)
   end
   depth=flr(depth/4)
   lists[depth]=lists[depth] or {}
   add(lists[depth],i)
  end
 end
 local reach=model.radius/4+2
 for depth=-reach,reach do
  if lists[depth] then
   for i in all(lists[depth]) do draw_polygon(i) end
  end
 end
end

function _draw()
 local frame=frames[flr(clip_time/model.seconds*#frames)+1]
 dots,normals=frame.dots,frame.normals
 cls()
 project()
 if model.order=="tree" then
  draw_tree(1)
 elseif model.order=="sorted" then
  draw_sorted()
 else
  draw_listed(1,#polygons)
 end
end
