#pragma once

#include <string>

#include "target/export/fill_template.hpp"
#include "target/export/tables.hpp"

namespace ved {

/// The model holds a value that its word cannot. That is no fault of the template.
class Misfit : public Error {
 public:
  using Error::Error;
};

/// What a template sees besides the tables.
struct ExportContext {
  std::string identifier;
  std::string title;
  Light light;
  std::optional<Clip> clip;
};

/// Every field that docs/export.md lists. `tables` must outlive the record.
TemplateRecord export_fields(WordTables& tables, const ExportContext& context);

}  // namespace ved
