#include "target/export/budgets.hpp"

#include <algorithm>

#include "target/export/lua_tokens.hpp"
#include "ved/base/text.hpp"

namespace ved {

std::vector<BudgetMeter> table_meters(WordTables& tables, const Budgets& budgets) {
  const Mesh& mesh = tables.model().mesh;
  std::size_t bytes = 0;
  for (const TableId id : tables.chosen())
    bytes += tables[id].words.size() * tables[id].word_bits / 8;
  // A machine draws each placement in full.
  Counts drawn = tables.model().placements.empty() ? mesh.counts() : Counts();
  for (const StoredPlacement& placement : tables.model().placements) {
    drawn.dots += tables.model().parts[placement.part].dot_count;
    drawn.polygons += tables.model().parts[placement.part].polygon_count;
  }
  std::vector<BudgetMeter> meters{{"dots", drawn.dots, budgets.dots},
                                  {"polygons", drawn.polygons, budgets.polygons},
                                  {corners_label, most_corners(mesh), budgets.corners},
                                  {"bytes", bytes, budgets.bytes}};
  if (!budgets.coordinate) return meters;
  double largest = 0;
  const auto reach = [&](const SharedArray<Vec3>& dots) {
    for (const Vec3& dot : dots)
      largest = std::max({largest, std::abs(dot.x), std::abs(dot.y), std::abs(dot.z)});
  };
  reach(mesh.dots);
  for (const StoredFrame& frame : tables.model().frames) reach(frame.dots);
  meters.push_back({"as the largest coordinate", static_cast<std::size_t>(std::min(largest, 1e15)),
                    budgets.coordinate});
  return meters;
}

void add_lua_meters(std::vector<BudgetMeter>& meters, std::string_view code,
                    const Budgets& budgets) {
  if (budgets.tokens) meters.push_back({"tokens", count_lua_tokens(code), budgets.tokens});
  if (budgets.characters) meters.push_back({"characters", code.size(), budgets.characters});
}

std::string describe_excess(const BudgetMeter& meter) {
  return fmt::format("{} {}, over the budget of {}", with_commas(meter.used), meter.label,
                     with_commas(meter.limit.value_or(0)));
}

}  // namespace ved
