-- A tree whose branches fork again and again. Each seed grows another one.

math.randomseed(ved.parameter("seed", 1, { min = 1, max = 100 }))
local levels = ved.parameter("levels", 4, { min = 1, max = 6 })
local forks = ved.parameter("forks", 3, { min = 2, max = 4, help = "Branches that grow from each one." })
local spread = ved.parameter("spread", 35.0, { min = 5, max = 70, help = "Degrees away from the parent." })
local trunk = ved.parameter("trunk", 260.0, { min = 50, max = 1000, help = "Its length." })
local leaves = ved.parameter("leaves", true)

local sides, taper = 5, 0.65
local bark, greens = 8, { 3, ved.get.color_index "2c8c3c" }
local dots, polygons, colors = {}, {}, {}

local function add_polygon(corners, color)
  table.insert(polygons, corners)
  table.insert(colors, color)
end

-- Adds dots around a center, and gives their places in the list.
local function add_ring(center, axis, spoke)
  local ring = {}
  for side = 1, sides do
    table.insert(dots, center + spoke:rotated(axis, 360 * side / sides))
    ring[side] = #dots
  end
  return ring
end

local function add_branch(foot, tip, spoke)
  local low, high, bottom = add_ring(foot, tip - foot, spoke), add_ring(tip, tip - foot, spoke * taper), {}
  for side = 1, sides do
    add_polygon({ low[side], low[side % sides + 1], high[side % sides + 1], high[side] }, bark)
    bottom[sides + 1 - side] = low[side]
  end
  add_polygon(bottom, bark)
  add_polygon(high, bark)
end

local function add_foliage(center, along, spoke)
  local ring, green = add_ring(center, along, spoke), greens[math.random(#greens)]
  table.insert(dots, center + along)
  table.insert(dots, center - along * 0.6)
  for side = 1, sides do
    add_polygon({ ring[side], ring[side % sides + 1], #dots - 1 }, green)
    add_polygon({ ring[side % sides + 1], ring[side], #dots }, green)
  end
end

-- `along` and `across` are directions at a right angle.
local function grow(foot, along, across, length, radius, level)
  local tip = foot + along * length
  add_branch(foot, tip, across * radius)
  if level == levels then
    if leaves then add_foliage(tip, along * length * 0.6, across * length * 0.7) end
    return
  end
  for fork = 1, forks do
    local hinge = across:rotated(along, 360 * (fork + 0.5 * math.random()) / forks)
    local lean = spread * (0.7 + 0.6 * math.random())
    local shorter = length * (0.65 + 0.15 * math.random())
    grow(tip - along * radius, along:rotated(hinge, lean), hinge, shorter, radius * taper * 0.9, level + 1)
  end
end

grow(ved.vector(0, 0, 0), ved.vector(0, 1, 0), ved.vector(1, 0, 0), trunk, trunk / 7, 1)
ved.add.mesh { name = "Tree", dots = dots, polygons = polygons, colors = colors }
