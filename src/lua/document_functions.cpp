// ved.get: copies of what the document holds. Objects, dots and polygons are numbered as commands
// number them, from 0.

#include "lua/libraries.hpp"
#include "lua/values.hpp"
#include "ved/geometry/polygon.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/posing.hpp"

namespace ved::lua {
namespace {

std::size_t number_among(lua_State* state, int index, std::size_t count, std::string_view noun) {
  const lua_Integer number = luaL_checkinteger(state, index);
  if (number < 0 || number >= static_cast<lua_Integer>(count))
    fail("there is no {} {} among {}, numbered from 0", noun, number, counted(count, noun));
  return number;
}

/// By its number or name, or else the active one.
ObjectId object_at(lua_State* state, int index, const Workspace& work) {
  const Objects& objects = work.scene.objects;
  if (lua_isnoneornil(state, index)) {
    if (!work.active.valid()) fail("the document has no object");
    return work.active;
  }
  if (lua_type(state, index) != LUA_TSTRING)
    return ObjectId(number_among(state, index, objects.size(), "object"));
  const std::string_view name = text_at(state, index);
  for (const ObjectId id : work.scene.object_ids()) {
    if (objects[id].name == name) return id;
  }
  fail("there is no object '{:.60}'", name);
}

/// In the clip and at the time that two arguments give, or else in those that are in use.
Moment moment_at(lua_State* state, int index, const Workspace& work) {
  if (lua_isnoneornil(state, index)) return work.moment;
  const double time = luaL_optnumber(state, index + 1, 0);
  if (!(std::abs(time) <= max_coordinate)) fail("the time must be a number of seconds");
  return {find_clip(work.scene, text_at(state, index)), time};
}

template <class Ids>
Numbers numbers_of(const Ids& ids) {
  return Numbers(ids.begin(), ids.end());
}

void set_count(lua_State* state, const char* name, std::size_t count) {
  set_value(state, name, static_cast<int>(count));
}

void set_bounds(lua_State* state, const Bounds& box) {
  if (box.empty()) return;
  set_value(state, "min", box.min);
  set_value(state, "max", box.max);
}

void push_object(lua_State* state, const Scene& scene, ObjectId id) {
  const Object& object = scene.objects[id];
  lua_newtable(state);
  set_count(state, "number", id);
  set_value(state, "name", object.name);
  set_value(state, "hidden", object.hidden);
  set_count(state, "dot_count", object.mesh.dot_count());
  set_count(state, "polygon_count", object.mesh.polygon_count());
  set_value(state, "is_joint", object.rig.is_joint);
  set_value(state, "pivot", object.rig.pivot.value_or(Vec3(0)));
  if (object.rig.parent.valid()) set_count(state, "parent", object.rig.parent);
  if (object.mirror)
    set_value(state, "mirror", std::string(name_of(axis_names, object.mirror->axis)));
  set_bounds(state, bounds(object.mesh));
}

void get_document(lua_State* state, const Workspace& work) {
  lua_newtable(state);
  set_count(state, "object_count", work.scene.objects.size());
  if (work.active.valid()) set_count(state, "active", work.active);
  set_value(state, "cursor", work.cursor);
  set_value(state, "color", int{work.color});
  if (work.moment.at_rest()) return;
  set_value(state, "clip", work.scene.clips[work.moment.clip].name);
  set_value(state, "time", work.moment.time);
}

void get_objects(lua_State* state, const Workspace& work) {
  push_list(state, work.scene.objects.size(),
            [&](std::size_t id) { push_object(state, work.scene, ObjectId(id)); });
}

void get_object(lua_State* state, const Workspace& work) {
  push_object(state, work.scene, object_at(state, 1, work));
}

void get_dot(lua_State* state, const Workspace& work) {
  const Mesh& mesh = work.scene.objects[object_at(state, 2, work)].mesh;
  push_value(state, mesh.dots[number_among(state, 1, mesh.dot_count(), "dot")]);
}

void get_polygon(lua_State* state, const Workspace& work) {
  const Mesh& mesh = work.scene.objects[object_at(state, 2, work)].mesh;
  const PolygonId id(number_among(state, 1, mesh.polygon_count(), "polygon"));
  const Outline outline(mesh, id);
  lua_newtable(state);
  set_value(state, "dots", numbers_of(mesh.polygon(id)));
  set_value(state, "color", int{mesh.styles[id].color});
  set_value(state, "hidden", mesh.styles[id].hidden());
  set_value(state, "normal", unit_normal(outline));
  set_value(state, "center", center(outline));
}

void get_mesh(lua_State* state, const Workspace& work) {
  push_mesh(state, work.scene.objects[object_at(state, 1, work)].mesh);
}

void get_whole_mesh(lua_State* state, const Workspace& work) {
  push_mesh(state, merged_mesh(posed_scene(work.scene, moment_at(state, 1, work))));
}

void get_measures(lua_State* state, const Workspace& work) {
  const Summary summary = summarize(posed_scene(work.scene, moment_at(state, 1, work)));
  lua_newtable(state);
  set_value(state, "area", summary.area);
  set_value(state, "volume", summary.volume);
  set_value(state, "closed", summary.closed);
  set_bounds(state, summary.bounds);
}

void get_palette(lua_State* state, const Workspace& work) {
  const Palette& palette = work.scene.palette;
  lua_newtable(state);
  for (std::size_t i = 0; i < palette.size(); ++i) {
    push_value(state, palette.ramps[i].color);
    lua_rawseti(state, -2, static_cast<lua_Integer>(i));
  }
}

void get_selection(lua_State* state, const Workspace& work) {
  const Selection& selection = work.selection;
  auto part = selection.parts.begin();
  push_list(state, selection.parts.size(), [&](std::size_t) {
    const ObjectId id = (part++)->first;
    lua_newtable(state);
    set_count(state, "object", id);
    set_value(state, "dots", numbers_of(selected_dots(work.scene, selection, id)));
    set_value(state, "edges", selected_edges(work.scene, selection, id));
    set_value(state, "polygons", numbers_of(selected_polygons(work.scene, selection, id)));
  });
  set_value(state, "mode", std::string(name_of(select_mode_names, selection.mode)));
}

void get_clips(lua_State* state, const Workspace& work) {
  push_list(state, work.scene.clips.size(), [&](std::size_t i) {
    const Clip& clip = work.scene.clips[i];
    lua_newtable(state);
    set_value(state, "name", clip.name);
    set_value(state, "seconds", clip.seconds);
    set_value(state, "loops", clip.loops);
  });
}

void get_pose(lua_State* state, const Workspace& work) {
  const ObjectId id = object_at(state, 1, work);
  const Moment moment = moment_at(state, 2, work);
  const Pose pose = pose_of(work.scene, id, moment);
  const Affine placement = placements_of(work.scene, std::span(&id, 1), moment).front();
  lua_newtable(state);
  set_value(state, "move", pose.move);
  set_value(state, "turn", pose.turn);
  set_value(state, "scale", pose.scale);
  set_value(state, "at", placement(work.scene.objects[id].rig.pivot.value_or(Vec3(0))));
}

}  // namespace

void define_document_functions(Interpreter& lua, const Editor& editor) {
  using Getter = std::pair<std::string_view, void (*)(lua_State*, const Workspace&)>;
  for (const Getter& getter : {Getter{"get.document", get_document},
                               {"get.objects", get_objects},
                               {"get.object", get_object},
                               {"get.dot", get_dot},
                               {"get.polygon", get_polygon},
                               {"get.mesh", get_mesh},
                               {"get.whole_mesh", get_whole_mesh},
                               {"get.measures", get_measures},
                               {"get.palette", get_palette},
                               {"get.selection", get_selection},
                               {"get.clips", get_clips},
                               {"get.pose", get_pose}}) {
    define(lua, getter.first, [&editor, push = getter.second](lua_State* call) {
      push(call, editor.work());
      return 1;
    });
  }
}

}  // namespace ved::lua
