#pragma once

#include <gmock/gmock.h>

#include <map>
#include <random>
#include <string>
#include <vector>

#include "support/sandbox.hpp"
#include "support/shapes.hpp"
#include "ved/base/image.hpp"
#include "ved/target/export.hpp"

namespace ved::test {

using testing::ElementsAre;
using testing::HasSubstr;

/// Two bars that pass through each other, as two objects of different colors.
Scene crossed_boxes();

/// A torus whose neighboring quads differ in color.
Scene checkered_torus(int segments, int rings);

/// Whole coordinates from 0 up to `limit`.
Vec3 random_point(std::mt19937& random, unsigned limit);

Mesh rotated(Mesh mesh, const Vec3& degrees, double scale = 1);

/// The defaults, changed by name as on the command line.
ExportSettings settings_of(const std::map<std::string, std::string>& changes);

/// The output of a template that is given as text.
std::string filled(const Scene& scene, const std::string& text,
                   const ExportSettings& settings = {});

/// Runs a program, and fails the test unless it succeeds in silence. Returns what it printed.
std::string run_tool(const Sandbox& sandbox, const std::vector<std::string>& words);

std::vector<long> numbers_in(const std::string& text);

/// How many pixels differ by more than `tolerance` in a channel, of those that are not on an edge
/// of `expected`.
int differences_off_edges(const Image& expected, const Image& actual, int tolerance);

}  // namespace ved::test
