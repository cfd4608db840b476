// The product's readers of text from outside, each as a function of any bytes.
#pragma once

#include <string>

namespace regret::testing {

/// Runs the reader that has a folder of this name in seeds/. Whether it accepted the text; any other end is a fault.
bool is_accepted(const std::string& reader, const std::string& text);

}  // namespace regret::testing
