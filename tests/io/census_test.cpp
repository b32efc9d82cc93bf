#include "io/formats/assimp/census.hpp"

#include <gmock/gmock.h>

#include "support/sandbox.hpp"

namespace ved::io {

TEST(Census, CountsCornersByTheStartsOfPolygonRowsAlone) {
  constexpr std::size_t corners_a_row = 1'000'000;
  const std::size_t rows = max_corners / corners_a_row + 1;
  const std::string row =
      std::to_string(corners_a_row) + std::string(2 * corners_a_row, ' ') + "\r\n";
  std::string text = " the header's end\n# a comment\n\n";
  for (std::size_t i = 0; i < rows; ++i) text += row;
  EXPECT_THAT(test::error_of([&] {
                require_rows_within_limits(text, {0, rows});
              }),
              testing::HasSubstr("81,000,000 corners"));
  EXPECT_NO_THROW(require_rows_within_limits(text, {1, rows - 1}));
}

}  // namespace ved::io
