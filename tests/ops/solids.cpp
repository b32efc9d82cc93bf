#include "ops/solids.hpp"

#include <map>

#include "ved/model/adjacency.hpp"
#include "ved/ops/check.hpp"

namespace ved::test {

ops::Dots dots(std::initializer_list<int> numbers) {
  ops::Dots list;
  for (const int number : numbers) list.emplace_back(number);
  return list;
}

ops::Edges all_edges(const Mesh& mesh) { return EdgeTable(mesh).edges(); }

Mesh prism(const std::vector<Vec2>& outline, double height) {
  const int count = static_cast<int>(outline.size());
  std::vector<Vec3> places;
  for (const double z : {0.0, height}) {
    for (const Vec2& corner : outline) places.emplace_back(corner, z);
  }
  std::vector<std::vector<int>> faces(2);
  for (int i = 0; i < count; ++i) {
    const int next = (i + 1) % count;
    faces[0].push_back(count + i);
    faces[1].push_back(count - 1 - i);
    faces.push_back({i, next, count + next, count + i});
  }
  return mesh_of(places, faces);
}

Mesh l_prism() {
  return prism({{200, 100}, {100, 100}, {100, 200}, {0, 200}, {0, 0}, {200, 0}}, 100);
}

Mesh grid(int columns, int rows) {
  std::vector<Vec3> places;
  std::vector<std::vector<int>> faces;
  for (int y = 0; y <= rows; ++y) {
    for (int x = 0; x <= columns; ++x) {
      const int dot = static_cast<int>(places.size());
      places.emplace_back(100 * x, 100 * y, 0);
      if (x < columns && y < rows)
        faces.push_back({dot, dot + 1, dot + columns + 2, dot + columns + 1});
    }
  }
  return mesh_of(places, faces);
}

std::string findings_of(const Mesh& mesh) {
  std::string kinds;
  for (const ops::Finding& finding : ops::check(mesh)) {
    if (!kinds.empty()) kinds += ' ';
    kinds += ops::finding_kind_names[static_cast<std::size_t>(finding.kind)];
  }
  return kinds;
}

testing::AssertionResult is_solid(const Mesh& mesh) {
  validate(mesh);
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> sides;
  for (const PolygonId id : mesh.polygon_ids()) {
    if (!mesh.is_face(id)) return testing::AssertionFailure() << "polygon " << id << " is no face";
    DotId from = mesh.polygon(id).back();
    for (const DotId to : mesh.polygon(id)) ++sides[{std::exchange(from, to), to}];
  }
  for (const auto& [side, count] : sides) {
    if (count != 1 || !sides.contains({side.second, side.first})) {
      return testing::AssertionFailure()
             << "no single match for " << side.first << "-" << side.second;
    }
  }
  for (const ops::Finding& finding : ops::check(mesh)) {
    if (finding.severity == ops::Severity::error || finding.kind == ops::FindingKind::loose_dot) {
      return testing::AssertionFailure() << finding.message;
    }
  }
  if (volume(mesh) <= 0) return testing::AssertionFailure() << "the volume is " << volume(mesh);
  return testing::AssertionSuccess();
}

testing::AssertionResult is_solid(const Mesh& mesh, double expected_volume) {
  if (std::abs(volume(mesh) - expected_volume) > 1e-9 * expected_volume) {
    return testing::AssertionFailure()
           << "the volume is " << volume(mesh) << ", not " << expected_volume;
  }
  return is_solid(mesh);
}

int euler_number(const Mesh& mesh) {
  return static_cast<int>(mesh.dot_count() + mesh.polygon_count() - all_edges(mesh).size());
}

}  // namespace ved::test
