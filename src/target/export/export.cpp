#include "ved/target/export.hpp"

#include <algorithm>

#include "target/export/budgets.hpp"
#include "target/export/export_notes.hpp"
#include "target/export/fields.hpp"
#include "target/export/filling.hpp"
#include "target/export/rigid_skins.hpp"
#include "target/export/stored_scene.hpp"
#include "target/profile/setting_text.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/model/instances.hpp"
#include "ved/model/skin.hpp"

namespace ved {
namespace {

void append_word(std::string& bytes, std::string_view item, const ExportSettings& settings) {
  const auto parts = split(item, ':');
  const std::int64_t bits =
      parts.size() == 2 ? parse_integer(parts[0]).value_or(0) : settings.word_bits;
  const auto value = parse_integer(parts.back());
  if (!value || parts.size() > 2 || (bits != 8 && bits != 16 && bits != 32)) {
    fail("'{}' is not a whole number; the only prefixes allowed are 8:, 16: and 32:",
         item.substr(0, 80));
  }
  if (*value < -(std::int64_t{1} << (bits - 1)) || *value >= std::int64_t{1} << bits) {
    fail("{} does not fit in {} bits", *value, bits);
  }
  for (int low = 0; low < bits; low += 8) {
    const int shift = settings.byte_order == ByteOrder::little ? low : bits - 8 - low;
    bytes += static_cast<char>(*value >> shift & 0xff);
  }
}

/// The built-in binary layout starts each table with its number of rows.
void require_countable_rows(WordTables& tables) {
  constexpr std::size_t most_rows = 65'535;
  for (const TableId id : tables.chosen()) {
    if (tables.settings().word_bits == 32 || tables[id].size() <= most_rows) continue;
    fail(
        "a binary table can have {} rows, and {} has {}; export fewer frames or polygons, or set "
        "word-bits to 32",
        with_commas(most_rows), name_of(table_id_names, id), with_commas(tables[id].size()));
  }
}

std::string packed_listing(std::string_view listing, const ExportSettings& settings) {
  std::string bytes;
  for (const std::string_view line : split(listing, '\n')) {
    try {
      for (const std::string_view item : list_items(line.substr(0, line.find(';')))) {
        append_word(bytes, item, settings);
      }
    } catch (const Error& error) {
      fail("in '{}': {}", line.substr(0, 80), error.what());
    }
  }
  return bytes;
}

/// One BSP tree for the whole scene needs every polygon in its place.
bool can_keep_instances(const Template& layout, const ExportSettings& settings) {
  const auto mentions = [&](std::string_view words) {
    return layout.text.find(words) != std::string::npos;
  };
  return settings.instances == Instancing::automatic &&
         (settings.lists_objects() || !settings.has(TableKind::bsp)) &&
         (mentions("#tables") || mentions("#placements"));
}

}  // namespace

Exported export_scene(const Scene& scene, const ExportSettings& settings, const Path& file,
                      Progress* progress) {
  return export_scene(scene, settings, file, load_template(settings.template_name), progress);
}

Exported export_scene(const Scene& scene, const ExportSettings& settings, const Path& file,
                      const Template& layout, Progress* progress) {
  const Scene part = exported_part(scene, settings);
  const auto has_skin = [](const Object& object) { return is_skinned(object.mesh); };
  if (settings.moves_parts() && std::ranges::any_of(part.objects, has_skin)) {
    const RigidSkins rigid(part);
    ExportSettings of_all = settings;
    of_all.object.clear();
    Exported exported = export_scene(rigid.scene, of_all, file, layout, progress);
    if (rigid.bends || rigid.loses_shapes) {
      exported.notes.emplace_back(
          "the skin was split into one rigid part for each joint, so it no longer bends or changes "
          "its shape; use --animate dots to keep that");
    }
    return exported;
  }
  const Mesh source = merged_mesh(part);
  if (source.dot_count() == 0) fail("there is nothing to export");
  ExportSettings decided = decided_for(layout, settings);
  if (has_instances(scene) && can_keep_instances(layout, decided))
    decided.add(TableKind::placements);
  const bool keeps_instances = has_instances(scene) && decided.has(TableKind::placements);
  if (const std::size_t count = keeps_instances ? scene.counts().polygons : source.polygon_count();
      count > max_export_polygons) {
    fail("an export is limited to {} polygons, and there are {}; reduce them with 'decimate'",
         with_commas(max_export_polygons), with_commas(count));
  }
  const StoredModel model = store_scene(scene, decided, Ordering::judge, progress);
  WordTables tables(model, scene.palette, decided, progress);

  if (layout.is_binary() && layout.name == "bin") require_countable_rows(tables);
  Exported exported{.extension = layout.extension, .notes = export_notes(part, tables)};
  if (keeps_instances && !settings.has(TableKind::placements)) {
    exported.notes.emplace_back(
        "each mesh is written once, and the table of placements says where to draw it; use "
        "--instances expanded for one whole model");
  }
  try {
    exported.bytes = filled_template(layout, tables, scene, file, progress);
    if (layout.is_binary()) {
      exported.listing = std::move(exported.bytes);
      exported.bytes = packed_listing(exported.listing, decided);
    }
  } catch (const Misfit&) {
    throw;
  } catch (const Canceled&) {
    throw;
  } catch (const Error& error) {
    if (layout.run) throw;
    fail("template {}: {}", layout.name, error.what());
  }
  std::vector<BudgetMeter> meters = table_meters(tables, settings.budgets);
  if (layout.is_lua()) add_lua_meters(meters, exported.bytes, settings.budgets);
  for (const BudgetMeter& meter : meters) {
    if (meter.broken()) exported.notes.push_back(describe_excess(meter));
  }
  return exported;
}

}  // namespace ved
