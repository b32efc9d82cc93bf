-- Prints the results of the functions that ved replaces. Lua's own program must print the same.

local state = 1
local function pick(list)
  state = (state * 1103515245 + 12345) % 2147483648
  return list[state // 65536 % #list + 1]
end

local function joined(list, count)
  local text = ""
  for _ = 1, count do text = text .. pick(list) end
  return text
end

local letters = { "a", "a", "b", "B", "1", " ", "(", ")", ".", "-", "]", "^", "%", "\0", "\200" }
local steps = { "a", "b", ".", "%a", "%A", "%d", "%s", "%p", "%w", "%u", "%l", "%x", "%c", "%g", "%.", "%%",
  "[ab]", "[^a]", "[a-c1]", "[]a]", "[a-]", "[%d%s]", "[^%]]", "\200" }
local others = { "()", "(.)", "(a*)", "(%w-)", "((.)b?)", "%b()", "%baa", "%f[%w]", "%f[%W]", "(.)%1" }

for _ = 1, 1500 do
  local pattern = pick { "", "", "", "^" }
  for _ = 1, pick { 0, 1, 1, 2, 2, 3 } do
    local other = pick(others)
    if other:sub(-2) == "%1" and pattern:find("(", 1, true) then other = "" end
    pattern = pattern .. pick { other, pick(steps), pick(steps) .. pick { "*", "+", "-", "?" } }
  end
  pattern = pattern .. pick { "", "", "", "$" }
  local text, start = joined(letters, pick { 0, 1, 4, 9, 14 }), pick { 1, 1, 0, 2, -3, 5, -99, 99 }
  print(("%q %q %d"):format(text, pattern, start), text:find(pattern, start))
  print(text:find(pick(letters), start, true), text:match(pattern, start))
  for first, second in text:gmatch(pattern, start) do print(first, second) end
  print(text:gsub(pattern, pick { "", "<%0>", "%1%%", 7, { a = "A", b = false }, string.upper }, pick { 99, 1, 0 }))
end
for _, pattern in ipairs { "%", "[a", "(a", "a)*", "%b(", "%fa", "%1", "%0" } do print((pcall(string.match, "a", pattern))) end
print((pcall(string.gsub, "a", "a", "%2")), (pcall(string.gsub, "a", "a", "%")))

local function show(...)
  for _, number in ipairs { ... } do print(number ~= number and "nan" or ("%.12g"):format(number)) end
end
local numbers = { -3, -2.5, -1, -0.5, 0, 0.25, 1, 2, 3, 10, 100.5, math.huge }
for _, a in ipairs(numbers) do
  show(math.sin(a), math.cos(a), math.tan(a), math.asin(a), math.acos(a), math.atan(a), math.exp(a), math.log(a))
  for _, b in ipairs(numbers) do show(a ^ b, math.atan(a, b), math.log(a, b)) end
end
show(-2 ^ 2, 2 ^ -1, 2 ^ 3 ^ 2, 2 ^ -1 ^ 2, 2 * 3 ^ 2 + 1, "2" ^ 3, 2^.5, load "return 3 ^ 3" ())
print(math.log(math.exp(1)) == 1, math.log(8, 2), math.log(1000, 10), 10 ^ 15, 2 ^ 53, 9 ^ 0.5)
print("^", '\'^', [==[]]^]==] --[[ ^ ' ]], 3 ^ 2) -- ' ^

print(xpcall(error, function(message) return message .. "!" end, "a"))
print(xpcall(math.max, print, 1, 2))
local counting = coroutine.wrap(function(a) return coroutine.yield(a + 1) * 2, nil end)
print(counting(1), counting(5))
print(coroutine.resume(coroutine.create(error), "b", 0))
for key, value in pairs(setmetatable({}, { __pairs = function() return ipairs { "own" } end })) do print(key, value) end
local list = { 3, 1, 2 }
table.insert(list, 1, 9)
table.sort(list)
print(table.remove(list), table.remove(list, 1), table.concat(table.move(list, 1, 2, 2), ","), ("ab"):rep(2, "-"))
