#include "target/export/filling.hpp"

#include <algorithm>

#include "target/export/fields.hpp"
#include "target/export/names.hpp"
#include "ved/base/text.hpp"
#include "ved/model/posing.hpp"

namespace ved {
namespace {

ExportContext context_for(const Scene& scene, const ExportSettings& settings, const Path& file) {
  const auto is_named = [&](const Object& object) {
    return !settings.object.empty() && object.name == settings.object;
  };
  const std::string own =
      std::ranges::any_of(scene.objects, is_named) ? settings.object : file.stem().string();
  ExportContext context{to_identifier(settings.name.empty() ? lower_case(own) : settings.name),
                        to_harmless_text(own.empty() ? "model" : own), scene.light};
  if (!settings.clip.empty()) context.clip = scene.clips[find_clip(scene, settings.clip)];
  return context;
}

/// Far more than a template needs that writes every table, and far less than a loop in a loop.
std::size_t work_limit(const StoredModel& model, const Palette& palette) {
  const Counts counts = model.mesh.counts();
  const std::size_t elements = (counts.dots + counts.polygons + counts.corners +
                                model.parts.size() + model.placements.size()) *
                                   model.frames.size() +
                               8 * palette.size();
  return std::min<std::size_t>(16'000'000 + 2000 * elements, 2'000'000'000);
}

}  // namespace

ExportSettings decided_for(const Template& layout, ExportSettings settings) {
  settings.first_index = chosen_first_index(settings, layout);
  const auto mentions = [&](std::string_view words) {
    return layout.text.find(words) != std::string::npos;
  };
  if (mentions(layout.is_exporter ? ".objects" : "#objects") && !mentions("has_objects"))
    settings.add(TableKind::objects);
  if (mentions(layout.is_exporter ? ".placements" : "#placements") && !mentions("has_placements"))
    settings.add(TableKind::placements);
  return settings;
}

std::string filled_template(const Template& layout, WordTables& tables, const Scene& scene,
                            const Path& file, Progress* progress) {
  const TemplateRecord fields = export_fields(tables, context_for(scene, tables.settings(), file));
  if (layout.run) return layout.run(fields, progress);
  if (layout.is_exporter)
    fail("a document cannot name a Lua exporter; if you trust it, choose it with --template");
  return fill_template(
      layout.text, fields,
      {tables.settings().word_bits, work_limit(tables.model(), scene.palette), progress});
}

}  // namespace ved
