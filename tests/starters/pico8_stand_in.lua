-- Runs a cart with PICO-8's 16.16 numbers and the few calls that the starter makes, as its manual
-- describes them. Prints the screen's 128x128 color numbers as bytes.
-- Usage: lua5.4 pico8_stand_in.lua FOLDER UPDATES BUTTONS [CODE]
-- With "cycles" for BUTTONS, it prints what each of so many frames costs instead.
local folder, updates, buttons, extra_code = arg[1], tonumber(arg[2]), tonumber(arg[3]), arg[4]

local function raw(number) return math.floor(number * 65536) end
local function wrapped(bits) return ((bits + 0x80000000) % 0x100000000 - 0x80000000) / 65536 end
local function nearest(number) return wrapped(math.floor(number * 65536 + 0.5)) end

local operations = {
  __add = function(a, b) return wrapped(raw(a) + raw(b)) end,
  __sub = function(a, b) return wrapped(raw(a) - raw(b)) end,
  __mul = function(a, b) return wrapped(raw(a) * raw(b) // 65536) end,
  __div = function(a, b)
    local size = b == 0 and math.huge or math.abs(raw(a)) * 65536 // math.abs(raw(b))
    return math.min(size, 0x7fffffff) / 65536 * ((a < 0) == (b < 0) and 1 or -1)
  end,
}

-- Lua cannot redefine arithmetic on numbers. So a*b is rewritten as a*FIX*b, which keeps the
-- precedence: the first product holds on to a, and the second does the work.
local holding, held = {}, {}
for name, operation in pairs(operations) do
  holding[name] = function(a) return setmetatable({a}, held) end
  held[name] = function(box, b) return operation(box[1], b) end
end

local starts_value = {}
for word in ("and do else elseif if in not or return then until while"):gmatch("%S+") do
  starts_value[word] = true
end

local function with_fixed_point(code)
  local words, at, after_value = {}, 1, false
  while at <= #code do
    local blank = code:match("^%-%-[^\n]*", at) or code:match("^%s+", at)
    local word = blank or code:match('^"[^"\n]*"', at) or code:match("^[%w_.]+", at) or
                 code:sub(at, at)
    at = at + #word
    if word:match("^%d") then
      word = ("(%a)"):format(nearest(tonumber(word)))
    elseif after_value and word:match("^[-+*/]$") then
      word = word .. " FIX " .. word
    end
    if not blank then after_value = word:match('[%w_)%]"]$') and not starts_value[word] end
    words[#words + 1] = word
  end
  return table.concat(words)
end

local screen, pattern = {}, 0

local function plot(x, y, colors)
  if x < 0 or x > 127 or y < 0 or y > 127 then return end
  local second = pattern >> (15 - y % 4 * 4 - x % 4) & 1
  screen[y * 128 + x + 1] = math.floor(colors) >> 4 * second & 15
end

local api = {
  FIX = setmetatable({}, holding),
  flr = math.floor, ceil = math.ceil, min = math.min, max = math.max, add = table.insert,
  mid = function(a, b, c) return math.max(math.min(a, b), math.min(math.max(a, b), c)) end,
  sin = function(turns) return nearest(-math.sin(turns * 2 * math.pi)) end,
  cos = function(turns) return nearest(math.cos(turns * 2 * math.pi)) end,
  btn = function(button) return buttons >> button & 1 == 1 end,
  abs = math.abs,
  sqrt = function(a) return raw(math.sqrt(a)) / 65536 end,
  cls = function(color) for i = 1, 128 * 128 do screen[i] = math.floor(color or 0) end end,
  fillp = function(bits) pattern = math.floor(bits) & 0xffff end,
}

function api.all(list)
  local i = 0
  return function()
    i = i + 1
    return list[i]
  end
end

function api.split(text, separator, to_numbers)
  separator = separator or ","
  local list = {}
  for item in (text .. separator):gmatch("(.-)" .. separator) do
    list[#list + 1] = to_numbers ~= false and tonumber(item) and nearest(tonumber(item)) or item
  end
  return list
end

function api.rectfill(left, top, right, bottom, colors)
  for y = math.floor(math.min(top, bottom)), math.max(top, bottom) do
    for x = math.floor(math.min(left, right)), math.max(left, right) do plot(x, y, colors) end
  end
end

function api.line(x0, y0, x1, y1, colors)
  local steps = math.ceil(math.max(math.abs(x1 - x0), math.abs(y1 - y0), 1))
  for i = 0, steps do
    plot(math.floor(x0 + (x1 - x0) * i / steps), math.floor(y0 + (y1 - y0) * i / steps), colors)
  end
end

local function text_of(name) return assert(io.open(folder .. "/" .. name)):read("a") end

local code = text_of("starter.p8"):match("^pico%-8 cartridge.-\n__lua__\n(.*)")
code = code:gsub("#include (%S+)", text_of)
assert(#code <= 65535, "a cart holds 65,535 characters")
-- Every word and sign counts here, which is more than PICO-8 counts.
local bare = code:gsub("%-%-[^\n]*", ""):gsub('"[^"\n]*"', "s"):gsub("[%w_]+", "w"):gsub("%s", "")
assert(#bare <= 8192, "a cart holds 8,192 tokens")

-- Every instruction of Lua's machine counts two cycles, though PICO-8 takes only one for the
-- simplest. A call counts four more. Pixels count as if the screen were filled four times, at two
-- cycles for 16 of them.
local function print_cycles()
  local function nothing() end
  api.btn, api.cls, api.line, api.rectfill, api.fillp = nothing, nothing, nothing, nothing, nothing
  assert(load(code .. "\n" .. (extra_code or ""), "cart", "t", api))()
  api._init()
  local costs = {count = 2, call = 4, ["tail call"] = 4}
  for _ = 1, updates do
    local cycles = 4 * 128 * 128 // 8
    debug.sethook(function(event) cycles = cycles + costs[event] end, "c", 1)
    api._update()
    api._draw()
    debug.sethook()
    print(cycles)
  end
end

if arg[3] == "cycles" then return print_cycles() end

assert(load(with_fixed_point(code .. "\n" .. (extra_code or "")), "cart", "t", api))()
api._init()
for _ = 1, updates do api._update() end
api._draw()
for i = 1, 128 * 128 do io.write(string.char(screen[i])) end
