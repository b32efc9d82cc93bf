-- The table `ved`, and those of its functions that are written in Lua.
local native = ...

local rawget, setmetatable, type = rawget, setmetatable, type
local cos, rad, sin, sqrt = math.cos, math.rad, math.sin, math.sqrt

---- Names

-- A table such as `ved.add`. It can be a command too: there are both `ved.color` and `ved.color.use`.
local function family(prefix, command)
  return setmetatable({}, {
    __index = function(_, name) native.refuse_unknown_name(prefix .. tostring(name)) end,
    __call = command and function(_, ...) command(...) end,
  })
end

local ved = family ""
_G.ved = ved

function native.define(path, action)
  local dot = native.search(path, ".", 1, true)
  local name = dot and path:sub(1, dot - 1) or path
  local known = rawget(ved, name)
  if dot then
    if type(known) ~= "table" then ved[name] = family(name .. ".", known) end
    ved[name][path:sub(dot + 1)] = action
  elseif known then
    setmetatable(known, getmetatable(family(name .. ".", action)))
  else
    ved[name] = action
  end
end

---- Vectors

local Vector, methods, axes = {}, {}, { x = 1, y = 2, z = 3 }
native.Vector = Vector

local function new(x, y, z) return setmetatable({ x, y, z }, Vector) end

-- A number stands for all three parts.
local function parts(value)
  if type(value) == "number" then return value, value, value end
  return value[1] or value.x, value[2] or value.y, value[3] or value.z
end

function ved.vector(x, y, z)
  if type(x) == "table" then return new(parts(x)) end
  return new(x or 0, y or 0, z or 0)
end

function Vector.__index(vector, key) return axes[key] and rawget(vector, axes[key]) or methods[key] end
function Vector.__newindex(vector, key, value) rawset(vector, axes[key] or key, value) end
function Vector.__unm(a) return new(-a[1], -a[2], -a[3]) end
function Vector.__eq(a, b) return a[1] == b[1] and a[2] == b[2] and a[3] == b[3] end
function Vector.__tostring(a) return ("{%.14g, %.14g, %.14g}"):format(a[1], a[2], a[3]) end

local function part_by_part(combine)
  return function(a, b)
    local ax, ay, az = parts(a)
    local bx, by, bz = parts(b)
    return new(combine(ax, bx), combine(ay, by), combine(az, bz))
  end
end

Vector.__add = part_by_part(function(a, b) return a + b end)
Vector.__sub = part_by_part(function(a, b) return a - b end)
Vector.__mul = part_by_part(function(a, b) return a * b end)
Vector.__div = part_by_part(function(a, b) return a / b end)

function methods.dot(a, b)
  local x, y, z = parts(b)
  return a[1] * x + a[2] * y + a[3] * z
end

function methods.cross(a, b)
  local x, y, z = parts(b)
  return new(a[2] * z - a[3] * y, a[3] * x - a[1] * z, a[1] * y - a[2] * x)
end

function methods.length(a) return sqrt((a * 1.0):dot(a)) end

function methods.unit(a)
  local length = a:length()
  return length == 0 and new(0, 0, 0) or a / length
end

function methods.lerp(a, b, share) return a + (b - a) * share end

-- Rodrigues' formula.
function methods.rotated(a, axis, degrees)
  axis = ved.vector(axis):unit()
  local along = axis * axis:dot(a)
  return along + (a - along) * cos(rad(degrees)) + axis:cross(a) * sin(rad(degrees))
end

ved.noise = native.noise

---- Showing

local function described(value, depth)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" or native.has_own_text(value) then return tostring(value) end
  if depth == 0 then return "{...}" end
  local items, position = {}, 1
  for key, item in pairs(value) do
    if #items == 50 then
      items[#items + 1] = "..."
      break
    end
    local name = type(key) == "string" and key or "[" .. tostring(key) .. "]"
    items[#items + 1] = (key == position and "" or name .. " = ") .. described(item, depth - 1)
    position = position + 1
  end
  return "{" .. table.concat(items, ", ") .. "}"
end

function ved.show(...)
  local values = table.pack(...)
  for i = 1, values.n do values[i] = described(values[i], 3) end
  if values.n > 0 then print(table.concat(values, ", ")) end
end
