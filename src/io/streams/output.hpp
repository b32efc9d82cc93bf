#pragma once

#include <functional>
#include <list>
#include <optional>

#include "io/streams/byte_buffer.hpp"
#include "ved/base/progress.hpp"
#include "ved/io/formats.hpp"

namespace ved::io {

enum class Medium { file, memory };

/// The file that a writer fills. It replaces the old one only on `commit`.
class Output : public ByteBuffer {
 public:
  /// Progress is the share of `expected_rows` written.
  Output(const Path& path, Medium medium, Dialect dialect, FaceOrdering face_order,
         std::size_t expected_rows, Progress* progress)
      : path_(path),
        dialect_(std::move(dialect)),
        face_order_(std::move(face_order)),
        expected_rows_(expected_rows),
        progress_(progress) {
    if (medium == Medium::file) file_.emplace(path);
  }

  const Path& path() const { return path_; }
  const Dialect& dialect() const { return dialect_; }
  const FaceOrdering& face_order() const { return face_order_; }
  bool is_file() const { return file_.has_value(); }

  /// Appends what `row(buffer, i)` writes for each i below `count`. Turning numbers into text is
  /// most of a save, so blocks of rows run on several threads, each with its own copy of `row`.
  template <class Row>
  void rows(std::size_t count, const Row& row) {
    blocks(count, [&](ByteBuffer& buffer, std::size_t first, std::size_t last) {
      Row own = row;
      for (std::size_t i = first; i < last; ++i) own(buffer, i);
    });
  }

  /// Another file that this one refers to. It is committed just before this one.
  void add_companion(const Path& path, std::string_view contents);

  /// Returns the bytes, if they went to memory.
  std::string commit();

 private:
  using Block = std::function<void(ByteBuffer&, std::size_t first, std::size_t last)>;

  void blocks(std::size_t count, const Block& block);
  void drain(ByteBuffer& buffer);

  Path path_;
  Dialect dialect_;
  FaceOrdering face_order_;
  std::optional<AtomicFile> file_;
  std::string memory_;
  std::list<AtomicFile> companions_;
  std::size_t expected_rows_;
  std::size_t rows_done_ = 0;
  Progress* progress_;
};

}  // namespace ved::io
