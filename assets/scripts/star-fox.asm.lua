-- Writes a shape in the style of Star Fox's, with its points, visibility tests and BSP tree.
--
-- Viz A,B,C,NORMAL            A test: whether these three points face the eye. They count from 0.
-- FaceN COLOR,VIZ,NORMAL,...  A face of N points, drawn if its test passes. A line has the test -1.
-- BSP VIZ,FACES,FRONT         A node. What lies behind it follows directly. If the test passes, the
--                             order is behind, FACES, FRONT. If not, it is FRONT, behind.
-- BSPNULL VIZ,FACES           A node with nothing in front.
-- BSPE FACES, and BSPEND      A leaf, and an empty one.

local model = ved.model { tables = "dots,polygons,colors,bsp", axes = "x,-y,-z", winding = "ccw", word_bits = 16,
  first_index = 0, index_stride = 1 }
local name = model.name

local points, tests, tree, groups = {}, {}, {}, {}
for i, dot in ipairs(model.dots) do points[i] = ved.vector(dot.x, dot.y, dot.z) end

local function normal_of(row) return ved.vector(row.nx, row.ny, row.nz):unit() end

-- A normal has the length 127, and its x and y are negated.
local function normal_text(normal)
  local scaled = normal * { -127, -127, 127 } + 0.5
  return ("%d,%d,%d"):format(scaled.x // 1, scaled.y // 1, scaled.z // 1)
end

local function add_test(a, b, c, normal)
  table.insert(tests, ("\tViz\t%d,%d,%d,%s\n"):format(a, b, c, normal_text(normal)))
  return #tests - 1
end

-- A face is tested by the widest triangle at its first corner.
local function face_of(polygon)
  local face = { dots = {}, normal = normal_of(polygon), color = polygon.color, test = -1 }
  for i, corner in ipairs(polygon.corners) do face.dots[i] = corner.dot end
  local dots, widest, last = face.dots, -math.huge, nil
  for i = 3, #dots do
    local origin = points[dots[1] + 1]
    local area = (points[dots[i - 1] + 1] - origin):cross(points[dots[i] + 1] - origin):dot(face.normal)
    if area > widest then widest, last = area, i end
  end
  if last then face.test = add_test(dots[1], dots[last - 1], dots[last], face.normal) end
  return face
end

-- The test for one side of a node: that of a face, or else one with two new points in the plane.
local function side_test(faces, node, normal)
  for _, face in ipairs(faces) do
    if face.test >= 0 then return face.test end
  end
  local u = normal:cross(math.abs(normal.x) < 0.5 and { 1, 0, 0 } or { 0, 1, 0 }):unit() * 100
  for _, offset in ipairs { u, normal:cross(u) } do
    local point = points[node.dot + 1] + offset + 0.5
    table.insert(points, ved.vector(point.x // 1, point.y // 1, point.z // 1))
  end
  return add_test(node.dot, #points - 2, #points - 1, normal)
end

local function add_group(faces)
  local label = ("%s_f%d"):format(name, #groups + 1)
  local lines = { label .. "\tFaces\n" }
  for _, face in ipairs(faces) do
    table.insert(lines, ("\tFace%d\t%d,%d,%s,%s\n"):format(
      #face.dots, face.color, face.test, normal_text(face.normal), table.concat(face.dots, ",")))
  end
  table.insert(groups, table.concat(lines) .. "\tFendQ\n")
  return label
end

local add_node

local function add_split(test, faces, add_behind, front)
  local label = ".bsp" .. #groups + 1
  if front == model.none then
    table.insert(tree, ("\tBSPNULL\t%d,%s\n"):format(test, add_group(faces)))
    return add_behind()
  end
  table.insert(tree, ("\tBSP\t%d,%s,%s\n"):format(test, add_group(faces), label))
  add_behind()
  table.insert(tree, label)
  add_node(front)
end

function add_node(number)
  if number == model.none then return table.insert(tree, "\tBSPEND\n") end
  local node = model.bsp_nodes[number + 1]
  local normal, all, along, against = normal_of(node), {}, {}, {}
  for i = 1, node.polygons_here do
    local face = face_of(model.polygons[node.first_polygon + i])
    local agreement = face.normal:dot(normal)
    table.insert(all, face)
    -- A line is seen from both sides.
    if agreement >= 0 then table.insert(along, face) end
    if agreement <= 0 then table.insert(against, face) end
  end
  if node.front == model.none and node.back == model.none then
    return table.insert(tree, "\tBSPE\t" .. add_group(all) .. "\n")
  end
  -- A node draws only when it faces the eye, so faces that look the other way need one of their own.
  add_split(side_test(along, node, normal), along, function()
    if #against == 0 then return add_node(node.back) end
    add_split(side_test(against, node, -normal), against, function() add_node(model.none) end, node.back)
  end, node.front)
end

add_node(0)
if #points > 255 or #tests > 255 then
  error(("a shape holds 255 points and 255 tests, and this needs %d and %d"):format(#points, #tests))
end

local reach = { 0, 0, 0 }
for _, point in ipairs(points) do
  for axis = 1, 3 do reach[axis] = math.max(reach[axis], math.abs(point[axis])) end
end
local size = math.max(table.unpack(reach))
local width = size > 127 and "w" or "b"

ved.write(("%s\tShapeHdr\t%s_P,0,%s_F,0,0,0,0,0,0,%d,%d,%d,%d,id_0_c,0,<%s>\n"):format(
  name, name, name, reach[1], reach[2], reach[3], size, name))
ved.write(name, "_P\n\tPoints", width, "\t", #points, "\n")
for _, point in ipairs(points) do ved.write(("\tp%s\t%d,%d,%d\n"):format(width, point.x, point.y, point.z)) end
ved.write("\tEndPoints\n", name, "_F\n\tVizis\t", #tests, "\n", table.concat(tests))
ved.write("\tBSPInit\t", name, "_EBSP\n", table.concat(tree), table.concat(groups))
ved.write(name, "_EBSP\n\tEndShape\n")
