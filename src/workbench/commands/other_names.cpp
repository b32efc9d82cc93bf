#include <algorithm>

#include "ved/workbench/commands.hpp"

namespace ved {

std::vector<std::string_view> other_names(const Command& command) {
  // The words of Blender, SketchUp, Blockbench, Wings 3D, Maya and 3ds Max.
  using Row = std::pair<std::string_view, std::string_view>;
  static constexpr auto rows = std::to_array<Row>({
      {"add.cube", "box,block,cuboid"},
      {"add.plane", "grid,terrain,ground"},
      {"add.sphere", "uv sphere,ball"},
      {"add.icosphere", "geosphere,icosahedron"},
      {"add.torus", "donut"},
      {"add.text", "3d text,letters,logo"},
      {"array", "pattern,repeat in a row,radial"},
      {"bevel", "chamfer,fillet"},
      {"decal", "project,knife project,stamp"},
      {"jitter", "randomize,noise,displace"},
      {"solidify", "shell,thicken"},
      {"subtract", "boolean,difference,boolean difference,carve"},
      {"sweep", "follow me,tube,pipe"},
      {"union", "boolean union,outer shell"},
      {"bridge", "loft,bridge edge loops"},
      {"collapse", "merge at center"},
      {"connect", "connect vertices,split face"},
      {"cut", "bisect,slice"},
      {"show.decimate", "simplify,reduce,optimize,lod"},
      {"dot.add", "add vertex,vertex,point"},
      {"drop", "put down,rest on ground,snap to floor,gravity"},
      {"duplicate", "clone"},
      {"erase", "delete,remove"},
      {"extrude", "push,pull,push/pull,push pull"},
      {"fill-holes", "cap,cap holes,make face,close holes"},
      {"flip", "flip normals,reverse faces,invert face"},
      {"grab.move", "grab,translate"},
      {"grab.scale", "resize"},
      {"inset", "offset,inset faces"},
      {"isolate", "local view,solo"},
      {"join", "combine,attach,merge objects,group"},
      {"lathe", "spin,revolve,screw"},
      {"loop-cut", "edge loop,insert edge loop,swift loop,loop cut and slide"},
      {"merge-polygons", "tris to quads,limited dissolve,quadrangulate"},
      {"mirror", "symmetry,symmetrize"},
      {"mode.wire", "wireframe"},
      {"option.face-axes", "normal orientation,local axes,transform orientation"},
      {"option.select-through", "x-ray,xray"},
      {"option.soft", "proportional editing,falloff,magnet"},
      {"orient", "recalculate normals,normals outside,conform,unify normals"},
      {"pick.dots", "vertex mode,vertices"},
      {"pick.objects", "object mode"},
      {"pick.polygons", "face mode,faces"},
      {"reveal", "unhide,show all"},
      {"select.connected", "select linked,island"},
      {"select.none", "deselect"},
      {"separate", "detach,extract,explode,ungroup"},
      {"show.chart", "material,assign material,colour"},
      {"show.check", "cleanup,validate,mesh doctor"},
      {"show.settings", "preferences,shortcuts,hotkeys"},
      {"subdivide", "smooth,subsurf,tessellate"},
      {"tool.eyedropper", "color picker,pipette"},
      {"tool.paint", "brush"},
      {"tool.pixels", "texture,pixel art"},
      {"tool.fill", "paint bucket"},
      {"tool.pen", "line,pencil,pen,poly build"},
      {"two-sided", "double sided,backface"},
      {"view.four", "quad view"},
      {"view.frame", "zoom extents,view all"},
      {"view.frame-selection", "focus,view selected"},
      {"weld", "merge,merge by distance,remove doubles,merge vertices"},
  });
  const auto* row = std::ranges::find(rows, command.id, &Row::first);
  return row == rows.end() ? std::vector<std::string_view>() : split(row->second, ',');
}

}  // namespace ved
