#pragma once

#include "target/export/fields.hpp"

namespace ved {

using FoundField = std::optional<TemplateValue>;

FoundField number_field(std::int64_t value);
FoundField list_field(std::size_t size,
                      std::function<FoundField(std::size_t, std::string_view)> field);

/// Throws a Misfit unless every word fits.
const WordTable& fitting_table(WordTables& tables, TableId id);

/// The words of a table as a list with the one field `value`.
FoundField value_list(const WordTable& table, std::span<const std::int64_t> words, int width = 0);

/// `convex`, `fixed_order`, `needs_sorting` and `draw_order`.
FoundField verdict_field(std::optional<Verdict> verdict, const ExportSettings& settings,
                         std::string_view name);

/// A table as a list. With a `frame`, its places and normals are those of that frame.
FoundField row_list(WordTables& tables, TableId id, std::optional<std::size_t> frame);

}  // namespace ved
