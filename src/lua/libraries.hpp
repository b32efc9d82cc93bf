#pragma once

#include "lua/interpreter.hpp"
#include "ved/editor/editor.hpp"

/// What a script can call.
namespace ved::lua {

class Parameters;

/// Lua's own libraries, as far as they are safe and the same on every system, and the part of `ved`
/// that scripts and exporters share.
void open_libraries(Interpreter& lua, const Printer& print, Parameters& parameters);

/// Sets `ved.PATH`, such as "add.cube". The libraries must be open.
void define(Interpreter& lua, std::string_view path, Interpreter::Function function);

/// A printer that keeps the first lines.
Printer printing_into(Notes& notes);

// These add fields to the table on top of the stack, for assets/lua to build on.
void add_math_functions(Interpreter& lua);
void add_key_order_functions(Interpreter& lua);
void add_pattern_functions(Interpreter& lua);

/// `ved.get`. The editor must outlive the run.
void define_document_functions(Interpreter& lua, const Editor& editor);

}  // namespace ved::lua
