// Writes the man page and the bash completion from the table of subcommands.

#include <cstdio>

#include "ved/cli/subcommand.hpp"
#include "ved/platform/files.hpp"

namespace ved::cli {
namespace {

bool is_positional(const Option& option) { return !option.name.starts_with('-'); }

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text)
    escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
  return escaped;
}

std::string man_page(const Subcommands& table) {
  std::string page = ".TH VED 1 \"\" \"ved " VED_VERSION R"(" "User Commands"
.SH NAME
ved \- editor for flat-shaded polygon objects
.SH SYNOPSIS
.B ved
.RI [ FILE ]
.br
.B ved
.I SUBCOMMAND
.RI [ OPTION ]...
.SH DESCRIPTION
Without a subcommand, ved opens its window, where F1 lists the keys.
FILE need not exist yet. Subcommands need no display.
A file's format goes by its extension, in any letter case.
.SH SUBCOMMANDS
)";
  for (const Subcommand& subcommand : table) {
    page += fmt::format(".SS ved {}\n{}.\n", subcommand.name, roff(subcommand.help));
    for (const Option& option : subcommand.options)
      page += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(option.spellings), roff(option.value),
                          roff(option.help));
  }
  return page + R"(.SH EXIT STATUS
0 when done, 1 for bad input or a failed operation, 2 for wrong usage.
A failed run leaves an existing output file as it was.
.SH FILES
.TP
.I $XDG_CONFIG_HOME/ved/
Settings, and your own targets.
.TP
.I $XDG_STATE_HOME/ved/recovery/
Copies of unsaved work.
.SH SEE ALSO
The manual, in
.IR )" VED_DOCS " .\n";
}

std::string bash_completion(const Subcommands& table) {
  std::string names;
  std::string cases;
  for (const Subcommand& subcommand : table) {
    names += subcommand.name + ' ';
    std::string options = "--help";
    for (const Option& option : subcommand.options) {
      if (is_positional(option)) continue;
      const std::string_view name = option.name;
      options += fmt::format(" {}", name);
      if (option.value.find('|') == std::string::npos) continue;
      std::string choices;
      for (const std::string_view choice : split(option.value, '|')) {
        if (choice == lower_case(choice)) choices += fmt::format("{} ", choice);
      }
      cases += fmt::format("    {}:{}:*) words='{}' ;;\n", subcommand.name, name, choices);
    }
    cases += fmt::format("    {}:*:-*) words='{}' ;;\n", subcommand.name, options);
  }
  return fmt::format(R"(# Bash completion for ved. Where no word fits, bash completes file names.
_ved() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD-1]}}:$typed in
{}  esac
  ((COMP_CWORD == 1)) && words='{}--help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _ved ved
)",
                     cases, names);
}

}  // namespace
}  // namespace ved::cli

int main(int argc, char** argv) try {
  if (argc != 3) ved::fail("usage: ved_manual MAN_PAGE BASH_COMPLETION");
  const ved::cli::Subcommands table = ved::cli::all_subcommands(ved::script_commands());
  ved::write_file(argv[1], ved::cli::man_page(table));
  ved::write_file(argv[2], ved::cli::bash_completion(table));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
