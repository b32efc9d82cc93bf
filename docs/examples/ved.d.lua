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
---@field source? integer # What an instance shows.
---@field fov? number # Of a camera.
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

---@class ved.cursor.Values
---@field at Point # Its new place. Required.

---Moves the 3D cursor, where new dots and shapes appear.
---@class ved.cursor
---@overload fun(values: ved.cursor.Values)
ved.cursor = {}

---@class ved.importance.Values
---@field level? "normal"|"low"|"high" # How much of a budget they deserve. Default: `"high"`.

---Marks the selected faces, or else all, as more or less important, for when the model is decimated or fitted.
---@class ved.importance
---@overload fun(values?: ved.importance.Values)
ved.importance = {}

---Adds a copy of each selected object that follows all later edits of it and of its children, and selects the copies.
---@class ved.instance
---@overload fun()
ved.instance = {}

---@class ved.mirror.Values
---@field axis? "x"|"y"|"z" # The coordinate that changes sign. Default: `"x"`.
---@field live? boolean # Whether the image follows later edits. Default: `false`.
---@field at? number # Where the plane is on that axis. Default: `0`.
---@field keep? "positive"|"negative"|"larger" # The half that stays, of an object on both sides of the plane. Default: `"larger"`.

---Makes the objects with a selection, or else the active one, symmetric: adds the mirror image, joined at the plane.
---@class ved.mirror
---@overload fun(values?: ved.mirror.Values)
ved.mirror = {}

---Binds the selected objects, or else all that are shown, to the document's joints. This replaces the weights that they had.
---@class ved.skin
---@overload fun()
ved.skin = {}

---@class ved.color.Values
---@field index? integer # A place in the palette, if not the color in use.
---@field rgb? Rgb # A color instead. The palette gains it if need be.

---Colors the selected polygons, and makes that the color in use for new ones.
---@class ved.color
---@overload fun(values?: ved.color.Values)
ved.color = {}

---@class ved.paint.Values
---@field ids integer[] # Their numbers. Required.
---@field index integer # A place in the palette, from 0. Required.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Colors polygons by number, and leaves the selection alone.
---@class ved.paint
---@overload fun(values: ved.paint.Values)
ved.paint = {}

ved.select = {}

ved.dot = {}

ved.polygon = {}

ved.draw = {}

ved.object = {}

ved.kit = {}

ved.rig = {}

ved.joint = {}

ved.clip = {}

ved.key = {}

ved.fade = {}

ved.camera = {}

ved.pose = {}

ved.palette = {}

ved.reference = {}

ved.draw_order = {}

ved.export = {}

---Takes back the last change to the document.
function ved.undo() end

---Makes the change that was last undone again.
function ved.redo() end

---Runs the last command that changed the document again, on the present selection. In the window, a duplicate and the moves that placed it are repeated together.
function ved.repeat_() end

---@class ved.copy.Values
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Copies the selected objects, or the selected dots with the polygons that lie wholly among them.
---@param values? ved.copy.Values
function ved.copy(values) end

---@class ved.paste.Values
---@field model? string # The text of a .ved file, to paste instead. The window puts what was copied in another document here.

---Adds what was copied, in the same place, and selects it. Dots and polygons go into the active object.
---@param values? ved.paste.Values
function ved.paste(values) end

---@class ved.duplicate.Values
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Adds a copy of the selection in the same place, and selects it.
---@param values? ved.duplicate.Values
function ved.duplicate(values) end

---@class ved.erase.Values
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Erases the selection. A dot is taken out of its polygons. An edge takes its polygons along, and a polygon the dots that only it used.
---@param values? ved.erase.Values
function ved.erase(values) end

---Selects all that is shown, in the present mode.
function ved.select.all() end

---Clears the selection.
function ved.select.none() end

---Selects all that is not selected.
function ved.select.invert() end

---Adds the selection's neighbors.
function ved.select.grow() end

---Drops what touches anything unselected.
function ved.select.shrink() end

---Adds all that is linked to the selection.
function ved.select.connected() end

---Follows the selected edges straight on, or around the hole or cap that they border.
function ved.select.loop() end

---Adds the edges opposite the selected ones, from quad to quad.
function ved.select.ring() end

---@class ved.select.color.Values
---@field index? integer # A palette index to look for instead.

---Selects the polygons that have a selected polygon's color, or else the color in use.
---@param values? ved.select.color.Values
function ved.select.color(values) end

---@class ved.select.coplanar.Values
---@field angle? number # How far they may tilt, in degrees. Default: `1`.

---Spreads the selection over neighbors in the same plane.
---@param values? ved.select.coplanar.Values
function ved.select.coplanar(values) end

---@class ved.select.facing.Values
---@field direction? Point # The way that they face. The window starts with that of the selected face. Default: `{0, 1, 0}`.
---@field angle? number # How far they may tilt, in degrees. Default: `10`.

---Selects the polygons that face a direction, in the objects that have a selection, or else in all.
---@param values? ved.select.facing.Values
function ved.select.facing(values) end

---Selects the edges that have only one face: the rims of holes.
function ved.select.border() end

---@class ved.select.dots.Values
---@field ids integer[] # Their numbers. Required.
---@field object? integer # The object's number, if not the active one. It becomes active.
---@field how? "replace"|"add"|"remove"|"toggle" # How they combine with the selection. Default: `"replace"`.

---Selects dots by number.
---@param values ved.select.dots.Values
function ved.select.dots(values) end

---@class ved.select.edges.Values
---@field ids Edge[] # Each edge's two dots. Required.
---@field object? integer # The object's number, if not the active one. It becomes active.
---@field how? "replace"|"add"|"remove"|"toggle" # How they combine with the selection. Default: `"replace"`.

---Selects edges by their dots.
---@param values ved.select.edges.Values
function ved.select.edges(values) end

---@class ved.select.polygons.Values
---@field ids integer[] # Their numbers. Required.
---@field object? integer # The object's number, if not the active one. It becomes active.
---@field how? "replace"|"add"|"remove"|"toggle" # How they combine with the selection. Default: `"replace"`.

---Selects polygons by number. A piece of a painted face brings the others.
---@param values ved.select.polygons.Values
function ved.select.polygons(values) end

---@class ved.select.objects.Values
---@field ids integer[] # Their numbers. Required.
---@field how? "replace"|"add"|"remove"|"toggle" # How they combine with the selection. Default: `"replace"`.

---Selects objects by number. The last one becomes active.
---@param values ved.select.objects.Values
function ved.select.objects(values) end

---@class ved.select.mode.Values
---@field to "dots"|"edges"|"polygons"|"objects" # The kind. Required.

---Turns the selection into another kind of element.
---@param values ved.select.mode.Values
function ved.select.mode(values) end

---@class ved.add.cube.Values
---@field size? number|Point # The width, or the sizes along x, y and z. Default: `400`.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds a cube or a box as a new object.
---@param values? ved.add.cube.Values
function ved.add.cube(values) end

---@class ved.add.pyramid.Values
---@field size? number # The width. Default: `400`.
---@field height? number # The height. Default: `400`.
---@field axis? "x"|"y"|"z" # The axis that it stands along. Default: `"y"`.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds a pyramid on a square base as a new object.
---@param values? ved.add.pyramid.Values
function ved.add.pyramid(values) end

---@class ved.add.diamond.Values
---@field size? number # The width. Default: `560`.
---@field axis? "x"|"y"|"z" # The axis that it stands along. Default: `"y"`.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds a cut gem as a new object.
---@param values? ved.add.diamond.Values
function ved.add.diamond(values) end

---@class ved.add.plane.Values
---@field size? number # The width. Default: `400`.
---@field segments? integer # Quads along each side. Default: `1`.
---@field axis? "x"|"y"|"z" # The axis that it stands along. Default: `"y"`.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds a square grid as a new object.
---@param values? ved.add.plane.Values
function ved.add.plane(values) end

---@class ved.add.cylinder.Values
---@field radius? number # The radius. Default: `200`.
---@field height? number # The height. Default: `400`.
---@field segments? integer # Sides around the axis. Default: `12`.
---@field axis? "x"|"y"|"z" # The axis that it stands along. Default: `"y"`.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds a closed cylinder as a new object.
---@param values? ved.add.cylinder.Values
function ved.add.cylinder(values) end

---@class ved.add.cone.Values
---@field radius? number # The radius. Default: `200`.
---@field height? number # The height. Default: `400`.
---@field segments? integer # Sides around the axis. Default: `12`.
---@field axis? "x"|"y"|"z" # The axis that it stands along. Default: `"y"`.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds a closed cone as a new object.
---@param values? ved.add.cone.Values
function ved.add.cone(values) end

---@class ved.add.sphere.Values
---@field radius? number # The radius. Default: `260`.
---@field segments? integer # Sides around the axis. Default: `12`.
---@field rings? integer # Bands from pole to pole. Default: `8`.
---@field axis? "x"|"y"|"z" # The axis that it stands along. Default: `"y"`.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds a globe of quads as a new object.
---@param values? ved.add.sphere.Values
function ved.add.sphere(values) end

---@class ved.add.icosphere.Values
---@field radius? number # The radius. Default: `260`.
---@field subdivisions? integer # How often to split an icosahedron's triangles in four. Default: `1`.
---@field axis? "x"|"y"|"z" # The axis that it stands along. Default: `"y"`.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds a ball of triangles as a new object.
---@param values? ved.add.icosphere.Values
function ved.add.icosphere(values) end

---@class ved.add.torus.Values
---@field major? number # From the center to the middle of the tube. Default: `280`.
---@field minor? number # The tube's radius. Default: `120`.
---@field segments? integer # Sides around the hole. Default: `16`.
---@field rings? integer # Sides around the tube. Default: `8`.
---@field axis? "x"|"y"|"z" # The axis that it stands along. Default: `"z"`.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds a ring as a new object.
---@param values? ved.add.torus.Values
function ved.add.torus(values) end

---@class ved.add.text.Values
---@field text? string # The letters. In quotes, \n starts a new line. Default: `"Text"`.
---@field height? number # The height of a capital letter. Default: `400`.
---@field depth? number # From front to back. 0 is flat. Default: `100`.
---@field bevel? number # How much to cut from the front and back rims. Default: `0`.
---@field detail? integer # Sides for a quarter of a circle of that height. Default: `3`.
---@field spacing? number # Added between letters. Default: `0`.
---@field align? "left"|"center"|"right" # How several lines line up. Default: `"center"`.
---@field font? File # A TrueType or OpenType file, if not Inter Bold.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field side_color? integer # A place in the palette, for the walls and the bevels.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds solid letters as a new object that faces +z.
---@param values? ved.add.text.Values
function ved.add.text(values) end

---@class ved.add.svg.Values
---@field file File # The SVG file. Required.
---@field height? number # The height of what is drawn. Default: `400`.
---@field depth? number # From front to back. 0 is flat. Default: `100`.
---@field bevel? number # How much to cut from the front and back rims. Default: `0`.
---@field detail? integer # Sides for a quarter of a circle of that height. Default: `6`.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field side_color? integer # A place in the palette, for the walls and the bevels.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds the fills and strokes of a drawing, in their colors, as a new object that faces +z.
---@param values ved.add.svg.Values
function ved.add.svg(values) end

---@class ved.add.pixels.Values
---@field file File # A PNG, JPEG, BMP, TGA or GIF file. Required.
---@field height? number # The height of what is opaque. Default: `400`.
---@field depth? number # From front to back, if not as much as one pixel is wide.
---@field color? integer # A place in the palette. It becomes the color in use.
---@field at? Point # Where it goes, if not at the cursor.
---@field facing? Point # Turns it to point out of a surface that faces this way.
---@field stand? boolean # Whether it rests on that place, instead of being centered on it. Default: `false`.

---Adds the opaque pixels of a picture, in their colors, as a new solid that faces +z.
---@param values ved.add.pixels.Values
function ved.add.pixels(values) end

---@class ved.dot.add.Values
---@field at? Point # Where to put it instead.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Adds a dot to the active object, at the cursor. With one dot selected, adds it on top of that one and selects it.
---@param values? ved.dot.add.Values
function ved.dot.add(values) end

---@class ved.dot.set.Values
---@field id integer # The dot's number. Required.
---@field at Point # Its new place. Required.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Puts a dot at exact coordinates.
---@param values ved.dot.set.Values
function ved.dot.set(values) end

---Selects the dot after the current one, which is the selected dot or else the last one made.
function ved.dot.next() end

---Selects the dot before the current one.
function ved.dot.previous() end

---Erases the current dot, and any polygon left with under three corners. The dot before it becomes current. With more than dots selected, its key extrudes.
function ved.dot.erase() end

---Empties every object.
function ved.dot.erase_all() end

---@class ved.polygon.add.Values
---@field dots integer[] # Its corners, counter-clockwise as seen from its visible side. Required.
---@field color? integer # Its palette index, if not the color in use.
---@field select? boolean # Whether to select it, if it is a face. Default: `true`.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Joins dots into a polygon. Two dots make a line, and one a point.
---@param values ved.polygon.add.Values
function ved.polygon.add(values) end

---Selects the polygon after the current one, which is the selected polygon or else the last one made.
function ved.polygon.next() end

---Selects the polygon before the current one.
function ved.polygon.previous() end

---Erases the current polygon and keeps its dots. The polygon before it becomes current.
function ved.polygon.erase() end

---Moves the 3D cursor to the middle of the selection.
function ved.cursor.to_selection() end

---@class ved.draw.polygon.Values
---@field points Point[] # Its corners, counter-clockwise as seen from its visible side. Required.
---@field color? integer # Its palette index, if not the color in use.
---@field select? boolean # Whether to select it. Default: `true`.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Splits the faces that an outline lies on, or else adds it to the active object.
---@param values ved.draw.polygon.Values
function ved.draw.polygon(values) end

---@class ved.draw.lines.Values
---@field points Point[] # The path. Required.
---@field color? integer # Its palette index, if not the color in use.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Adds a path of lines to the active object, to sweep or to turn on the lathe.
---@param values ved.draw.lines.Values
function ved.draw.lines(values) end

---@class ved.draw.rectangle.Values
---@field width? number # Its level side. Less than 0 goes left. Default: `200`.
---@field height? number # Its other side. Less than 0 goes down. Default: `200`.
---@field at? Point # Its first corner, if not the cursor.
---@field normal? Point # The way that it faces. Default: `{0, 0, 1}`.

---Splits the faces that a rectangle lies on, or else adds it as a new object.
---@param values? ved.draw.rectangle.Values
function ved.draw.rectangle(values) end

---@class ved.draw.circle.Values
---@field radius? number # From its center to each corner. Default: `100`.
---@field segments? integer # How many sides it has. Default: `12`.
---@field at? Point # Its center, if not the cursor.
---@field normal? Point # The way that it faces. Default: `{0, 0, 1}`.

---Splits the faces that a circle lies on, or else adds it as a new object.
---@param values? ved.draw.circle.Values
function ved.draw.circle(values) end

---@class ved.extrude.Values
---@field distance? number # How far. Less than 0 pushes in. Default: `100`.
---@field each? boolean # Whether to treat each face on its own. Default: `false`.
---@field direction? Point # A way to go, other than outward.

---Pulls the selected faces out, and walls in the gap. Edges grow quads, and dots grow lines.
---@param values? ved.extrude.Values
function ved.extrude(values) end

---@class ved.inset.Values
---@field amount? number # The border's width. Default: `20`.
---@field each? boolean # Whether to treat each face on its own. Default: `false`.

---Shrinks the selected faces within a border of even width.
---@param values? ved.inset.Values
function ved.inset(values) end

---Joins two faces or patches with a tube, or two rims of open edges with a band.
function ved.bridge() end

---Closes the holes and loops of lines that touch the selection, or else all.
function ved.fill_holes() end

---@class ved.lathe.Values
---@field axis? "x"|"y"|"z" # The axis to turn about. Default: `"y"`.
---@field segments? integer # Steps in the turn. Default: `12`.
---@field angle? number # How far to turn, in degrees. Less than 0 turns the other way. Default: `360`.
---@field center? Point # A point that the axis passes through. Default: `{0, 0, 0}`.
---@field caps? boolean # Whether to close the ends. Default: `true`.

---Turns an outline about an axis into a solid. The outline is the selection or else the active object: lines, edges, a polygon, or loose dots in the order of their numbers.
---@param values? ved.lathe.Values
function ved.lathe(values) end

---Turns the selected polygons to face the other way.
function ved.flip() end

---@class ved.bevel.Values
---@field amount? number # From the edge, along each face. Default: `20`.
---@field segments? integer # More than one round the edge. Default: `1`.
---@field corners? boolean # Whether to cut off the selection's dots instead. Default: `false`.

---Replaces the selected edges with strips, flat or rounded. Dots without an edge between them are cut off.
---@param values? ved.bevel.Values
function ved.bevel(values) end

---@class ved.solidify.Values
---@field thickness? number # The wall's thickness. Default: `20`.

---Grows an even wall behind the selected faces.
---@param values? ved.solidify.Values
function ved.solidify(values) end

---@class ved.sweep.Values
---@field radius? number # From the line to the corners of a round section. Default: `20`.
---@field segments? integer # Sides of a round section. Default: `8`.
---@field profile? integer # The number of a flat object, whose outline is the section instead.
---@field turn? number # Turns the section about the line, in degrees. Default: `0`.

---Replaces the selected lines, or else those of the active object, with a closed tube.
---@param values? ved.sweep.Values
function ved.sweep(values) end

---@class ved.array.Values
---@field count? integer # How many, with the original. Default: `3`.
---@field by? Point # From each copy to the next. Without it, a row goes along x. A ring takes only the part along its axis, and becomes a spiral.
---@field axis? "x"|"y"|"z"|"none" # The axis of a ring. Default: `"none"`.
---@field angle? number # From each copy to the next, in degrees. 360 spreads them evenly around the ring. Default: `360`.
---@field center? Point # A point that the axis passes through. Default: `{0, 0, 0}`.
---@field instances? boolean # Whether the copies are instances of whole objects. Those of an instance always are. Default: `false`.

---Repeats the selection in a row or a ring, within its object or as instances.
---@param values? ved.array.Values
function ved.array(values) end

---@class ved.bend.Values
---@field angle? number # How far the high end turns, in degrees. Default: `45`.
---@field axis? "x"|"y"|"z"|"auto" # The axis that it runs along. Auto is the longest. Default: `"auto"`.
---@field toward? "x"|"y"|"z"|"auto" # The way that it leans. Auto is y, or x if along y. Default: `"auto"`.

---Curls the selection into an arc. Its low end stays in place.
---@param values? ved.bend.Values
function ved.bend(values) end

---@class ved.twist.Values
---@field angle? number # How far the high end turns, in degrees. Default: `45`.
---@field axis? "x"|"y"|"z"|"auto" # The axis that it runs along. Auto is the longest. Default: `"auto"`.

---Turns the selection about its middle line, more and more toward its high end.
---@param values? ved.twist.Values
function ved.twist(values) end

---@class ved.taper.Values
---@field factor? number # What the high end is scaled by. Default: `0.5`.
---@field axis? "x"|"y"|"z"|"auto" # The axis that it runs along. Auto is the longest. Default: `"auto"`.

---Narrows or widens the selection toward its high end.
---@param values? ved.taper.Values
function ved.taper(values) end

---@class ved.jitter.Values
---@field amount? number # The farthest that a dot goes. Default: `20`.
---@field seed? integer # The same seed gives the same result. Default: `1`.
---@field axis? "x"|"y"|"z"|"any" # The axis that dots move along. Default: `"any"`.

---Moves the selected dots at random, for rocks and hills.
---@param values? ved.jitter.Values
function ved.jitter(values) end

---@class ved.loop_cut.Values
---@field cuts? integer # How many, evenly spaced. Default: `1`.
---@field slide? number # Moves them toward either end of the edge. Default: `0`.

---Cuts across the ring of quads that each selected edge belongs to.
---@param values? ved.loop_cut.Values
function ved.loop_cut(values) end

---Splits faces between the selected dots, or between the middles of the selected edges.
function ved.connect() end

---@class ved.cut.Values
---@field point? Point # A point on the plane, if not the middle of the selection.
---@field normal? Point # The way that the plane faces. Default: `{1, 0, 0}`.

---Splits the selected polygons, or else whole objects, along a plane. Both sides stay.
---@param values? ved.cut.Values
function ved.cut(values) end

---@class ved.subdivide.Values
---@field smooth? boolean # Whether to round the shape off too. Default: `false`.
---@field levels? integer # How many times. Default: `1`.

---Splits the selected polygons, or else all, into smaller ones. An edge alone gets a dot in its middle.
---@param values? ved.subdivide.Values
function ved.subdivide(values) end

---Takes out the selected edges or dots, or the edges among the selected faces, and leaves one face for those around them.
function ved.dissolve() end

---Merges the selected dots into one, in their middle.
function ved.collapse() end

---Gives the selected faces a back, as a reversed copy.
function ved.two_sided() end

---@class ved.weld.Values
---@field distance? number # How close they must be. Default: `0.0001`.

---Merges close dots within each object: the selected ones, or else all.
---@param values? ved.weld.Values
function ved.weld(values) end

---Flips faces to agree with their neighbors, and closed shells to face outward: the selected ones, or else all.
function ved.orient() end

---Starts faces at a corner where the first three give the right normal: the selected ones, or else all.
function ved.first_corners() end

---Splits the selected faces, or else all, into triangles.
function ved.triangulate() end

---Merges neighbors of one color and plane into convex polygons: the selected ones, or else all.
function ved.merge_polygons() end

---@class ved.decimate.Values
---@field polygons? integer # The most to leave, if not half of them.
---@field convex? boolean # Whether to make convex polygons only. Default: `false`.
---@field effort? "best"|"draft" # A draft is quick and rough. Default: `"best"`.

---Replaces the selected faces, or else all, with fewer that look as much like them as they can.
---@param values? ved.decimate.Values
function ved.decimate(values) end

---@class ved.importance.paint.Values
---@field ids integer[] # Their numbers. Required.
---@field level? "normal"|"low"|"high" # How much of a budget they deserve. Default: `"high"`.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Marks polygons by number, and leaves the selection alone.
---@param values ved.importance.paint.Values
function ved.importance.paint(values) end

---@class ved.fix.Values
---@field kind "self-crossing"|"zero-area"|"repeated-dot"|"duplicate-polygon"|"flipped-neighbor"|"inside-out"|"piercing"|"warped"|"concave"|"duplicate-dot"|"loose-dot"|"non-manifold-edge"|"open-edge" # The kind of finding. Required.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Applies the safe fix for one kind of finding of the check.
---@param values ved.fix.Values
function ved.fix(values) end

---@class ved.move.Values
---@field by Point # How far along each axis. Required.
---@field soft? number # The radius within which other dots follow, less and less.
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Moves the selection.
---@param values ved.move.Values
function ved.move(values) end

---@class ved.rotate.Values
---@field by? Point # Degrees about x, then y, then z. Default: `{0, 0, 0}`.
---@field axis? Point # Any other axis to turn about.
---@field angle? number # Degrees about that axis.
---@field pivot? "center"|"cursor"|"origin"|"each" # What stays put: the middle of the selection, the cursor, the origin, or the middle of each object or patch. In a clip, whole objects keep to their own pivots. Default: `"center"`.
---@field about? Point # A point to use as the pivot instead.
---@field soft? number # The radius within which other dots follow, less and less.
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Turns the selection, counter-clockwise as seen from the tip of the axis.
---@param values? ved.rotate.Values
function ved.rotate(values) end

---@class ved.scale.Values
---@field by number|Point # One factor, or one per axis. Required.
---@field pivot? "center"|"cursor"|"origin"|"each" # What stays put: the middle of the selection, the cursor, the origin, or the middle of each object or patch. In a clip, whole objects keep to their own pivots. Default: `"center"`.
---@field about? Point # A point to use as the pivot instead.
---@field soft? number # The radius within which other dots follow, less and less.
---@field axes? Point # Degrees about x, y and z that turn the axes to scale along.
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Scales the selection, or else the whole model about the origin. A negative factor mirrors, and keeps faces outward.
---@param values ved.scale.Values
function ved.scale(values) end

---@class ved.flatten.Values
---@field axis? "x"|"y"|"z"|"fit" # The axis to press along, or the plane that fits best. Default: `"fit"`.

---Presses the selected dots into one plane.
---@param values? ved.flatten.Values
function ved.flatten(values) end

---@class ved.align.Values
---@field axis? "x"|"y"|"z" # The coordinate to make equal. Default: `"y"`.
---@field to? "min"|"center"|"max"|"cursor" # The end or middle of the selection, or the cursor. Default: `"min"`.
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Lines up the selected dots, or whole objects, on one axis.
---@param values? ved.align.Values
function ved.align(values) end

---@class ved.center.Values
---@field on? "origin"|"cursor"|"ground" # The point. On the ground, it stands on y = 0 above the origin. Default: `"origin"`.
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Moves the middle of the selection, or else of the model, to a point.
---@param values? ved.center.Values
function ved.center(values) end

---@class ved.round.Values
---@field step? number # The grid's spacing. Default: `1`.

---Moves the selected dots, or else all, to the nearest grid point.
---@param values? ved.round.Values
function ved.round(values) end

---@class ved.drop.Values
---@field sink? boolean # Whether to go on until all of its base is down, as a tree's on a slope. Default: `false`.
---@field each? boolean # Whether objects that touch fall apart. Default: `false`.
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Lets the selection fall until it rests on what is below, or else on y = 0. What is stuck in the ground rises.
---@param values? ved.drop.Values
function ved.drop(values) end

---Adds an empty object, which takes the next dots.
function ved.object.add() end

---@class ved.object.rename.Values
---@field name string # The new name. Required.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Gives an object another name.
---@param values ved.object.rename.Values
function ved.object.rename(values) end

---@class ved.object.erase.Values
---@field object? integer # The object's number, if not the active one. It becomes active.
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Erases an object.
---@param values? ved.object.erase.Values
function ved.object.erase(values) end

---@class ved.object.hide.Values
---@field hidden? boolean # Whether to hide it. Default: `true`.
---@field object? integer # The object's number, if not the active one. It becomes active.
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Hides or shows an object. A hidden one is still saved.
---@param values? ved.object.hide.Values
function ved.object.hide(values) end

---Makes one object of those with a selection. It welds nothing.
function ved.join() end

---Moves the selected polygons into an object of their own. Splits a selected object into its unconnected pieces.
function ved.separate() end

---@class ved.hide.Values
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Hides the selected objects or polygons, or the polygons at the selected dots or edges.
---@param values? ved.hide.Values
function ved.hide(values) end

---@class ved.isolate.Values
---@field children? boolean # Whether the children of whole objects go along. Default: `true`.

---Hides all but the selection.
---@param values? ved.isolate.Values
function ved.isolate(values) end

---Shows all that was hidden.
function ved.reveal() end

---@class ved.group.Values
---@field name? string # Its name. Default: `"Group"`.

---Puts the selected objects under a new empty one, and selects it. They then move, turn and scale as one.
---@param values? ved.group.Values
function ved.group(values) end

---Erases the selected groups, but not their children, and selects those.
function ved.ungroup() end

---@class ved.scatter.Values
---@field count? integer # How many, if there is room. Default: `20`.
---@field seed? integer # Another number gives other places. Default: `1`.
---@field vary? number # How much their sizes differ from the original's, as a share of it. Default: `0.25`.
---@field turn? number # How far they may turn about the upright, either way, in degrees. Default: `180`.
---@field slope? number # The steepest ground that they stand on, in degrees. Default: `45`.
---@field on? integer # The ground's number, if it is not the active object.
---@field along? Point[] # A brush stroke to keep near. The selection then stays as it is.
---@field radius? number # How far from that stroke they may stand.

---Stands instances of the other selected objects on the active one, in random places where they touch nothing else, and selects them.
---@param values? ved.scatter.Values
function ved.scatter(values) end

---@class ved.instance.source.Values
---@field to? integer # That object's number. Without it, the one that was selected last.

---Makes the selected instances show another object, which stands where the old one did.
---@param values? ved.instance.source.Values
function ved.instance.source(values) end

---Turns the selected instances into objects of their own, which no longer follow their source.
function ved.unique() end

---Selects all instances of the selected objects, or of their sources.
function ved.select.instances() end

---@class ved.kit.place.Values
---@field file File # The model. Required.
---@field at? Point # Where the middle of its base goes, if not at the cursor.

---Stands a model file in the scene. The first of its kind is imported, and each further one is an instance of that.
---@param values ved.kit.place.Values
function ved.kit.place(values) end

---@class ved.union.Values
---@field by? Point # Cuts as if the other objects were moved this far. Default: `{0, 0, 0}`.
---@field keep? boolean # Whether the other objects stay. Default: `false`.

---Makes the active object one solid with the other selected ones.
---@param values? ved.union.Values
function ved.union(values) end

---@class ved.subtract.Values
---@field by? Point # Cuts as if the other objects were moved this far. Default: `{0, 0, 0}`.
---@field keep? boolean # Whether the other objects stay. Default: `false`.

---Cuts the other selected objects out of the active one.
---@param values? ved.subtract.Values
function ved.subtract(values) end

---@class ved.intersect.Values
---@field by? Point # Cuts as if the other objects were moved this far. Default: `{0, 0, 0}`.
---@field keep? boolean # Whether the other objects stay. Default: `false`.

---Keeps the part of the active object that lies inside all the other selected ones.
---@param values? ved.intersect.Values
function ved.intersect(values) end

---@class ved.decal.Values
---@field by? Point # Cuts as if the other objects were moved this far. Default: `{0, 0, 0}`.
---@field keep? boolean # Whether the other objects stay. Default: `false`.

---Presses the other selected objects, which are flat, backward into the surface of the active one. It gains their outlines and colors.
---@param values? ved.decal.Values
function ved.decal(values) end

---@class ved.knife.Values
---@field points Point[] # Places on the surface. Required.
---@field look? Point # The direction of view. Without it, straight at the faces.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Cuts the faces that are seen between each point and the next, and selects the new edges.
---@param values ved.knife.Values
function ved.knife(values) end

---Turns a live mirror's image into dots and polygons of their own.
function ved.mirror.apply() end

---Drops a live mirror's image, and leaves the one half.
function ved.mirror.off() end

---@class ved.rig.add.Values
---@field kind? "biped"|"quadruped" # Whether it stands on two legs or on four. Default: `"biped"`.

---Fits a skeleton into the shown model, and binds the model to it. The model must stand upright and face +z.
---@param values? ved.rig.add.Values
function ved.rig.add(values) end

---Leaves the still model at rest, without joints, weights or clips.
function ved.rig.remove() end

---@class ved.joint.add.Values
---@field at Point # Its place, in the rest shape. Required.
---@field parent? integer # The number of its parent. Without it, the selected joint.
---@field name? string # Its name. Twins get .L and .R.
---@field mirror? boolean # Whether a joint off the plane of symmetry gets a twin. Default: `true`.

---Adds a joint and selects it, so that repeating this draws a chain. The weights near it follow. The first joint of a model binds it.
---@param values ved.joint.add.Values
function ved.joint.add(values) end

---@class ved.joint.move.Values
---@field to Point # Its new place. Required.
---@field object? integer # The joint's number. Without it, the selected joint.
---@field mirror? boolean # Whether its twin moves too, and a joint on the plane of symmetry stays on it. Default: `true`.

---Corrects the place of the selected joint in the rest shape. Its children stay where they are, and the weights near it follow.
---@param values ved.joint.move.Values
function ved.joint.move(values) end

---@class ved.object.parent.Values
---@field to? integer # The parent's number. Without it, they follow none.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Makes the selected objects, or else the active one, follow another in every clip.
---@param values? ved.object.parent.Values
function ved.object.parent(values) end

---@class ved.object.pivot.Values
---@field at? Point # The point, in the rest shape. Without it, where the cursor is.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Sets the point that the selected objects, or else the active one, turn and scale about in clips.
---@param values? ved.object.pivot.Values
function ved.object.pivot(values) end

---@class ved.clip.add.Values
---@field name? string # A name that no other clip has.
---@field seconds? number # Its length. Default: `1`.
---@field loop? boolean # Whether its last keys lead on to its first. Default: `true`.

---Adds a clip, and goes to its start. In a clip, moving things sets keys.
---@param values? ved.clip.add.Values
function ved.clip.add(values) end

---@class ved.clip.use.Values
---@field name? string # The clip. Without it, the rest shape.

---Goes to the start of another clip, or back to the rest shape.
---@param values? ved.clip.use.Values
function ved.clip.use(values) end

---@class ved.clip.time.Values
---@field at number # Seconds from its start. Required.

---Goes to a time in the clip in use.
---@param values ved.clip.time.Values
function ved.clip.time(values) end

---@class ved.clip.set.Values
---@field name? string # A name that no other clip has.
---@field seconds? number # Its length.
---@field loop? boolean # Whether its last keys lead on to its first.

---Changes the clip in use. A new length stretches its keys.
---@param values? ved.clip.set.Values
function ved.clip.set(values) end

---@class ved.clip.duplicate.Values
---@field name? string # A name that no other clip has.

---Adds a copy of the clip in use, with its keys, and goes to it.
---@param values? ved.clip.duplicate.Values
function ved.clip.duplicate(values) end

---Erases the clip in use with its keys, and goes to the rest shape.
function ved.clip.erase() end

---@class ved.clip.borrow.Values
---@field name? string # The clip: idle, walk, run or jump, or one that the file has. Default: `"walk"`.
---@field file? File # The model that has the clip. Without it, the clip is a built-in one.

---Adds a built-in clip, or one from another file, moved onto this figure's skeleton, and goes to its start.
---@param values? ved.clip.borrow.Values
function ved.clip.borrow(values) end

---@class ved.key.set.Values
---@field move? Point # How far from its place at rest.
---@field turn? Point # Degrees about its own x, then y, then z. 360 is a full turn.
---@field scale? number|Point # One factor, or one per axis.
---@field rest? boolean # Whether to key the rest pose instead. Default: `false`.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Keys the present pose of the selected objects, or else of all. Given a move, turn or scale, it keys only that.
---@param values? ved.key.set.Values
function ved.key.set(values) end

---@class ved.key.erase.Values
---@field keys? string # Which, as OBJECT@TIME,OBJECT@TIME, with scene@TIME for colors, light and fades. Without it, those at the present time of the selected objects, or else of all.

---Erases keys.
---@param values? ved.key.erase.Values
function ved.key.erase(values) end

---@class ved.key.move.Values
---@field by number # Seconds later. Past an end, keys wrap around in a looping clip. Required.
---@field keys? string # Which, as OBJECT@TIME,OBJECT@TIME, with scene@TIME for colors, light and fades. Without it, those at the present time of the selected objects, or else of all.

---Moves keys in time. One that lands on another replaces it.
---@param values ved.key.move.Values
function ved.key.move(values) end

---@class ved.key.copy.Values
---@field by number # Seconds later. Past an end, keys wrap around in a looping clip. Required.
---@field mirror? boolean # Whether to mirror them across x = 0, onto each object's twin. Default: `false`.
---@field keys? string # Which, as OBJECT@TIME,OBJECT@TIME, with scene@TIME for colors, light and fades. Without it, those at the present time of the selected objects, or else of all.

---Copies keys to another time, or to the other side. One that lands on another replaces it.
---@param values ved.key.copy.Values
function ved.key.copy(values) end

---@class ved.key.ease.Values
---@field to "step"|"linear"|"eased"|"smooth" # The way. Required.
---@field keys? string # Which, as OBJECT@TIME,OBJECT@TIME, with scene@TIME for colors, light and fades. Without it, those at the present time of the selected objects, or else of all.

---Sets how keys lead to the next: by a jump, evenly, starting and stopping gently, or on a smooth curve through their neighbors.
---@param values ved.key.ease.Values
function ved.key.ease(values) end

---@class ved.key.show.Values
---@field object? integer # The object's number, if not the active one. It becomes active.

---Sets a key from which the selected objects and their children are seen. Before their first such key, they are not.
---@param values? ved.key.show.Values
function ved.key.show(values) end

---@class ved.key.hide.Values
---@field object? integer # The object's number, if not the active one. It becomes active.

---Sets a key from which the selected objects and their children are not seen.
---@param values? ved.key.hide.Values
function ved.key.hide(values) end

---@class ved.fade.in_.Values
---@field seconds? number # How long it takes. Default: `2`.
---@field rgb? Rgb # The color that hides everything. Default: `"000000"`.

---Brings the whole picture out of one color, from the present time on.
---@param values? ved.fade.in_.Values
function ved.fade.in_(values) end

---@class ved.fade.out.Values
---@field seconds? number # How long it takes. Default: `2`.
---@field rgb? Rgb # The color that hides everything. Default: `"000000"`.

---Takes the whole picture into one color, from the present time on. Near the clip's end, it starts early enough to finish.
---@param values? ved.fade.out.Values
function ved.fade.out(values) end

---@class ved.background.Values
---@field rgb? Rgb # The color. Without it, the document has none.

---Sets the color behind the model, in the free view and in pictures. In a clip, it sets a key.
---@param values? ved.background.Values
function ved.background(values) end

---@class ved.camera.add.Values
---@field name? string # Its name.
---@field at? Point # Where it stands.
---@field look_at? Point # The point in the middle of its picture, if not the model's center.
---@field fov? number # The degrees that it sees, from bottom to top. Default: `50`.
---@field up? Point # Which way is up in its picture, if not y.

---Adds a camera, and selects it. Without a place, it sees the whole model.
---@param values? ved.camera.add.Values
function ved.camera.add(values) end

---@class ved.camera.set.Values
---@field at? Point # Where it stands.
---@field look_at? Point # The point in the middle of its picture.
---@field fov? number # The degrees that it sees, from bottom to top.
---@field up? Point # Which way is up in its picture, if not y.
---@field object? integer # The camera's number. Without it, the selected camera, or else the one that the clip shows.

---Moves, turns or zooms a camera. In a clip it sets keys, which a smooth curve joins.
---@param values? ved.camera.set.Values
function ved.camera.set(values) end

---@class ved.camera.aim.Values
---@field to? integer # The number of the object to look at, if not the selected one.
---@field object? integer # The camera's number. Without it, the selected camera, or else the one that the clip shows.

---Keeps a camera looking at an object's pivot, wherever either goes. With no other object selected, the camera stops aiming.
---@param values? ved.camera.aim.Values
function ved.camera.aim(values) end

---@class ved.camera.follow.Values
---@field height? number # How far above the path. Default: `0`.
---@field reverse? boolean # Whether to go the other way. Default: `false`.
---@field from? number # When it starts, in seconds. Default: `0`.
---@field to? number # When it arrives, if not at the clip's end.
---@field path? integer # The number of the object with the lines, if not the selected one.
---@field object? integer # The camera's number. Without it, the selected camera, or else the one that the clip shows.

---Sets keys that take a camera along lines or edges, at an even speed and on a smooth curve. It starts at the nearer end, and looks ahead unless it aims at something.
---@param values? ved.camera.follow.Values
function ved.camera.follow(values) end

---@class ved.camera.cut.Values
---@field object? integer # The camera's number. Without it, the selected camera, or else the one that the clip shows.

---Makes the clip show the selected camera, from the present time on.
---@param values? ved.camera.cut.Values
function ved.camera.cut(values) end

---@class ved.pose.swing.Values
---@field from Point # A point, in the present pose. Required.
---@field to Point # Where that point is to go. Required.
---@field pinned? integer[] # The numbers of the hands and feet that stay where they are.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Turns a joint or a part about its pivot, so that a point of it moves toward another place.
---@param values ved.pose.swing.Values
function ved.pose.swing(values) end

---@class ved.pose.reach.Values
---@field from? Point # A point in the present pose, if not the pivot of the hand or foot.
---@field to Point # Where that point is to go. Required.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Moves a hand or a foot by bending its limb at the elbow or knee. A foot keeps its tilt.
---@param values ved.pose.reach.Values
function ved.pose.reach(values) end

---@class ved.pose.shift.Values
---@field by Point # How far. Required.
---@field pinned? integer[] # The numbers of the hands and feet that stay where they are.
---@field object? integer # The object's number, if not the active one. It becomes active.

---Moves a joint or a part, such as the hips, while the limbs bend to keep pinned hands and feet in place.
---@param values ved.pose.shift.Values
function ved.pose.shift(values) end

---@class ved.skin.paint.Values
---@field joint integer # Its number among the objects. Required.
---@field points Point[] # Places in the present pose. Required.
---@field radius? number # How far from those the brush reaches. Default: `40`.
---@field amount? number # 1 gives the joint all of the weight, and -1 takes it all away. Default: `0.5`.

---Makes the dots near some points follow a joint more, or less.
---@param values ved.skin.paint.Values
function ved.skin.paint(values) end

---@class ved.mirror.twin.Values
---@field at? number # Where the plane is on the x axis. Default: `0`.

---Adds the mirror image of each selected object as an object of its own, with its pivot and keys, and names the two left and right.
---@param values? ved.mirror.twin.Values
function ved.mirror.twin(values) end

---@class ved.color.use.Values
---@field index integer # A place in the palette, from 0. Required.

---Sets the color for new polygons.
---@param values ved.color.use.Values
function ved.color.use(values) end

---@class ved.palette.set.Values
---@field index integer # A place in the palette, from 0. Required.
---@field rgb? Rgb # Its color in full light.
---@field shadow? Rgb # The dark end of its shades.
---@field glow? boolean # Whether it is fully lit whatever the light.

---Changes a palette entry, and so every polygon that uses it. In a clip, it sets a key.
---@param values ved.palette.set.Values
function ved.palette.set(values) end

---@class ved.palette.add.Values
---@field rgb Rgb # The color. Required.

---Appends a color to the palette, and puts it in use.
---@param values ved.palette.add.Values
function ved.palette.add(values) end

---@class ved.palette.reduce.Values
---@field colors? integer # The most to leave in use. Default: `16`.

---Keeps the colors that matter most, by looks and by area, and gives every polygon the nearest of them. The others leave the palette.
---@param values? ved.palette.reduce.Values
function ved.palette.reduce(values) end

---@class ved.palette.use.Values
---@field name "vga"|"ega"|"pico8"|"gameboy"|"c64" # The palette. Required.
---@field keep? "colors"|"indices" # Whether polygons move to the nearest new color, or keep their indices. Default: `"colors"`.

---Replaces the palette with a built-in one.
---@param values ved.palette.use.Values
function ved.palette.use(values) end

---@class ved.palette.load.Values
---@field file File # A .gpl, .pal, .act, .hex, .txt or .png file. Required.
---@field keep? "colors"|"indices" # Whether polygons move to the nearest new color, or keep their indices. Default: `"colors"`.

---Replaces the palette with one from a file.
---@param values ved.palette.load.Values
function ved.palette.load(values) end

---@class ved.palette.save.Values
---@field file File # A GIMP .gpl, JASC .pal or .hex file. Required.

---Writes the palette to a file.
---@param values ved.palette.save.Values
function ved.palette.save(values) end

---@class ved.look.Values
---@field mood? "day"|"dusk"|"night"|"overcast" # Sets all but the azimuth and the floor.
---@field azimuth? number # The sun's degrees from the front toward the right.
---@field elevation? number # Its degrees above the horizon.
---@field softness? number # Its radius in degrees. A larger sun blurs shadows more.
---@field sun? Rgb # The color of sunlight.
---@field sky? Rgb # The color of the light from all around.
---@field top? Rgb # The background's color at the top.
---@field bottom? Rgb # The background's color at the bottom.
---@field haze? number # How far the back of the scene fades.
---@field floor? boolean # Whether an unseen floor catches the shadow.

---Sets the light and the background of studio pictures.
---@param values? ved.look.Values
function ved.look(values) end

---@class ved.palette.shades.Values
---@field to? "black"|"tinted" # Where the shades lead. Default: `"tinted"`.

---Lets every color shade toward a tint of its own, or toward black. New colors then do the same. Shadow colors that you chose stay.
---@param values? ved.palette.shades.Values
function ved.palette.shades(values) end

---@class ved.paint.pixels.Values
---@field points Point[] # One for each cell. Required.
---@field cell? number # The side of a cell. Default: `20`.
---@field index? integer # A palette index, instead of the color in use.
---@field toward? Point # The way to the painter. It chooses between faces that lie in one place.

---Paints the square cell at each point, on the nearest face.
---@param values ved.paint.pixels.Values
function ved.paint.pixels(values) end

---@class ved.paint.line.Values
---@field points Point[] # Its ends and its corners. Required.
---@field cell? number # The side of a cell. Default: `20`.
---@field index? integer # A palette index, instead of the color in use.
---@field toward? Point # The way to the painter. It chooses between faces that lie in one place.

---Paints a line of cells from each point to the next, across edges too.
---@param values ved.paint.line.Values
function ved.paint.line(values) end

---@class ved.paint.fill.Values
---@field at Point # A place on a face, or near one. Required.
---@field index? integer # A palette index, instead of the color in use.
---@field toward? Point # The way to the painter. It chooses between faces that lie in one place.

---Paints the area of one color around a point. It stops at sharp edges.
---@param values ved.paint.fill.Values
function ved.paint.fill(values) end

---@class ved.paint.stamp.Values
---@field file File # A PNG, JPEG, BMP, TGA or GIF file. Required.
---@field at Point # A place on a face, or near one. Required.
---@field cell? number # The side of a cell. Default: `20`.
---@field rows? integer # Its height in cells. Otherwise it keeps its size, up to 64 by 64.
---@field up? Point # The way that its top points.
---@field toward? Point # The way to the painter. It chooses between faces that lie in one place.

---Paints a picture around a point, with a cell for each of its opaque pixels.
---@param values ved.paint.stamp.Values
function ved.paint.stamp(values) end

---@class ved.import.Values
---@field file File # The model to read. Required.
---@field up? "y"|"z" # The upward axis of an OBJ, STL, PLY or OFF file, if not the usual one.
---@field at? Point # Where the middle of its base goes, if it is not to stay where the file has it.
---@field group? boolean # Whether several objects arrive as one group. Default: `true`.
---@field textures? "trace"|"mean" # Whether faces are cut along a texture's colors, or get their mean color. Default: `"trace"`.

---Adds the objects of a model file to the document, in their own colors, and selects them.
---@param values ved.import.Values
function ved.import(values) end

---@class ved.light.Values
---@field direction? Point # Toward the light, in the viewer's axes. 0,0,1 is at the viewer.
---@field ambient? number # The darkest brightness.
---@field maximum? number # The brightest.
---@field full_front? boolean # Whether a face toward the viewer shows its own color.

---Moves the light, and sets its strength. In a clip, it sets a key.
---@param values? ved.light.Values
function ved.light(values) end

---@class ved.reference.add.Values
---@field file File # A PNG, JPEG, BMP, TGA or GIF file. Required.
---@field view? "front"|"back"|"left"|"right"|"top"|"bottom" # The flat view. Default: `"front"`.

---Puts a picture behind a flat view. The document keeps a copy of it.
---@param values ved.reference.add.Values
function ved.reference.add(values) end

---@class ved.reference.place.Values
---@field view? "front"|"back"|"left"|"right"|"top"|"bottom" # The flat view. Default: `"front"`.
---@field x? number # Its center, along the view's right.
---@field y? number # Its center, along the view's up.
---@field height? number # In the model's units.
---@field opacity? number # 1 is solid.

---Moves, sizes or fades a view's reference image.
---@param values? ved.reference.place.Values
function ved.reference.place(values) end

---@class ved.reference.remove.Values
---@field view? "front"|"back"|"left"|"right"|"top"|"bottom" # The flat view. Default: `"front"`.

---Takes away a view's reference image.
---@param values? ved.reference.remove.Values
function ved.reference.remove(values) end

---Puts the polygons in the one order that draws right from every side, if there is one.
function ved.draw_order.apply() end

---@class ved.target.Values
---@field name string # A target's name or file, or none. Required.

---Sets the machine that the document is made for.
---@param values ved.target.Values
function ved.target(values) end

---@class ved.export.set.Values
---@field template? string # A built-in template, or a Mustache file.
---@field name? string # What the symbols start with; by default the file's name.
---@field object? string # Export only these objects, with commas between.
---@field tables? string # The tables to write, with commas between, or all.
---@field polygons? string # The faces that the engine can fill; others are split.
---@field scale? string # Multiplies coordinates; auto is 1, or more if rounding would do damage.
---@field fraction_bits? string # Fixed-point bits of a coordinate.
---@field normal_bits? string # Fixed-point bits of a normal; auto is a word's less two.
---@field word_bits? string # The size of every number.
---@field range? string # The largest stored coordinate; auto is what a word holds.
---@field byte_order? string # Of the words in a binary file.
---@field axes? string # The editor's axes that become x, y and z.
---@field winding? string # The order of corners, seen from the visible side.
---@field first_index? string # The index of the first dot, polygon and node; auto is 1 in Lua, else 0.
---@field index_stride? string # From one dot's index to the next.
---@field shades? string # Steps of brightness in a ramp.
---@field color_format? string # A palette entry as three numbers, or packed in one.
---@field clip? string # Export the frames of this clip.
---@field frames? string # How many poses of the clip; auto is 12 for each second.
---@field animate? string # A frame holds every dot, or a matrix for each object.
---@field order? string # Of polygons: one that draws right if there is one, or the document's.
---@field instances? string # As a table of placements where that is possible, or written out in full.
---@field table_bases? string # A table's own first index, as in edges:1.
---@field table_strides? string # A table's own step between indices, as in edges:4.
---@field table_bits? string # A table's own word size, as in normals:8,colors:8.
---@field lua_data? string # Lua's numbers as tables, or as strings for PICO-8's split.
---@field reset? boolean # Whether to clear all settings first. Default: `false`.

---Keeps export settings in the document, over those of its target. The value default clears one.
---@param values? ved.export.set.Values
function ved.export.set(values) end

---@class ved.fit_target.Values
---@field name? string # The target to choose first.
---@field fps? number # Frames a second. If given, the model gets as many polygons as the target's starter can draw at that rate.

---Welds, drops faces that cannot be seen, merges, reduces colors, decimates and scales, only until the check passes for the target.
---@param values? ved.fit_target.Values
function ved.fit_target(values) end
