#include "ved/model/selection.hpp"

#include <algorithm>

#include "ved/base/sorted_unique.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/hierarchy.hpp"
#include "ved/model/skin.hpp"

namespace ved {
namespace {

void replace_part(Selection& selection, SelectMode mode, ObjectId object, Picked picked) {
  if (selection.mode != mode) selection = {mode};
  if (picked.size() == 0 && mode != SelectMode::objects) {
    selection.parts.erase(object);
  } else {
    selection.parts[object] = std::move(picked);
  }
}

template <class Element>
bool part_holds(const Selection& selection, const Ref<Element>& ref,
                SharedArray<Element> Picked::*list) {
  const auto part = selection.parts.find(ref.object);
  if (part == selection.parts.end()) return false;
  const SharedArray<Element>& elements = part->second.*list;
  return std::binary_search(elements.begin(), elements.end(), ref.element);
}

std::vector<char> dot_marks(const Mesh& mesh, const Picked& picked) {
  std::vector<char> marks(mesh.dot_count());
  for (const DotId dot : picked.dots) marks[dot] = 1;
  for (const Edge edge : picked.edges) marks[edge.a] = marks[edge.b] = 1;
  for (const PolygonId id : picked.polygons) {
    for (const DotId dot : mesh.polygon(id)) marks[dot] = 1;
  }
  return marks;
}

}  // namespace

void Selection::set(ObjectId object, std::vector<DotId> dots) {
  replace_part(*this, SelectMode::dots, object, {.dots = sorted_unique(std::move(dots))});
}

void Selection::set(ObjectId object, std::vector<Edge> edges) {
  replace_part(*this, SelectMode::edges, object, {.edges = sorted_unique(std::move(edges))});
}

void Selection::set(ObjectId object, std::vector<PolygonId> polygons) {
  replace_part(*this, SelectMode::polygons, object,
               {.polygons = sorted_unique(std::move(polygons))});
}

void Selection::add_object(ObjectId object) {
  replace_part(*this, SelectMode::objects, object, {});
}

std::size_t Selection::size() const {
  if (mode == SelectMode::objects) return parts.size();
  std::size_t total = 0;
  for (const auto& [object, picked] : parts) total += picked.size();
  return total;
}

bool Selection::contains(const DotRef& dot) const { return part_holds(*this, dot, &Picked::dots); }

bool Selection::contains(const EdgeRef& edge) const {
  return part_holds(*this, edge, &Picked::edges);
}

bool Selection::contains(const PolygonRef& polygon) const {
  return part_holds(*this, polygon, &Picked::polygons);
}

std::vector<DotId> selected_dots(const Scene& scene, const Selection& selection, ObjectId object) {
  if (!selection.parts.contains(object)) return {};
  const Picked& picked = selection.parts.at(object);
  const Mesh& mesh = scene.objects[object].mesh;
  if (selection.mode == SelectMode::dots) return picked.dots.to_vector();
  if (selection.mode == SelectMode::objects) {
    return ids_where<DotId>(mesh.dot_count(), [](DotId) { return true; });
  }
  const std::vector<char> marks = dot_marks(mesh, picked);
  return ids_where<DotId>(mesh.dot_count(), [&](DotId dot) { return marks[dot] != 0; });
}

std::vector<Edge> selected_edges(const Scene& scene, const Selection& selection, ObjectId object) {
  if (!selection.parts.contains(object)) return {};
  const Picked& picked = selection.parts.at(object);
  const Mesh& mesh = scene.objects[object].mesh;
  if (selection.mode == SelectMode::edges) return picked.edges.to_vector();
  if (selection.mode == SelectMode::polygons) return edges_of(mesh, picked.polygons.span());
  std::vector<Edge> edges =
      edges_of(mesh, ids_where<PolygonId>(mesh.polygon_count(), [](PolygonId) { return true; }));
  if (selection.mode == SelectMode::objects) return edges;
  const std::vector<char> ends = dot_marks(mesh, picked);
  std::erase_if(edges, [&](Edge edge) { return !ends[edge.a] || !ends[edge.b]; });
  return edges;
}

std::vector<PolygonId> selected_polygons(const Scene& scene, const Selection& selection,
                                         ObjectId object) {
  if (!selection.parts.contains(object)) return {};
  const Picked& picked = selection.parts.at(object);
  const Mesh& mesh = scene.objects[object].mesh;
  if (selection.mode == SelectMode::polygons) return picked.polygons.to_vector();

  const std::vector<char> marks = dot_marks(mesh, picked);
  const EdgeIndex edges(selection.mode == SelectMode::edges ? mesh.dot_count() : 0,
                        picked.edges.span());
  return ids_where<PolygonId>(mesh.polygon_count(), [&](PolygonId id) {
    if (selection.mode == SelectMode::objects) return true;
    if (mesh.styles[id].hidden()) return false;
    DotId from = mesh.polygon(id).back();
    for (const DotId to : mesh.polygon(id)) {
      if (!marks[to]) return false;
      if (selection.mode == SelectMode::edges && from != to &&
          !edges.find(Edge::between(from, to)).valid()) {
        return false;
      }
      from = to;
    }
    return true;
  });
}

Selection with_descendants(const Scene& scene, Selection selection) {
  if (selection.mode != SelectMode::objects || selection.empty()) return selection;
  std::vector<ObjectId> ids;
  ids.reserve(selection.parts.size());
  for (const auto& [id, picked] : selection.parts) ids.push_back(id);
  for (const ObjectId id : with_descendants(scene, ids)) selection.parts.try_emplace(id);
  return selection;
}

Bounds selected_bounds(const Scene& scene, const Selection& selection) {
  Bounds all;
  Bounds joints;
  std::vector<Bounds> instances;
  for (const auto& [object, picked] : selection.parts) {
    const Mesh& mesh = scene.objects[object].mesh;
    const auto for_dots = [&, &chosen = picked](const auto& visit) {
      for (const DotId dot : chosen.dots) visit(mesh.dots[dot]);
      for (const Edge edge : chosen.edges) {
        visit(mesh.dots[edge.a]);
        visit(mesh.dots[edge.b]);
      }
      for (const PolygonId id : chosen.polygons) {
        for (const DotId dot : mesh.polygon(id)) visit(mesh.dots[dot]);
      }
    };
    const Object& owner = scene.objects[object];
    if (selection.mode == SelectMode::objects) {
      all.add(evaluated_bounds(owner, mesh.dots.span(), true));
      if (owner.instance && instances.empty())
        instances =
            instance_bounds(scene, [&](ObjectId id) { return selection.parts.contains(id); });
      if (owner.instance) all.add(instances[object]);
      if (owner.rig.is_joint || owner.rig.lens)
        joints.add(owner.placement.value_or(Affine())(joint_position(owner)));
      continue;
    }
    Bounds box;
    for_dots([&](const Vec3& dot) { box.add(dot); });
    const std::optional<Mirror>& mirror = owner.mirror;
    const bool with_image = mirror && (mirror->holds(box.min) || mirror->holds(box.max));
    if (owner.placement) {
      for_dots([&](const Vec3& dot) { all.add(evaluated_bounds(owner, {&dot, 1}, with_image)); });
    } else {
      all.add(with_image ? mirror->with_image(box) : box);
    }
  }
  return all.empty() ? joints : all;
}

}  // namespace ved
