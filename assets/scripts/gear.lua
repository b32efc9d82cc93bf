-- A gear with a hole for its axle.

local teeth = ved.parameter("teeth", 12, { min = 4, max = 64 })
local radius = ved.parameter("radius", 300.0, { min = 50, max = 1000, help = "To the tips of the teeth." })
local depth = ved.parameter("depth", 0.2, { min = 0.05, max = 0.4, help = "A tooth's share of the radius." })
local bore = ved.parameter("bore", 0.25, { min = 0.05, max = 0.5, help = "The hole's share of the radius." })
local thickness = ved.parameter("thickness", 80.0, { min = 5, max = 500 })
local color = ved.parameter("color", 7, { type = "color" })

-- The five corners that each tooth brings: a distance from the axle, and a share of the tooth's turn.
local root = radius * (1 - depth)
local corners = { { root, -0.3 }, { radius, -0.15 }, { radius, 0.15 }, { root, 0.3 }, { radius * bore, -0.3 } }

local dots, polygons = {}, {}
for _, z in ipairs { thickness / 2, -thickness / 2 } do
  for tooth = 0, teeth - 1 do
    for _, corner in ipairs(corners) do
      local angle = 2 * math.pi * (tooth + corner[2]) / teeth
      table.insert(dots, { corner[1] * math.cos(angle), corner[1] * math.sin(angle), z })
    end
  end
end

-- The dots of the back come this much later in the list than those of the front.
local back = 5 * teeth

local function add_front_and_back(front)
  local reversed = {}
  for i, dot in ipairs(front) do reversed[#front + 1 - i] = dot + back end
  table.insert(polygons, front)
  table.insert(polygons, reversed)
end

local function add_wall(from, to) table.insert(polygons, { from, from + back, to + back, to }) end

for tooth = 0, teeth - 1 do
  local this, following = 5 * tooth, 5 * ((tooth + 1) % teeth)
  add_front_and_back { this + 1, this + 2, this + 3, this + 4 }
  add_front_and_back { this + 5, this + 1, this + 4, following + 1, following + 5 }
  for corner = 1, 3 do add_wall(this + corner, this + corner + 1) end
  add_wall(this + 4, following + 1)
  add_wall(following + 5, this + 5)
end

ved.add.mesh { name = "Gear", dots = dots, polygons = polygons, color = color }
