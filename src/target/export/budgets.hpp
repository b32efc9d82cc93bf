#pragma once

#include "target/export/tables.hpp"
#include "ved/target/target_check.hpp"

namespace ved {

inline constexpr std::string_view corners_label = "corners per polygon";

/// Dots, polygons, corners and bytes, and the largest coordinate if that has a budget.
std::vector<BudgetMeter> table_meters(WordTables& tables, const Budgets& budgets);

/// Adds tokens and characters, where they have a budget.
void add_lua_meters(std::vector<BudgetMeter>& meters, std::string_view code,
                    const Budgets& budgets);

/// "300 dots, over the budget of 200".
std::string describe_excess(const BudgetMeter& meter);

}  // namespace ved
