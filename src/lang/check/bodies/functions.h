#pragma once

#include "lang/check/bodies/frame.h"

namespace apsis::lang {

/// Makes the body of a function that has syntax, unless that has been done.
void check_function(Context& context, FunctionId function);

/// Makes those of the ports' functions, and the program's entry.
void make_adapters(Context& context);

/// Gives the frame a local for each of its function's parameters.
void add_parameters(Frame& frame);

/// Checks the loans in a body, and hands it to its function.
void finish(Frame& frame, ExpressionId root);

/// Reports uses of what is lent, and adds `apart` where only a run can tell.
void check_loans(Frame& frame);

}  // namespace apsis::lang
