---@meta ved
-- What ved gives to scripts and exporters, for completion and checks in editors that use the Lua
-- language server. Keep this file beside your scripts. `ved commands --lua` prints it.

---@alias Point Vector|number[]|{x: number, y: number, z: number}
---@alias Edge integer[] # Two dot numbers.
---@alias Rgb string|integer # "ff8000" or 0xff8000.
---@alias File string # The value of a parameter whose type is "file" or "output".
---@alias WhichObject integer|string # A number from 0, or a name. Without it, the active object.

ved = {}
ved.add = {}
ved.get = {}

---@class ParameterOptions
---@field min? number
---@field max? number # With `min`, it makes the field a slider.
---@field help? string
---@field choices? string[]
---@field type? "integer"|"number"|"flag"|"text"|"point"|"color"|"rgb"|"file"|"output"

---Declares a parameter, and gives the user's value for it, or else the default.
---@generic T
---@param name string
---@param default T
---@param options? ParameterOptions
---@return T
function ved.parameter(name, default, options) end

---The bytes of a file that the user has given.
---@param file File
---@return string
function ved.read(file) end

---Prints values, with the contents of tables.
function ved.show(...) end

---Smooth noise from -1 to 1, with about one hill or hollow to a unit.
---@param x number
---@param y? number
---@param z? number
---@param seed? number
---@return number
function ved.noise(x, y, z, seed) end

---@class Vector
---@field x number
---@field y number
---@field z number
---@field length fun(self: Vector): number
---@field unit fun(self: Vector): Vector
---@field dot fun(self: Vector, other: Point): number
---@field cross fun(self: Vector, other: Point): Vector
---@field lerp fun(self: Vector, other: Point, share: number): Vector
---@field rotated fun(self: Vector, axis: Point, degrees: number): Vector
---@operator add(Point|number): Vector
---@operator sub(Point|number): Vector
---@operator mul(Point|number): Vector
---@operator div(Point|number): Vector
---@operator unm: Vector

---A point or a direction that can be calculated with.
---@param x? number|Point
---@param y? number
---@param z? number
---@return Vector
function ved.vector(x, y, z) end

---@class Mesh
---@field dots Point[]
---@field polygons? integer[][] # Places in `dots`, from 1, counter-clockwise as seen from outside.
---@field colors? integer[] # A place in the palette for each polygon.

---@class NewMesh: Mesh
---@field name? string
---@field color? integer # For all polygons, if there are no `colors`.
---@field at? Point # Where its origin goes, if not at the cursor.
---@field facing? Point
---@field stand? boolean

---Adds dots and polygons as a new object, and selects it.
---@param mesh NewMesh
function ved.add.mesh(mesh) end

---@class Object
---@field number integer
---@field name string
---@field hidden boolean
---@field dot_count integer
---@field polygon_count integer
---@field is_joint boolean
---@field pivot Vector
---@field parent? integer
---@field mirror? "x"|"y"|"z"
---@field min? Vector
---@field max? Vector

---@return {object_count: integer, active: integer?, cursor: Vector, color: integer, clip: string?, time: number?}
function ved.get.document() end

---@return Object[]
function ved.get.objects() end

---@param object? WhichObject
---@return Object
function ved.get.object(object) end

---@param number integer # From 0.
---@param object? WhichObject
---@return Vector
function ved.get.dot(number, object) end

---@param number integer # From 0.
---@param object? WhichObject
---@return {dots: integer[], color: integer, hidden: boolean, normal: Vector, center: Vector}
function ved.get.polygon(number, object) end

---One object as it is stored: at rest, and without the image of a live mirror.
---@param object? WhichObject
---@return Mesh
function ved.get.mesh(object) end

---All objects as they are seen, in the clip in use or in this one.
---@param clip? string
---@param time? number
---@return Mesh
function ved.get.whole_mesh(clip, time) end

---@param clip? string
---@param time? number
---@return {area: number, volume: number, closed: boolean, min: Vector?, max: Vector?}
function ved.get.measures(clip, time) end

---Each place in the palette, from 0, with its color as "rrggbb".
---@return table<integer, string>
function ved.get.palette() end

---The color's place in the palette, to which it is added if need be.
---@param rgb Rgb
---@return integer
function ved.get.color_index(rgb) end

---An item for each object in which something is selected. The list also has the field `mode`.
---@return {object: integer, dots: integer[], edges: Edge[], polygons: integer[]}[]
function ved.get.selection() end

---@return {name: string, seconds: number, loops: boolean}[]
function ved.get.clips() end

---An object's own motion, and the place `at` which its pivot ends up.
---@param object? WhichObject
---@param clip? string
---@param time? number
---@return {move: Vector, turn: Vector, scale: Vector, at: Vector}
function ved.get.pose(object, clip, time) end

---In an exporter: the fields that a template has, made with these export settings.
---@param settings? table<string, string|number>
---@return table
function ved.model(settings) end

---In an exporter: adds text or bytes to the result.
---@param ... string|number
function ved.write(...) end
