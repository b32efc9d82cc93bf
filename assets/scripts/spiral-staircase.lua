-- Steps that wind around a column, made with ordinary commands.

local steps = ved.parameter("steps", 16, { min = 2, max = 60 })
local turn = ved.parameter("turn", 24.0, { min = -45, max = 45, help = "Degrees from step to step." })
local rise = ved.parameter("rise", 45.0, { min = 20, max = 100 })
local width = ved.parameter("width", 260.0, { min = 100, max = 600 })
local posts = ved.parameter("posts", true, { help = "Whether each step has a post." })

local document = ved.get.document()
local foot = document.cursor
local column, tread, post_height = 40, 16, 130

-- Puts a box at a distance from the column, and turns it to its step.
local function add_box(step, size, distance, height, color)
  ved.add.cube { size = size, at = foot + { distance, height, 0 }, stand = true, color = color }
  ved.rotate { axis = { 0, 1, 0 }, angle = turn * (step - 1), about = foot }
end

ved.add.cylinder { radius = column, height = steps * rise + post_height, at = foot, stand = true, color = 1 }
for step = 1, steps do
  add_box(step, { width, tread, 90 }, column + width / 2, step * rise - tread, 8)
  if posts then add_box(step, { 10, post_height, 10 }, column + width - 15, step * rise, 1) end
end

-- The script's objects come after those that the document had.
local own = {}
for number = document.object_count, ved.get.document().active do table.insert(own, number) end
ved.select.objects { ids = own }
ved.join()
ved.object.rename { name = "Staircase" }
