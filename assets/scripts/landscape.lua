-- Fractal hills, with lakes, woods and snow.

local seed = ved.parameter("seed", 1, { min = 1, max = 100 })
local cells = ved.parameter("cells", 40, { min = 4, max = 200, help = "Along each side." })
local size = ved.parameter("size", 1200.0, { min = 100, max = 5000 })
local height = ved.parameter("height", 300.0, { min = 0, max = 1000 })
local roughness = ved.parameter("roughness", 0.5, { min = 0, max = 0.8 })
local water = ved.parameter("water", -0.1, { min = -1, max = 1, help = "The level of the lakes." })

-- Each octave of noise is twice as fine as the one before, and weaker.
local function level_at(x, z)
  local sum = 0
  for octave = 0, 4 do
    local fineness = 2.5 * 2 ^ octave
    sum = sum + ved.noise(x * fineness, 0.5, z * fineness, seed + 100 * octave) * roughness ^ octave
  end
  return math.max(sum, water)
end

local dots, levels = {}, {}
for row = 0, cells do
  for column = 0, cells do
    local x, z = column / cells - 0.5, row / cells - 0.5
    table.insert(levels, level_at(x, z))
    table.insert(dots, { x * size, (levels[#levels] - water) * height, z * size })
  end
end

-- The ground has the color of the first band that it is not above.
local bands = { { 0, "3868e8" }, { 0.07, "e0cc88" }, { 0.3, "40bc48" }, { 0.5, "2c7c3c" }, { 0.7, "888078" } }
local function color_at(above_water)
  for _, band in ipairs(bands) do
    if above_water <= band[1] then return ved.get.color_index(band[2]) end
  end
  return ved.get.color_index "ffffff"
end

local polygons, colors = {}, {}
local function add_triangle(a, b, c)
  table.insert(polygons, { a, b, c })
  table.insert(colors, color_at(math.max(levels[a], levels[b], levels[c]) - water))
end

for row = 0, cells - 1 do
  for column = 1, cells do
    local far = row * (cells + 1) + column
    local near = far + cells + 1
    add_triangle(far, near, near + 1)
    add_triangle(far, near + 1, far + 1)
  end
end

ved.add.mesh { name = "Landscape", dots = dots, polygons = polygons, colors = colors }
