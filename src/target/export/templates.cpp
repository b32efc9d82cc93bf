#include <algorithm>

#include "target/export/fill_template.hpp"
#include "target/profile/assets.hpp"
#include "ved/base/text.hpp"
#include "ved/target/export.hpp"

namespace ved {

Template template_from(const Path& file, std::string text) {
  Path stem = file.filename();
  const bool is_exporter = extension_of(stem) == ".lua";
  if (is_exporter || extension_of(stem) == ".mustache") stem = stem.stem();
  const std::string extension = extension_of(stem);
  return {file.string(), extension.empty() ? ".txt" : extension, std::move(text), is_exporter};
}

std::vector<Template> built_in_templates() {
  std::vector<Template> templates;
  for (const Asset& asset : template_assets()) {
    templates.push_back(template_from(asset.name, std::string(asset.bytes)));
    templates.back().name = split(asset.name, '.')[0];
    if (templates.back().name != "lua") continue;
    // A cartridge is that code under a heading.
    templates.push_back({"p8", ".p8", std::string(cartridge_heading) + std::string(asset.bytes)});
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
    fail("unknown template '{}'; use {}, or the path of a Mustache or Lua file", name,
         list_of(names));
  }
  const bool is_exporter = extension_of(name) == ".lua";
  return template_from(name, read_file(name, is_exporter ? max_lua_bytes : max_template_bytes));
}

std::vector<std::string> templates_for_extension(std::string_view extension) {
  if (extension == ".c" || extension == ".hpp" || extension == ".cpp") return {"c"};
  if (extension == ".s" || extension == ".asm") return {"nasm", "m68k", "ca65"};
  for (const Template& built_in : built_in_templates()) {
    // Any language has files to include.
    if (built_in.extension == extension && extension != ".inc" && extension != ".i")
      return {built_in.name};
  }
  return {};
}

}  // namespace ved
