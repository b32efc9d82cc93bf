#pragma once

#include <set>

#include "lua/interpreter.hpp"
#include "ved/lua/script.hpp"

namespace ved::lua {

enum class FileUse { read, write };

/// The parameters that one run declares, and the files that the user has given it with them.
class Parameters {
 public:
  Parameters(TypedValues given, Unsuited unsuited)
      : given_(std::move(given)), unsuited_(unsuited) {}
  Parameters(const Parameters&) = delete;
  Parameters& operator=(const Parameters&) = delete;

  /// ved.parameter(name, default, options)
  int declare(lua_State* state);

  /// ved.read(file)
  int read(lua_State* state) const;

  /// Throws an Error unless the user has given this file for this use.
  void require_given(const std::string& file, FileUse use) const;

  /// After a run. Throws an Error for a given value that it has not asked for.
  void require_all_used(const Source& source) const;

  /// Their choices live as long as this does.
  const std::vector<Parameter>& declared() const { return declared_; }
  const Arguments& values() const { return values_; }

 private:
  Parameter described(lua_State* state, std::string name);
  Value value_for(Parameter& parameter, Value usual, bool has_options) const;
  void declare_file(Parameter parameter, FileUse use);

  TypedValues given_;
  Unsuited unsuited_;
  std::vector<Parameter> declared_;
  Arguments values_;
  std::deque<std::string> choices_;
  std::set<std::pair<std::string, FileUse>> files_;
};

/// As the user would type it, without quotes.
std::string typed_text(const Value& value);

}  // namespace ved::lua
