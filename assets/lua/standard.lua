-- Changes Lua's own libraries, so that a script reaches nothing outside, can always be stopped, and
-- gives the same result on every system. `native` holds the parts that are written in C++.
local native = ...

local error, getmetatable, pcall, rawget, select, type = error, getmetatable, pcall, rawget, select, type
local concat, pack, unpack = table.concat, table.pack, table.unpack
local sub, tointeger = string.sub, math.tointeger

---- Nothing outside

dofile, loadfile, warn, string.dump = nil, nil, nil, nil

-- Compiled chunks can do anything, so only text is loaded.
local load_chunk = load
function load(chunk, name, _, ...)
  if type(chunk) == "function" then
    local pieces = {}
    for piece in chunk do
      if piece == "" then break end
      pieces[#pieces + 1] = piece
    end
    chunk, name = concat(pieces), name or "=(load)"
  end
  return load_chunk(native.with_portable_powers(chunk), name or chunk, "t", ...)
end

---- No addresses

local names, name_count = setmetatable({}, { __mode = "k" }), 0
local has_address = { table = true, ["function"] = true, thread = true, userdata = true }

local plain_text = tostring
local function to_text(value)
  local kind = type(value)
  if not has_address[kind] then return value ~= value and "nan" or plain_text(value) end
  if native.has_own_text(value) then return plain_text(value) end
  if not names[value] then
    name_count = name_count + 1
    names[value] = kind .. ": " .. name_count
  end
  return names[value]
end
tostring = to_text

function print(...)
  local words = pack(...)
  for i = 1, words.n do words[i] = to_text(words[i]) end
  native.print(concat(words, "\t"))
end

local search, plain_format = native.search, string.format
function string.format(form, ...)
  if search(form, "p", 1, true) then
    local at, letter = 0
    repeat
      at, letter = select(2, search(form, "%%[-%d.]*(.)", at + 1))
      if letter == "p" then error("%p is not available, because addresses differ from run to run", 2) end
    until not at
  end
  local values = { ... }
  for i = 1, select("#", ...) do
    if has_address[type(values[i])] then values[i] = to_text(values[i]) end
  end
  return plain_format(form, unpack(values, 1, select("#", ...)))
end

-- How much memory is in use differs between systems.
local collect = collectgarbage
function collectgarbage(option)
  if option == nil or option == "collect" then collect() end
  return 0
end

-- Some builds of Lua keep these from Lua 5.2.
for _, name in ipairs { "cosh", "sinh", "tanh", "pow", "log10", "frexp", "ldexp", "atan2" } do
  math[name] = nil
end

---- One order of keys

local first_key, sorted_keys = native.first_key, native.sorted_keys

function pairs(items)
  local meta = getmetatable(items)
  local own = type(meta) == "table" and rawget(meta, "__pairs")
  if own then return own(items) end
  if type(items) ~= "table" then
    error("bad argument #1 to 'pairs' (table expected, got " .. type(items) .. ")", 2)
  end
  local keys, at = sorted_keys(items), 0
  return function()
    repeat
      at = at + 1
      local key = keys[at]
      local value = rawget(items, key)
      if value ~= nil then return key, value end
    until key == nil
  end, items, nil
end

-- For each table that `next` is going through: its keys in order, and the place of each.
local walks = setmetatable({}, { __mode = "k" })

function next(items, key)
  if key == nil then
    key = first_key(items)
    if walks[items] then walks[items].is_stale = true end
  else
    local walk = walks[items]
    if not walk or walk.is_stale or not walk.places[key] then
      -- The walk may have cleared its key by now.
      walk = { keys = sorted_keys(items, key), places = {} }
      for place = 1, #walk.keys do walk.places[walk.keys[place]] = place end
      walks[items] = walk
    end
    local at = walk.places[key]
    repeat
      at = at + 1
      key = walk.keys[at]
    until key == nil or rawget(items, key) ~= nil
  end
  if key == nil then return nil end
  return key, rawget(items, key)
end

-- Lua's quicksort takes pivots from the clock. This merge sort keeps equal items in their order.
local function is_less(a, b) return a < b end

function table.sort(list, comes_before)
  comes_before = comes_before or is_less
  local count, width, from, to = #list, 1, {}, {}
  for i = 1, count do from[i] = list[i] end
  while width < count do
    for first = 1, count, 2 * width do
      local middle, last = first + width, first + 2 * width - 1
      local left, right = first, middle
      for i = first, last < count and last or count do
        if right <= last and right <= count and (left == middle or comes_before(from[right], from[left])) then
          to[i], right = from[right], right + 1
        else
          to[i], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  for i = 1, count do list[i] = from[i] end
end

---- No loop that cannot be stopped

-- Lua looks for no cancel in a finalizer, in the handler of an error that came from a cancel, or
-- while it closes a coroutine that a cancel has ended. So these do not come about.
local set_metatable = setmetatable
function setmetatable(value, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("__gc is not available", 2) end
  return set_metatable(value, meta)
end

local function handled(handler, succeeded, ...)
  if succeeded then return true, ... end
  return false, (select(2, pcall(handler, (...))))
end

function xpcall(action, handler, ...) return handled(handler, pcall(action, ...)) end

local function passed_on(succeeded, ...)
  if not succeeded then error((...), 0) end
  return ...
end

for _, name in ipairs { "create", "wrap" } do
  local make = coroutine[name]
  coroutine[name] = function(body)
    if type(body) ~= "function" then return make(body) end
    return make(function(...) return passed_on(pcall(body, ...)) end)
  end
end

-- These count in C, where there are no instructions to stop at.
local longest_list = 1 << 26
local function require_length(length)
  if length > longest_list then error("that is more than a table can hold", 3) end
end

local insert, move, remove, repeated = table.insert, table.move, table.remove, string.rep

function table.insert(list, ...)
  require_length(#list)
  insert(list, ...)
end

function table.remove(list, ...)
  require_length(#list)
  return remove(list, ...)
end

function table.move(list, first, last, ...)
  require_length(0.0 + last - first)
  return move(list, first, last, ...)
end

function string.rep(text, count, between)
  if text == "" and (between or "") == "" then return "" end
  return repeated(text, count, between)
end

-- The functions with patterns, on a search that can be stopped.
local function as_text(value, name)
  if type(value) == "string" then return value end
  if type(value) == "number" then return plain_text(value) end
  error("bad argument #1 to '" .. name .. "' (string expected, got " .. type(value) .. ")", 3)
end

local function start_in(text, start)
  if not start or start == 0 or start < -#text then return 1 end
  return start < 0 and #text + start + 1 or start
end

local function captures(text, first, last, ...)
  if not first then return nil end
  if ... == nil then return sub(text, first, last) end
  return ...
end

-- Gives an iterator over the matches. None is empty and directly after another.
local function matches(text, pattern, start)
  local last_end
  local function step(first, last, ...)
    if not first then return nil end
    if last == last_end then return step(search(text, pattern, first + 1)) end
    start, last_end = last + 1, last
    return first, last, ...
  end
  return function() return step(search(text, pattern, start)) end
end

function string.find(text, pattern, start, plain)
  text = as_text(text, "find")
  return search(text, pattern, start_in(text, start), plain)
end

function string.match(text, pattern, start)
  text = as_text(text, "match")
  return captures(text, search(text, pattern, start_in(text, start)))
end

function string.gmatch(text, pattern, start)
  text = as_text(text, "gmatch")
  local find_next = matches(text, sub(pattern, 1, 1) == "^" and "%" .. pattern or pattern, start_in(text, start))
  return function() return captures(text, find_next()) end
end

local function expanded(form, whole, ...)
  local pieces, from = {}, 1
  while true do
    local at = search(form, "%", from, true)
    if not at then return concat(pieces) .. sub(form, from) end
    local letter = sub(form, at + 1, at + 1)
    local number = tointeger(tonumber(letter) or -1)
    local piece = letter == "%" and "%" or number == 0 and whole or number > 0 and (pack(...))[number]
    if not piece then error("invalid use of '%" .. letter .. "' in replacement string", 4) end
    pieces[#pieces + 1] = sub(form, from, at - 1) .. piece
    from = at + 2
  end
end

local function replaced(text, replacement, first, last, ...)
  if not first then return nil end
  local whole, kind, result = sub(text, first, last), type(replacement), nil
  if kind == "table" then
    result = replacement[(captures(text, first, last, ...))]
  elseif kind == "function" then
    result = replacement(captures(text, first, last, ...))
  else
    result = expanded(replacement, whole, captures(text, first, last, ...))
  end
  return first, last, result or whole
end

function string.gsub(text, pattern, replacement, most)
  text = as_text(text, "gsub")
  if sub(pattern, 1, 1) == "^" and (not most or most > 1) then most = 1 end
  local pieces, from, count = {}, 1, 0
  local find_next = matches(text, pattern, 1)
  while not most or count < most do
    local first, last, result = replaced(text, replacement, find_next())
    if not first then break end
    count = count + 1
    pieces[count] = sub(text, from, first - 1) .. result
    from = last + 1
  end
  return concat(pieces) .. sub(text, from), count
end
