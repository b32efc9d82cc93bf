#include "editor/edits/adding/placement.hpp"
#include "editor/edits/groups.hpp"
#include "editor/edits/modeling/building.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/ops/parts.hpp"
#include "ved/ops/shapes.hpp"
#include "ved/ops/transform.hpp"

namespace ved::edits {
namespace {

struct ShapeRow {
  std::string label;
  std::string help;
  std::vector<Parameter> parameters;
  Mesh (*make)(const Arguments&, Progress*) = nullptr;
  std::optional<Axis> axis = Axis::y;  ///< The default, for a shape that has one.
};

void add_primitive(CommandTable& table, ShapeRow row) {
  if (row.axis) {
    row.parameters.push_back(choice("axis", row.axis == Axis::y ? "y" : "z",
                                    "The axis that it stands along.", axis_names));
  }
  const auto add = [name = row.label, make = row.make, usual = row.axis](Edit& edit) {
    Mesh mesh = make(edit.args, edit.progress);
    ops::set_color(mesh, ops::all_polygons(mesh), chosen_color(edit));
    if (const Axis axis = usual ? edit.args.choice<Axis>("axis", axis_names) : Axis::y;
        axis != Axis::y)
      ops::transform(mesh, ops::all_dots(mesh), {.matrix = standing_along(axis)}, edit.progress);
    stop_if_canceled(edit.progress);
    add_placed(edit, name, std::move(mesh), usual.value_or(Axis::y));
  };
  add_placed_command(table, {.id = "add." + lower_case(row.label),
                             .label = "Add " + lower_case(row.label),
                             .help = "Adds " + row.help + " as a new object.",
                             .parameters = std::move(row.parameters),
                             .edit = add});
}

ops::RoundShape round_shape(const Arguments& args) {
  return {args.number("radius"), args.number("height"), args.integer("segments")};
}

}  // namespace

void add_shape_commands(CommandTable& table) {
  constexpr Range around{3, 1'000'000};
  const Parameter size = length("size", "400", "The width.");
  const Parameter height = length("height", "400", "The height.");
  const Parameter radius = length("radius", "200", "The radius.");
  const Parameter ball_radius = length("radius", "260", "The radius.");
  const Parameter segments = whole("segments", "12", "Sides around the axis.", around);

  add_primitive(
      table,
      {.label = "Cube",
       .help = "a cube or a box",
       .parameters = {defaulted(ParameterType::sizes, "size", "400",
                                "The width, or the sizes along x, y and z.", positive)},
       .make = [](const Arguments& args, Progress*) { return ops::make_box(args.vector("size")); },
       .axis = std::nullopt});
  add_primitive(table, {"Pyramid",
                        "a pyramid on a square base",
                        {size, height},
                        [](const Arguments& args, Progress*) {
                          return ops::make_pyramid(args.number("size"), args.number("height"));
                        }});
  add_primitive(table, {"Diamond",
                        "a cut gem",
                        {length("size", "560", "The width.")},
                        [](const Arguments& args, Progress*) {
                          return ops::make_diamond(args.number("size"));
                        }});
  add_primitive(table, {"Plane",
                        "a square grid",
                        {size, whole("segments", "1", "Quads along each side.", {1, 100'000})},
                        [](const Arguments& args, Progress* progress) {
                          return ops::make_plane(args.number("size"), args.integer("segments"),
                                                 progress);
                        }});
  add_primitive(table, {"Cylinder",
                        "a closed cylinder",
                        {radius, height, segments},
                        [](const Arguments& args, Progress* progress) {
                          return ops::make_cylinder(round_shape(args), progress);
                        }});
  add_primitive(table, {"Cone",
                        "a closed cone",
                        {radius, height, segments},
                        [](const Arguments& args, Progress* progress) {
                          return ops::make_cone(round_shape(args), progress);
                        }});
  add_primitive(
      table,
      {"Sphere",
       "a globe of quads",
       {ball_radius, segments, whole("rings", "8", "Bands from pole to pole.", {2, 1'000'000})},
       [](const Arguments& args, Progress* progress) {
         return ops::make_sphere(
             {args.number("radius"), args.integer("segments"), args.integer("rings")}, progress);
       }});
  add_primitive(
      table,
      {"Icosphere",
       "a ball of triangles",
       {ball_radius, whole("subdivisions", "1",
                           "How often to split an icosahedron's triangles in four.", {0, 12})},
       [](const Arguments& args, Progress* progress) {
         return ops::make_icosphere(args.number("radius"), args.integer("subdivisions"), progress);
       }});
  add_primitive(
      table, {.label = "Torus",
              .help = "a ring",
              .parameters = {length("major", "280", "From the center to the middle of the tube."),
                             length("minor", "120", "The tube's radius."),
                             whole("segments", "16", "Sides around the hole.", around),
                             whole("rings", "8", "Sides around the tube.", around)},
              .make =
                  [](const Arguments& args, Progress* progress) {
                    return ops::make_torus({args.number("major"), args.number("minor"),
                                            args.integer("segments"), args.integer("rings")},
                                           progress);
                  },
              .axis = Axis::z});
  add_outline_commands(table);
  add_pixels_command(table);
}

}  // namespace ved::edits
