#include "ved/engine/export.hpp"

#include <algorithm>

#include "engine/assets.hpp"
#include "engine/export/fields.hpp"
#include "engine/export/names.hpp"
#include "engine/setting_text.hpp"
#include "ved/model/adjacency.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/plain.hpp"

namespace ved {
namespace {

Template template_from(const Path& file, std::string text) {
  Path stem = file.filename();
  if (extension_of(stem) == ".mustache") stem = stem.stem();
  const std::string extension = extension_of(stem);
  return {file.string(), extension.empty() ? ".txt" : extension, std::move(text)};
}

void append_word(std::string& bytes, std::string_view item, const ExportSettings& settings) {
  const auto parts = split(item, ':');
  const std::int64_t bits =
      parts.size() == 2 ? parse_integer(parts[0]).value_or(0) : settings.word_bits;
  const auto value = parse_integer(parts.back());
  if (!value || parts.size() > 2 || (bits != 8 && bits != 16 && bits != 32)) {
    fail("'{}' is not a whole number, with 8:, 16: or 32: before it or not", item.substr(0, 80));
  }
  if (*value < -(std::int64_t{1} << (bits - 1)) || *value >= std::int64_t{1} << bits) {
    fail("{} does not fit in {} bits", *value, bits);
  }
  for (int low = 0; low < bits; low += 8) {
    const int shift = settings.byte_order == ByteOrder::little ? low : bits - 8 - low;
    bytes += static_cast<char>(*value >> shift & 0xff);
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

Notes export_notes(const Mesh& source, const StoredModel& model, const ExportSettings& settings) {
  Notes notes;
  if (const auto note = scale_note(model, settings)) notes.push_back(*note);
  if (model.mesh.polygon_count() > source.polygon_count()) {
    notes.push_back(fmt::format("split {} into {}", counted(source.polygon_count(), "polygon"),
                                with_commas(model.mesh.polygon_count())));
  }
  std::size_t ruined = 0;
  for (const PolygonId id : source.polygon_ids()) {
    const Vec3 before = area_vector({source, id});
    const Vec3 after = area_vector({model.mesh.dots.span(), source.polygon(id)});
    ruined += static_cast<int>(before != Vec3(0) && glm::dot(before, after) <= 0);
  }
  if (ruined > 0) {
    notes.push_back(fmt::format("rounding flattened or flipped {}; raise the scale",
                                counted(ruined, "polygon")));
  }
  if (settings.has(TableKind::edges)) {
    const EdgeTable edges(model.mesh);
    std::size_t crowded = 0;
    for (const EdgeId id : edges.ids()) crowded += static_cast<int>(edges.uses(id).size() > 2);
    if (crowded > 0) {
      notes.push_back(fmt::format("only the first two faces are listed for {} with more",
                                  counted(crowded, "edge")));
    }
  }
  return notes;
}

ExportNames names_for(const ExportSettings& settings, const Path& file) {
  const std::string own = settings.object.empty() ? file.stem().string() : settings.object;
  return {to_identifier(settings.name.empty() ? lower_case(own) : settings.name),
          to_harmless_text(own.empty() ? "model" : own)};
}

/// Far more than a template needs that writes every table, and far less than a loop in a loop.
std::size_t work_limit(const StoredModel& model, const Palette& palette) {
  const Counts counts = model.mesh.counts();
  const std::size_t elements = counts.dots + counts.polygons + counts.corners + 8 * palette.size();
  return std::min<std::size_t>(16'000'000 + 2000 * elements, 2'000'000'000);
}

}  // namespace

std::vector<Template> built_in_templates() {
  std::vector<Template> templates;
  for (const Asset& asset : template_assets()) {
    templates.push_back(template_from(asset.name, std::string(asset.bytes)));
    templates.back().name = split(asset.name, '.')[0];
  }
  return templates;
}

Template load_template(std::string_view name) {
  const std::vector<Template> templates = built_in_templates();
  std::vector<std::string_view> names;
  for (const Template& built_in : templates) {
    if (built_in.name == lower_case(name)) return built_in;
    names.emplace_back(built_in.name);
  }
  std::error_code unreachable;
  if (!Path(name).has_extension() && !std::filesystem::exists(name, unreachable)) {
    fail("unknown template '{}'; use {}, or the path of a Mustache file", name, list_of(names));
  }
  return template_from(name, read_file(name, max_template_bytes));
}

Exported export_scene(const Scene& scene, const ExportSettings& settings, const Path& file,
                      Progress* progress) {
  return export_scene(scene, settings, file, load_template(settings.template_name), progress);
}

Exported export_scene(const Scene& scene, const ExportSettings& settings, const Path& file,
                      const Template& layout, Progress* progress) {
  const Scene part = exported_part(scene, settings);
  const Mesh source = merged_mesh(part);
  if (source.dot_count() == 0) fail("there is nothing to export");
  if (source.polygon_count() > max_export_polygons) {
    fail("an export is limited to {} polygons, and there are {}; reduce them with 'decimate'",
         with_commas(max_export_polygons), with_commas(source.polygon_count()));
  }
  ExportSettings decided = settings;
  decided.first_index = chosen_first_index(settings, layout);
  const StoredModel model = store_model(source, decided, progress);
  WordTables tables(model, scene.palette, decided);

  Exported exported{.extension = layout.extension, .notes = export_notes(source, model, decided)};
  if (const std::string hidden = hidden_parts(part); !hidden.empty())
    exported.notes.push_back("the export includes " + hidden);
  try {
    exported.bytes = fill_template(layout.text, export_fields(tables, names_for(decided, file)),
                                   {decided.word_bits, work_limit(model, scene.palette), progress});
    if (layout.is_binary()) {
      exported.listing = std::move(exported.bytes);
      exported.bytes = packed_listing(exported.listing, decided);
    }
  } catch (const Misfit&) {
    throw;
  } catch (const Canceled&) {
    throw;
  } catch (const Error& error) {
    fail("template {}: {}", layout.name, error.what());
  }
  return exported;
}

}  // namespace ved
