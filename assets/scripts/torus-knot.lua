-- A tube that winds around a ring and through its hole.

local around = ved.parameter("around", 2, { min = 1, max = 9, help = "Turns around the ring." })
local through = ved.parameter("through", 3, { min = 1, max = 9, help = "Turns through its hole." })
local radius = ved.parameter("radius", 240.0, { min = 50, max = 1000, help = "Of the ring." })
local tube = ved.parameter("tube", 45.0, { min = 2, max = 200, help = "The tube's radius." })
local segments = ved.parameter("segments", 72, { min = 12, max = 600 })
local sides = ved.parameter("sides", 6, { min = 3, max = 24 })

-- With a common factor, the tube would run over itself.
for factor = 2, 9 do
  while around % factor == 0 and through % factor == 0 do
    around, through = around // factor, through // factor
  end
end

-- A point of the knot, and the direction away from the ring there.
local function knot(share)
  local turn, twist = 2 * math.pi * around * share, 2 * math.pi * through * share
  local spoke = ved.vector(math.cos(turn), math.sin(turn), 0)
  local away = spoke * math.cos(twist) + ved.vector(0, 0, math.sin(twist))
  return (spoke + away * 0.45) * radius, away
end

local function dot(segment, side) return segment % segments * sides + side % sides + 1 end

local dots, polygons, colors = {}, {}, {}
for segment = 0, segments - 1 do
  local center, away = knot(segment / segments)
  local ahead = knot((segment + 0.01) / segments) - knot((segment - 0.01) / segments)
  for side = 0, sides - 1 do
    table.insert(dots, center + away:rotated(ahead, 360 * side / sides) * tube)
    local a, b = dot(segment, side), dot(segment, side + 1)
    local c, d = dot(segment + 1, side + 1), dot(segment + 1, side)
    -- A quad would be warped here.
    for _, triangle in ipairs { { a, b, c }, { a, c, d } } do
      table.insert(polygons, triangle)
      table.insert(colors, side % 2 == 0 and 4 or 6)
    end
  end
end

ved.add.mesh { name = "Knot", dots = dots, polygons = polygons, colors = colors }
