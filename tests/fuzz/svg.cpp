#include "fuzz_input.hpp"
#include "ved/io/drawings.hpp"
#include "ved/model/measure.hpp"
#include "ved/ops/check.hpp"

void parse_fuzz_input(std::string_view bytes) {
  const ved::SvgDrawing svg = ved::parse_svg(bytes);
  for (const double bevel : {0, 1}) {
    const ved::Mesh mesh = ved::ops::make_relief(svg.drawing, {.bevel = bevel});
    must_hold([&] {
      ved::validate(mesh);
      if (!ved::is_closed(mesh)) ved::fail("the solid is open");
      for (const ved::ops::Finding& finding : ved::ops::check(mesh)) {
        if (finding.severity == ved::ops::Severity::error) throw ved::Error(finding.message);
      }
    });
  }
}
