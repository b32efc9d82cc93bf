#pragma once

#include "ved/cli/subcommand.hpp"
#include "ved/io/formats.hpp"

namespace ved::cli {

/// Where a subcommand's result goes: a file, or standard output for "-". Every subcommand that
/// writes goes through its guards, which --force lifts.
class Destination {
 public:
  static Option force_option();
  /// For a subcommand that takes its format from the output's extension.
  static Option format_option(std::string_view usual);

  /// The name is the value of `option`.
  explicit Destination(const Given& given, std::string_view option = "--output");

  const std::string& name() const { return name_; }
  bool is_standard_output() const { return name_ == "-"; }
  bool is(const Path& file) const;

  /// The name, or for standard output one whose extension is that of --format, or else `usual`.
  Path format_name(std::string_view usual) const;

  /// For a result that is no model: refuses to replace one, or anything that was read.
  void guard_other(const Loaded& loaded, std::vector<Path> also_read = {}) const;

  /// For a model: refuses to replace its own file unless that was read whole, anything else that
  /// was read, or a model with nothing.
  void guard_model(const Scene& result, const Loaded& loaded,
                   std::vector<Path> also_read = {}) const;

  /// For a result that may rightly have a model's extension.
  void guard_inputs(const Loaded& loaded, std::vector<Path> also_read) const;

  void write(std::string_view bytes) const;

 private:
  void refuse(std::string_view reason) const;

  const Given& given_;
  std::string name_;
};

}  // namespace ved::cli
