#pragma once

#include "io/streams/output.hpp"
#include "ved/ops/elements.hpp"

// OBJ has no palette, and lists faces by material. Comments at the top of our own files hold the
// palette, and the color and number of each polygon, in the order of the file:
//
//     # ved palette 0f380f 306230/102010
//     # ved color 1 polygons 0..3 7

namespace ved::io {

FaceOrder order_by_color(const Scene& scene);

void write_obj_numbers(const Scene& scene, const FaceOrder& order, ByteBuffer& out);

/// What those comments say.
class ObjNumbers {
 public:
  /// From the file's second line.
  explicit ObjNumbers(std::string_view text);

  /// How many lines they take. None if they are damaged, or no longer fit the polygons.
  std::size_t line_count(std::size_t polygons) const;

  /// For a file whose polygons they fit. A material that was edited wins over them, if there are
  /// `materials`.
  void restore(Mesh& mesh, Palette& palette, bool materials, Notes& notes) const;

 private:
  struct Run {
    ColorIndex color;
    std::uint32_t first;
    std::uint32_t last;
  };

  bool read_line(std::string_view line);

  std::vector<Ramp> ramps_;
  std::vector<Run> runs_;
  std::size_t lines_ = 0;
};

}  // namespace ved::io
