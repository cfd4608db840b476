// The ways in which a call can fail. Each message names the place, the requirement and the value.
#pragma once

#include <stdexcept>

namespace regret {

/// The input cannot be used. The command line exits with status 2.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An expression has no value: 1/0, ln 0, a setting outside what an instance requires.
struct Undefined : InputError {
  using InputError::InputError;
};

/// The input is past a stated limit of size or nesting.
struct TooLarge : InputError {
  using InputError::InputError;
};

/// The input is valid, but the answer could not be established. The command line exits with status 3.
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace regret
