#pragma once

// Not lua.hpp: without its `extern "C"`, a Lua that was compiled as C does not link by mistake.
#include <lauxlib.h>
#include <lua.h>

#include <deque>
#include <exception>

#include "ved/base/progress.hpp"
#include "ved/lua/source.hpp"

namespace ved::lua {

/// One run of Lua, with no way to the outside but the functions that it is given.
///
/// Lua's errors are C++ exceptions, so they unwind our frames. Ours must not cross Lua's frames, so
/// each function turns an `Error` into a Lua error, which a script can catch. Anything else, such
/// as a cancel, *ends* the run: from then on every instruction fails, and `run` throws it again.
class Interpreter {
 public:
  /// As a lua_CFunction, but it may throw.
  using Function = std::function<int(lua_State*)>;

  explicit Interpreter(Progress* progress);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter() { lua_close(state_); }

  lua_State* state() const { return state_; }
  Progress* progress() const { return progress_; }

  void push(Function function);

  /// Makes it a field of the table on top of the stack.
  void set_field(const char* name, Function function);

  /// Runs a file of assets/lua. It gets the table on top of the stack, which stays there.
  void run_library(std::string_view file);

  /// Returns the script's result if that is a string. Errors begin with "NAME:LINE: ".
  std::string run(const Source& source);

  /// Counts up in the order in which tables and Lua functions were made. It is 0 for other values.
  static std::uint64_t birth_of(lua_State* state, int index);

 private:
  static Interpreter& of(lua_State* state);
  static void* allocate(void* owner, void* block, std::size_t old_size, std::size_t size);
  static void look_for_cancel(lua_State* state, lua_Debug* where);
  static int call(lua_State* state);
  [[noreturn]] static void throw_error_of(lua_State* thread, const Source& source);

  Progress* progress_;
  std::size_t bytes_ = 0;
  std::uint64_t births_ = 0;
  std::exception_ptr ending_;
  std::deque<Function> functions_;
  lua_State* state_;  ///< Last, since making it allocates.
};

/// Whether the text has no error of syntax.
bool compiles(std::string_view text);

void push_text(lua_State* state, std::string_view text);

/// An argument that must be a string or a number. Valid while it is on the stack.
std::string_view text_at(lua_State* state, int index);

}  // namespace ved::lua
