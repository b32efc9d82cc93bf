// A face is repainted whole. Its pieces are cut along the new cells, and all parts go to the
// remesher, which merges those of one color and fills each area with few polygons. Dots that only
// the old picture needed are released, so nothing is left of paint that has been painted over.
#include <set>

#include "ops/disjoint_sets.hpp"
#include "ops/geometry.hpp"
#include "ops/paint/cell_cutting.hpp"
#include "ops/paint/paint_tags.hpp"
#include "ops/paint/rim.hpp"
#include "ops/solid/remesh/remesher.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/base/error.hpp"
#include "ved/base/text.hpp"
#include "ved/geometry/box_tree.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/geometry/triangulator.hpp"
#include "ved/model/painted_faces.hpp"
#include "ved/ops/painted_faces.hpp"

namespace ved::ops {
namespace {

struct CoatedPiece {
  PolygonId id;
  const Painting::Coat* coat = nullptr;  ///< None if it is only to be merged.
};
using CoatedFace = std::vector<CoatedPiece>;

/// Repaints faces that hang together. The remesher welds what it finds in one place, so parts that
/// only touch must not be given to it at once.
class Repainter {
 public:
  Repainter(Mesh& mesh, Progress* progress)
      : mesh_(mesh), progress_(progress), doubles_(mesh, progress), tags_(mesh) {}

  Renumbering run(std::span<const CoatedFace> faces) {
    choose_tolerance(faces);
    for (const CoatedFace& face : watched(faces, progress_, 0, 0.5)) cut(face);
    if (faces_.empty()) return {all_dots(mesh_), all_polygons(mesh_)};
    remesher_.emplace(mesh_, tolerance_, progress_);
    for (std::size_t face = 0; face < faces_.size(); ++face) add_facets(face);
    add_neighbors();
    return finish(remesher_->apply(Remesher::OldDots::keep));
  }

 private:
  /// A piece or a part of one, in its new style.
  struct Shape {
    PolygonId piece;
    Triangle home;  ///< The triangle that it was cut from, if it was.
    CellFragment fragment;
    std::optional<Style> back;
  };
  struct Face {
    Polygons pieces;
    std::vector<Shape> shapes;
  };
  struct Look {
    std::size_t face;
    std::optional<Style> back;
  };

  void choose_tolerance(std::span<const CoatedFace> faces) {
    Bounds box;
    double finest = std::numeric_limits<double>::infinity();
    for (const CoatedFace& face : faces) {
      for (const auto [id, coat] : face) {
        const Outline outline(mesh_, id);
        box.add(bounds_of(outline));
        for (std::size_t i = 0; i < outline.size(); ++i)
          finest = std::min(finest, glm::distance(outline[i], outline[outline.next(i)]));
        if (coat != nullptr) finest = std::min(finest, coat->grid.cell_size);
      }
    }
    tolerance_ =
        std::max(tolerance_of(mesh_), std::min(1e-5 * largest_of(box.size()), finest / 100));
  }

  std::vector<Shape> shapes_of(const CoatedPiece& piece) {
    const Outline outline(mesh_, piece.id);
    const ColorIndex ground = mesh_.styles[piece.id].color;
    std::vector<Shape> shapes;
    if (piece.coat != nullptr) {
      for (const auto [a, b, c] : triangulator_.split(outline)) {
        const Triangle home{outline.corners[a], outline.corners[b], outline.corners[c]};
        for (CellFragment& part : cut_into_cells(mesh_, home, ground, *piece.coat, tolerance_))
          shapes.push_back({piece.id, home, std::move(part)});
      }
    }
    const ColorIndex color = shapes.empty() ? ground : shapes[0].fragment.color;
    const auto differs = [&](const Shape& shape) { return shape.fragment.color != color; };
    if (std::ranges::any_of(shapes, differs)) return shapes;
    CellFragment whole{.dots = {outline.corners.begin(), outline.corners.end()}, .color = color};
    for (const DotId dot : whole.dots) whole.points.push_back(mesh_.dots[dot]);
    return {{piece.id, {}, std::move(whole)}};
  }

  void cut(const CoatedFace& coated) {
    Face face;
    Polygons backs;
    bool changes = false;
    for (const CoatedPiece& piece : coated) {
      if (replaced_.contains(piece.id)) return;
      const ColorIndex ground = mesh_.styles[face.pieces.emplace_back(piece.id)].color;
      if (doubles_.is_two_sided(piece.id)) backs.push_back(doubles_.twin(piece.id));
      for (Shape& shape : shapes_of(piece)) {
        changes = changes || shape.fragment.color != ground;
        face.shapes.push_back(std::move(shape));
      }
    }
    const auto has_coat = [](const CoatedPiece& piece) { return piece.coat != nullptr; };
    if (!changes && std::ranges::any_of(coated, has_coat)) return;
    backs = sorted(std::move(backs));
    for (const Polygons* side : {&face.pieces, &backs}) {
      if (!side->empty() && mesh_.styles[side->front()].paint_tag == unpainted)
        set_paint_tag(mesh_, *side, tags_.next());
      replaced_.insert(side->begin(), side->end());
    }
    for (Shape& shape : face.shapes) {
      if (!doubles_.is_two_sided(shape.piece)) continue;
      shape.back = mesh_.styles[doubles_.twin(shape.piece)];
      if (shape.back->color == mesh_.styles[shape.piece].color)
        shape.back->color = shape.fragment.color;
    }
    faces_.push_back(std::move(face));
  }

  Style style_of(const Shape& shape) const {
    Style style = mesh_.styles[shape.piece];
    style.color = shape.fragment.color;
    return style;
  }

  /// The number of the flat part of its face that a shape lies in. A warped face has several.
  std::size_t plane_of(const Shape& shape, std::vector<Plane>& planes) const {
    const Outline outline = shape.home[0].valid() ? Outline(mesh_.dots.span(), shape.home)
                                                  : Outline(mesh_, shape.piece);
    const auto holds = [&](const Plane& plane) {
      return std::ranges::all_of(outline.corners, [&](DotId dot) {
        return std::abs(plane.distance_to(mesh_.dots[dot])) <= tolerance_ / 2;
      });
    };
    const std::size_t number = std::ranges::find_if(planes, holds) - planes.begin();
    if (number == planes.size()) {
      const Vec3 normal = unit_normal(outline);
      planes.push_back({outline[0], normal == Vec3(0) ? planes[0].normal : normal});
    }
    return number;
  }

  /// An end of the line along which a warped face folds. A fan about it folds the same way.
  DotId end_of_fold(const Face& face, std::vector<Plane> planes) const {
    std::map<DotId, std::set<std::size_t>> planes_at;
    for (const Shape& shape : face.shapes) {
      for (const DotId dot : shape.fragment.dots) {
        if (dot.valid()) planes_at[dot].insert(plane_of(shape, planes));
      }
    }
    const auto end = std::ranges::find_if(planes_at, [](auto& at) { return at.second.size() > 1; });
    return end == planes_at.end() ? DotId() : end->first;
  }

  void add_facets(std::size_t number) {
    const Face& face = faces_[number];
    Vec3 facing(0);
    std::map<ColorIndex, PolygonId> first_of_color;
    for (const PolygonId id : face.pieces) {
      facing += area_vector({mesh_, id});
      first_of_color.try_emplace(mesh_.styles[id].color, id);
    }
    std::vector<Plane> planes{{Outline(mesh_, face.pieces[0])[0], unit_or_zero(facing)}};
    const bool is_plain = std::ranges::all_of(face.shapes, [&](const Shape& shape) {
      return style_of(shape) == style_of(face.shapes[0]) && shape.back == face.shapes[0].back;
    });
    const DotId start = is_plain ? end_of_fold(face, planes) : DotId();
    std::map<std::pair<ColorIndex, std::size_t>, std::vector<FacetId>> facets;
    for (const Shape& shape : face.shapes) {
      const Style style = style_of(shape);
      const std::size_t plane = is_plain ? 0 : plane_of(shape, planes);
      std::vector<FacetId>& alike = facets[{style.color, plane}];
      auto facet = std::ranges::find_if(alike, [&](FacetId id) {
        return remesher_->facet(id).style == style && looks_[id].back == shape.back;
      });
      if (facet == alike.end()) {
        const PolygonId source = first_of_color.try_emplace(style.color, shape.piece).first->second;
        facet = alike.insert(facet, remesher_->add_facet({.source = source,
                                                          .normal = planes[plane].normal,
                                                          .style = style,
                                                          .kind = looks_.size(),
                                                          .start = start}));
        looks_.push_back({number, shape.back});
      }
      Dots outline = shape.fragment.dots;
      for (std::size_t i = 0; i < outline.size(); ++i) {
        if (!outline[i].valid())
          outline[i] = remesher_->add_dot(shape.fragment.points[i], shape.home);
      }
      add_border(outline, *facet);
    }
    release_paint_dots(face.pieces);
  }

  void add_border(std::span<const DotId> outline, FacetId facet) {
    for (std::size_t i = 0; i < outline.size(); ++i)
      remesher_->add({{outline[i], outline[(i + 1) % outline.size()]}, facet});
  }

  void release_paint_dots(const Polygons& pieces) {
    if (pieces.size() == 1) return;
    const PieceSides sides(mesh_, pieces);
    const RimNeighbors along_rim = neighbors_along_rim(sides);
    for (const DotId dot : paint_dots(mesh_, sides)) {
      const auto on_rim = along_rim.find(dot);
      if (on_rim == along_rim.end() ||
          stays_between(mesh_, on_rim->second[0], dot, on_rim->second[1]))
        released_.push_back(dot);
    }
  }

  /// A polygon that has a released dot goes through the remesher as it is, to lose that dot too.
  void add_neighbors() {
    for (const PolygonId id : replaced_) remesher_->erase(id);
    released_ = sorted(std::move(released_));
    Marks loose = marks_of(mesh_.dot_count(), released_);
    for (const PolygonId id : polygons_at(mesh_, released_)) {
      if (replaced_.contains(id)) continue;
      if (!mesh_.is_face(id)) {
        for (const DotId dot : mesh_.polygon(id)) loose[dot] = 0;
        continue;
      }
      remesher_->erase(id);
      add_border(mesh_.polygon(id), remesher_->add_facet({id, unit_normal({mesh_, id}),
                                                          mesh_.styles[id], max_polygons + id}));
    }
    for (const DotId dot : released_) {
      if (loose[dot] != 0) remesher_->release(dot);
    }
  }

  /// Untags the faces that are one polygon, and puts the backs of two-sided ones in again.
  Renumbering finish(Remesher::Result result) {
    std::vector<Polygons> pieces(faces_.size());
    for (const PolygonId id : mesh_.polygon_ids()) {
      if (result.facets[id] < looks_.size()) pieces[looks_[result.facets[id]].face].push_back(id);
    }
    Polygons plain;
    std::optional<Rewrite> backs;
    for (const Polygons& face : pieces) {
      if (face.size() == 1) plain.push_back(face[0]);
      for (const PolygonId id : face) {
        std::optional<Style> back = looks_[result.facets[id]].back;
        if (!back) continue;
        if (face.size() == 1) back->paint_tag = unpainted;
        if (!backs) backs.emplace(mesh_, progress_);
        backs->add(reversed(mesh_.polygon(id)), *back);
      }
    }
    set_paint_tag(mesh_, sorted(std::move(plain)), unpainted);
    if (backs) backs->apply();
    return std::move(result.numbers);
  }

  Mesh& mesh_;
  Progress* progress_;
  Doubles doubles_;
  FreshTags tags_;
  Triangulator triangulator_;
  double tolerance_ = 0;
  std::vector<Face> faces_;
  std::set<PolygonId> replaced_;  ///< The pieces of those, and their backs.
  std::optional<Remesher> remesher_;
  std::vector<Look> looks_;  ///< By facet.
  Dots released_;
};

Renumbering repaint(Mesh& mesh, const std::vector<Polygons>& faces, const Painting& painting,
                    Progress* progress) {
  DisjointSets<DotId> linked = linked_dots(mesh);
  std::map<DotId, std::vector<CoatedFace>> shells;
  for (const Polygons& pieces : faces) {
    CoatedFace& face = shells[linked.root(mesh.polygon(pieces[0])[0])].emplace_back();
    for (const PolygonId id : pieces) face.push_back({id, painting.coat_of(id)});
  }
  Mesh result = mesh;
  Renumbering numbers{all_dots(mesh), all_polygons(mesh)};
  double done = 0;
  for (auto& [root, shell] : shells) {
    for (CoatedFace& face : shell) {
      for (CoatedPiece& piece : face) piece.id = numbers.polygons[piece.id];
    }
    Phase share(progress, done / shells.size(), (done + 1) / shells.size());
    numbers = numbers.then(Repainter(result, share).run(shell));
    ++done;
  }
  mesh = std::move(result);
  return numbers;
}

}  // namespace

void Painting::add(const Dab& dab, ColorIndex color) {
  const auto [known, is_new] = coat_by_grid_.try_emplace(dab.grid, coats_.size());
  if (is_new) coats_.push_back({*dab.grid});
  Colors& colors = coats_[known->second].colors;
  colors[{dab.cell.y, dab.cell.x}] = color;
  if (colors.size() > max_painted_cells)
    fail("one command can paint at most {} of a face", counted(max_painted_cells, "cell"));
  for (const PolygonId id : dab.polygons) coat_by_polygon_[id] = known->second;
}

void Painting::add(Coat coat, const Polygons& polygons) {
  for (const PolygonId id : polygons) coat_by_polygon_[id] = coats_.size();
  coats_.push_back(std::move(coat));
}

Polygons Painting::polygons() const {
  Polygons all;
  for (const auto& [id, coat] : coat_by_polygon_) all.push_back(id);
  return all;
}

const Painting::Coat* Painting::coat_of(PolygonId id) const {
  const auto found = coat_by_polygon_.find(id);
  return found == coat_by_polygon_.end() ? nullptr : &coats_[found->second];
}

Renumbering paint(Mesh& mesh, const Painting& painting, Progress* progress) {
  return repaint(mesh, whole_faces(mesh, painting.polygons()), painting, progress);
}

Renumbering merge_pieces(Mesh& mesh, const Polygons& polygons, Progress* progress) {
  Polygons pieces = faces_among(mesh, polygons);
  std::erase_if(pieces, [&](PolygonId id) { return mesh.styles[id].paint_tag == unpainted; });
  return repaint(mesh, whole_faces(mesh, pieces), {}, progress);
}

}  // namespace ved::ops
