#pragma once

#include <algorithm>

#include "target/export/tables.hpp"
#include "ved/base/text.hpp"

namespace ved {

/// Appends words to a table, and notes the first that does not fit.
class WordTables::Writer {
 public:
  static constexpr std::string_view smaller_model = "lower the scale, or raise word-bits or range";

  Writer(const WordTables& owner, TableKind kind, WordTable table)
      : owner_(owner), table_(std::move(table)) {
    table_.word_bits = owner.settings_.bits_of(kind);
    indices_ = {0, table_.word_bits == 8 ? 255 : numbers().max};
  }

  NumberRange numbers() const { return signed_range(table_.word_bits); }

  /// From here on, messages count rows within frames of so many.
  void count_frames_of(std::size_t rows) { frame_rows_ = rows; }

  void put(double value, NumberRange range, std::string_view remedy) {
    if (!range.holds(value) && table_.misfit.empty()) {
      const std::size_t column = table_.words.size() - table_.starts.back();
      const std::size_t row = table_.size();
      table_.misfit =
          fmt::format("{}{} {}: {} is {}, which does not fit in {} to {}; {}",
                      frame_rows_ > 0 ? fmt::format("frame {}, ", row / frame_rows_) : "",
                      table_.noun, frame_rows_ > 0 ? row % frame_rows_ : row,
                      table_.columns[std::min(column, table_.columns.size() - 1)], to_text(value),
                      range.min, range.max, remedy);
    }
    table_.words.push_back(range.holds(value) ? static_cast<std::int64_t>(value) : 0);
  }

  void put_vector(const Vec3& vector, NumberRange range, std::string_view remedy) {
    const Vec3 turned = owner_.settings_.axes * vector;
    for (int axis = 0; axis < 3; ++axis) put(turned[axis], range, remedy);
  }

  void put_index(double value) { put(value, indices_, "raise word-bits"); }
  void put_dot(DotId dot) { put_index(owner_.index_into(TableKind::dots, dot)); }

  /// A row of another table, or none.
  template <class Tag>
  void put_link(TableKind into, Id<Tag> id) {
    const int none = none_in(table_.word_bits);
    if (!id.valid()) return table_.words.push_back(none);
    put(owner_.index_into(into, id), {0, indices_.max == none ? none - 1 : indices_.max},
        "raise word-bits");
  }

  /// In words into the polygons. Each before it takes one for its count, and one for each corner.
  void put_offset(PolygonId id) { put_index(id + owner_.model_.mesh.starts[id]); }

  void end_row() {
    stop_if_canceled(owner_.progress_);
    table_.starts.push_back(table_.words.size());
  }
  WordTable finish() { return std::move(table_); }

 private:
  const WordTables& owner_;
  WordTable table_;
  NumberRange indices_;
  std::size_t frame_rows_ = 0;
};

}  // namespace ved
