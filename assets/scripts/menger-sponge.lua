-- A cube with its middles drilled out, and then those of the cubes that are left.

local level = ved.parameter("level", 2, { min = 0, max = 4, help = "How often to drill." })
local size = ved.parameter("size", 540.0, { min = 27, max = 2000 })

local cells = math.tointeger(3 ^ level)

-- A cell is drilled out if, in base 3, two of its coordinates have a 1 in the same place.
local function is_solid(x, y, z)
  if math.min(x, y, z) < 0 or math.max(x, y, z) >= cells then return false end
  for _ = 1, level do
    if x % 3 % 2 + y % 3 % 2 + z % 3 % 2 >= 2 then return false end
    x, y, z = x // 3, y // 3, z // 3
  end
  return true
end

local dots, polygons, colors, places = {}, {}, {}, {}

-- Faces that meet share their dots.
local function dot(corner)
  local key = corner:dot { 1, 1000, 1000000 }
  if not places[key] then
    table.insert(dots, (corner / cells - 0.5) * size)
    places[key] = #dots
  end
  return places[key]
end

local axes = { ved.vector(1, 0, 0), ved.vector(0, 1, 0), ved.vector(0, 0, 1) }
local axis_colors = { 2, 5, 7 }

-- There is a face wherever a solid cell meets an empty one.
for x = 0, cells do
  for y = 0, cells do
    for z = 0, cells do
      local is_inside = is_solid(x, y, z)
      for axis, step in ipairs(axes) do
        if is_inside ~= is_solid(x - step[1], y - step[2], z - step[3]) then
          local corner, u, v = ved.vector(x, y, z), axes[axis % 3 + 1], axes[(axis + 1) % 3 + 1]
          if is_inside then u, v = v, u end
          table.insert(polygons, { dot(corner), dot(corner + u), dot(corner + u + v), dot(corner + v) })
          table.insert(colors, axis_colors[axis])
        end
      end
    end
  end
end

ved.add.mesh { name = "Sponge", dots = dots, polygons = polygons, colors = colors }
