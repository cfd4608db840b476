#pragma once

#include "regretcheck/cli/command.hpp"

namespace regret::cli {

/// Throws `InputError` if one of these options names a file that is read or that another of them names, or one in a
/// folder that does not exist. Words of `inputs` that are no files are ignored.
void check_outputs(const Arguments& arguments, const std::vector<std::string>& options,
                   const std::vector<std::string>& inputs);

}  // namespace regret::cli
